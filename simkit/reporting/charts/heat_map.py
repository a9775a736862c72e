"""A square table of shares or leads, coloured by how far each is from even."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from simkit.analysis.estimates import Estimate
from simkit.reporting.charts.drawing import BAR, GRID, INK, QUIET, TYPE, WIDTH, canvas, wrapped
from simkit.reporting.charts.fonts import drawable
from simkit.reporting.wording import number, percent
from simkit.scenario.target import SHARES

_COLOURS = LinearSegmentedColormap.from_list("edge", ["#F0954F", "white", BAR])
_LEAST_SPAN, _PALEST = 0.1, 0.2  # so that a small edge looks small, but still has its colour
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "color": INK}
_MOST_WITH_INTERVALS, _MOST_WITH_VALUES, _MOST_AT_USUAL_WIDTH = 12, 20, 4


def heat_map(
    labels: Sequence[str], cells: Sequence[Sequence[Estimate | None]], sure: Sequence[Sequence[bool]]
) -> Figure:
    """A cell that is not `sure` is grey."""
    size, (stem, names) = len(labels), _without_stem(labels)
    width = WIDTH + 0.55 * (min(max(size, _MOST_AT_USUAL_WIDTH), _MOST_WITH_INTERVALS) - _MOST_AT_USUAL_WIDTH)
    figure, axes = canvas(1)
    figure.set_size_inches(width, 1.3 + 0.62 * min(size, _MOST_WITH_INTERVALS))
    shown = [(x, y, row) for y, line in enumerate(cells) for x, row in enumerate(line) if row and row.games]
    are_shares = all(row.metric in SHARES for _, _, row in shown)
    even = 0.5 * are_shares
    span = max([_LEAST_SPAN * are_shares, *(abs(row.estimate - even) for _, _, row in shown)]) or 1
    for x, y, row in shown:
        edge = (row.estimate - even) / span
        colour = _COLOURS(0.5 + np.copysign(max(abs(edge), _PALEST), edge) / 2) if sure[y][x] else GRID
        axes.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, facecolor=colour))
        text = percent(row, sign="") if are_shares else number(row)
        if size <= _MOST_WITH_INTERVALS:
            axes.text(x, y - 0.1, text.value + "%" * are_shares, fontsize=TYPE, **_CENTRED)
            axes.text(x, y + 0.23, text.range, fontsize=7.5, **_CENTRED)
        elif size <= _MOST_WITH_VALUES:
            short = f"{100 * row.estimate:.0f}" if are_shares else text.value
            axes.text(x, y, short, fontsize=10 if are_shares else 7, **_CENTRED)
    upright = max(len(line) for name in names for line in name.split("\n")) > 9 * (width - 1.3) / size
    axes.set_xticks(range(size), names, rotation=90 * upright, color=INK)
    axes.set_yticks(range(size), names, color=INK)
    axes.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0, labelsize=TYPE if size <= _MOST_WITH_VALUES else 8)
    axes.set_xlabel(drawable(f"Against {stem}"), fontsize=TYPE, color=QUIET)
    axes.set_ylabel(drawable(stem), fontsize=TYPE, color=QUIET)
    if upright:
        figure.set_figheight(figure.get_figheight() + 1)
    return figure


def _without_stem(labels: Sequence[str]) -> tuple[str, list[str]]:
    """Where only a parameter's value differs, its name is written once."""
    stems = {label.rpartition("=")[0] for label in labels}
    stem = stems.pop() if len(stems) == 1 else ""
    return stem, [wrapped(label[len(stem) + bool(stem) :]) for label in labels]
