"""A figure across a sweep: a line for one axis, a heat map for two, and a map for each of the rest."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import Verdict
from simkit.reporting.charts import drawing
from simkit.reporting.charts.drawing import GRID, INK, QUIET, REFERENCE, TYPE, WIDTH
from simkit.reporting.charts.fonts import drawable
from simkit.reporting.charts.ranking import all_overlap
from simkit.reporting.document import Chart
from simkit.reporting.metric_names import shown
from simkit.reporting.wording import printable
from simkit.scenario.axes import cell_label, spelt
from simkit.scenario.target import SHARES
from simkit.studies.sweep.estimates import Sweep, SweptCell
from simkit.studies.sweep.measures import RATIO, Measure

_LINE = "#0072B2"
_SHADES = colormaps["Blues"].with_extremes(bad=GRID)  # one hue, so that lightness alone carries it
_MOST_PANELS, _MOST_COLUMNS, _MOST_ROWS, _MOST_TICKS = 12, 12, 30, 12
_MOST_CELLS_DESCRIBED = 40
_LETTERS_ACROSS, _TITLE_LETTERS = 40, 44
_MET, _REFUSED, _NO_FIGURE = "\N{CHECK MARK}", "\N{MULTIPLICATION SIGN}", "?"
_UNTESTED = "*"


def sweep_chart(name: str, sweep: Sweep, measure: Measure) -> Chart:
    """Some cell must have the figure."""
    keys = sweep.keys
    if len(keys) == 1:
        kind, figure = "Chart with intervals", _line(sweep, keys[0], measure)
        caption = "Whiskers are each setting's own 95% interval."
    else:
        kind = "Heat map"
        figure, caption = _heat_maps(sweep, keys, measure)
    rows = [row for cell in sweep.cells if (row := measure.row(cell))]
    if any(cell.shunned for cell in sweep.cells):
        caption += f" {_UNTESTED} marks a setting that was not tested."
    if all_overlap(rows):
        caption += " The intervals all overlap, so any pattern here may be chance."
    if any(cell.refusal for cell in sweep.cells):
        caption += f" {_REFUSED} marks a setting that cannot be dealt."
    if any(not cell.refusal and not measure.row(cell) for cell in sweep.cells):
        caption += f" {_NO_FIGURE} marks a setting with no figure."
    return Chart(
        name, drawing.to_png(figure), f"{kind}. {measure.title}. {_described(sweep, measure)}", caption
    )


def _described(sweep: Sweep, measure: Measure) -> str:
    figures = [(cell, row) for cell in sweep.cells if (row := measure.row(cell))]
    if len(figures) <= _MOST_CELLS_DESCRIBED:
        return "; ".join(f"{printable(cell.label)}: {shown(row).value}" for cell, row in figures) + "."
    least, *_, most = sorted((row for _, row in figures), key=lambda row: row.estimate)
    return f"From {shown(least).value} to {shown(most).value}. The table below has every setting."


def _line(sweep: Sweep, key: str, measure: Measure) -> Figure:
    """Numbers run along the bottom. Words have no order, so they go down the side and are not joined."""
    values = sweep.axes[key]
    numeric = all(type(value) in (int, float) for value in values)
    cells = sorted(sweep.cells, key=lambda cell: cell.values[key]) if numeric else sweep.cells
    places = np.array([cell.values[key] for cell in cells] if numeric else range(len(cells)), float)
    # A price that nobody pays would plot as perfectly even, and so look like the answer.
    is_of_use = measure.metric.startswith("move_")
    rows = [measure.row(cell) if is_of_use or not cell.shunned else None for cell in cells]
    middle, low, high = np.array([(r.estimate, r.low, r.high) if r else [np.nan] * 3 for r in rows]).T
    tolerance = sweep.common_tolerance(measure.metric)
    top = 1.1 * max(
        [*middle[np.isfinite(middle)], *high[np.isfinite(high)], tolerance.max if tolerance else 0]
    )
    top, bottom = max(top, 0) or 1, 1.1 * min([0, *low[np.isfinite(low) & (middle < 0)]])
    if measure is RATIO:  # even seats have a ratio of 1
        top, bottom = 1 + 1.1 * (top / 1.1 - 1) + 0.01, 1
    edge = bottom + 0.05 * (top - bottom)
    reach = np.abs([middle - np.maximum(low, bottom), np.minimum(high, top) - middle])

    figure, axes = drawing.canvas(3.3 if numeric else 1.3 + 0.5 * min(len(cells), _MOST_ROWS))
    along, scale = (axes.xaxis, axes.yaxis) if numeric else (axes.yaxis, axes.xaxis)
    style: dict[str, Any] = {"color": _LINE, "ecolor": INK, "capsize": 3, "clip_on": False, "zorder": 3}
    if numeric:
        axes.errorbar(places, middle, yerr=reach, fmt="o-", markersize=5 if len(cells) < 30 else 2, **style)
        margin = 0.05 * np.ptp(places) or 1
        axes.set(xlim=(places[0] - margin, places[-1] + margin), ylim=(bottom, top))
        along.set_major_formatter(lambda value, _: f"{value:,g}")
        along.set_major_locator(MaxNLocator(5, integer=all(type(value) is int for value in values)))
        if _fit_across([f"{place:,g}" for place in places]) and np.all(np.diff(places) > 2 * margin):
            along.set_ticks(places)
        axes.set_xlabel(_name(key), fontsize=TYPE, color=QUIET, parse_math=False)
    else:
        axes.errorbar(middle, places, xerr=reach, fmt="o", **style)
        axes.set(xlim=(bottom, top), ylim=(len(cells) - 0.5, -0.5))
        _label(axes, "y", key, values, _MOST_ROWS)
    for place, cell, row in zip(places, cells, rows, strict=True):
        if not row or cell.shunned:
            x, y = (place, edge) if numeric else (edge, place)
            axes.text(x, y, _gap_mark(cell), ha="center", va="center", fontsize=TYPE + 3, color=INK)
    if tolerance:
        label = f"Tolerance: {measure.limit(tolerance)}"
        (axes.axhline if numeric else axes.axvline)(tolerance.max, color=REFERENCE, ls="--", label=label)
        figure.legend(loc="outside lower center", frameon=False, fontsize=TYPE, labelcolor=INK)
    scale.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    scale.set_major_formatter(measure.tick)
    scale.grid(color=GRID)
    _set_title(figure, measure)
    return figure


def _heat_maps(sweep: Sweep, keys: Sequence[str], measure: Measure) -> tuple[Figure, str]:
    # The two longest axes make the map. The one whose values take less room runs across it.
    longest = sorted(keys, key=lambda key: -len(sweep.axes[key]))[:2]
    across, down = sorted(longest, key=lambda key: sum(max(4, len(spelt(v))) for v in sweep.axes[key]))
    rest = [key for key in keys if key not in longest]
    columns, rows = sweep.axes[across], sweep.axes[down]
    panels = list(islice(_panels(sweep, rest, down, across), _MOST_PANELS))
    printed = len(columns) <= _MOST_COLUMNS and len(rows) <= _MOST_ROWS

    figures = [row.estimate for cell in sweep.cells if (row := measure.row(cell))]
    tolerance = sweep.common_tolerance(measure.metric)
    # A scale from zero, and past any tolerance, keeps noise from looking like a pattern.
    least, most = (1, 1.2) if measure is RATIO else (0, 2 * tolerance.max if tolerance else 0)
    norm = Normalize(min(*figures, least), max(*figures, most) or 1)
    row_height = 0.46 if any("\n" in _tick_name(value) for value in rows) else 0.34
    height = (row_height * len(rows) if printed else 3.5) + 0.7 + 0.35 * bool(rest)
    height += 0.9 * (not _fit_across([spelt(value) for value in columns[:_MOST_TICKS]]))
    figure = Figure(figsize=(WIDTH, 0.4 + height * len(panels)), layout="constrained")
    _set_title(figure, measure)
    for axes, (title, cells) in zip(figure.subplots(len(panels), squeeze=False)[:, 0], panels, strict=True):
        shades = [[_as_printed(row) if (row := measure.row(c)) else np.nan for c in line] for line in cells]
        image = axes.imshow(shades, cmap=_SHADES, norm=norm, aspect="auto", interpolation="nearest")
        axes.spines[:].set_visible(False)
        axes.set_title(textwrap.fill(title, _TITLE_LETTERS), fontsize=TYPE, color=INK, parse_math=False)
        _label(axes, "x", across, columns, _MOST_TICKS)
        _label(axes, "y", down, rows, _MOST_ROWS if printed else _MOST_TICKS)
        if not printed:
            figure.colorbar(image, format=measure.tick).ax.tick_params(labelsize=TYPE, labelcolor=QUIET)
        _fill_in(axes, cells, measure, norm, printed)

    caption = "Darker is higher. The table has each setting's interval."
    if printed and any(cell.verdicts.get(measure.metric) is Verdict.MET for cell in sweep.cells):
        caption += f" {_MET} marks a setting that meets the tolerance."
    if (total := math.prod(len(sweep.axes[key]) for key in rest)) > len(panels):
        caption += f" These are the first {len(panels)} of {total:,} maps."
    return figure, caption


def _as_printed(row: Estimate) -> float:
    """So that two squares with one figure have one shade."""
    return shown(row).as_number / (100 if row.metric in SHARES else 1)


def _set_title(figure: Figure, measure: Measure) -> None:
    title = textwrap.fill(drawable(drawing.with_scale(measure.title, measure.metric)), _TITLE_LETTERS)
    figure.suptitle(title, fontsize=TYPE, color=INK, fontweight="bold")


def _panels(
    sweep: Sweep, rest: Sequence[str], down: str, across: str
) -> Iterator[tuple[str, list[list[SweptCell]]]]:
    by_place = {tuple(cell.values[key] for key in (*rest, down, across)): cell for cell in sweep.cells}
    for held in product(*(sweep.axes[key] for key in rest)):
        cells = [[by_place[*held, y, x] for x in sweep.axes[across]] for y in sweep.axes[down]]
        yield _name(cell_label(dict(zip(rest, held, strict=True))), 2 * _TITLE_LETTERS), cells


def _fill_in(
    axes: Axes, cells: Sequence[Sequence[SweptCell]], measure: Measure, norm: Normalize, printed: bool
) -> None:
    texts = {}
    for y, line in enumerate(cells):
        for x, cell in enumerate(line):
            if not (row := measure.row(cell)):
                texts[x, y] = _gap_mark(cell), INK
            elif printed:
                met = _MET if cell.verdicts.get(measure.metric) is Verdict.MET else ""
                met = _UNTESTED if cell.shunned else met
                figure = shown(row).value.partition(" ")[0]  # the title has the unit
                texts[x, y] = figure + met, "white" if norm(_as_printed(row)) > 0.65 else "black"
    letters = len(cells[0]) * max((len(text) + 1 for text, _ in texts.values()), default=1)
    size = TYPE * min(1, _LETTERS_ACROSS / letters, 1 if printed else 20 / len(cells))
    for (x, y), (text, colour) in texts.items():
        axes.text(x, y, text, ha="center", va="center", fontsize=size, color=colour, in_layout=False)
    if printed:
        axes.hlines(np.arange(1, len(cells)) - 0.5, -0.5, len(cells[0]) - 0.5, color="white")
        axes.vlines(np.arange(1, len(cells[0])) - 0.5, -0.5, len(cells) - 0.5, color="white")


def _label(axes: Axes, side: str, key: str, values: Sequence[Any], most_ticks: int) -> None:
    axis = axes.xaxis if side == "x" else axes.yaxis
    places = range(0, len(values), math.ceil(len(values) / most_ticks))
    names = [_tick_name(values[place]) for place in places]
    turned = side == "x" and not _fit_across(names)
    axis.set_ticks(places, names, parse_math=False, rotation=90 * turned)
    axis.set_tick_params(length=0, pad=5, labelsize=TYPE, labelcolor=INK)
    axis.set_label_text(_name(key, 24 if side == "y" else 40), fontsize=TYPE, color=QUIET, parse_math=False)


def _tick_name(value: Any) -> str:
    """A mix of two breaks at its plus sign."""
    parts = spelt(value).split("+")
    if len(parts) == 2 and not any("\n" in drawing.wrapped(part) for part in parts):
        return " +\n".join(map(drawing.wrapped, parts))
    return drawing.wrapped(spelt(value))


def _fit_across(names: Sequence[str]) -> bool:
    return len(names) * (1 + max(map(len, names))) <= 0.8 * _LETTERS_ACROSS


def _name(key: str, letters: int = _LETTERS_ACROSS) -> str:
    text = drawable(key).replace("rules.", "")
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def _gap_mark(cell: SweptCell) -> str:
    return _REFUSED if cell.refusal else _UNTESTED if cell.shunned else _NO_FIGURE
