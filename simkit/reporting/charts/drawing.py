"""Charts, drawn narrow and in large type so that they stay readable on a phone."""

import io
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from simkit.analysis.clock import Clock
from simkit.analysis.estimates import Estimate
from simkit.reporting.charts.fonts import drawable, set_as_plain_text
from simkit.reporting.charts.ranking import is_noise
from simkit.reporting.wording import exact_percent, number, percent, times
from simkit.scenario.target import GAPS

# From Okabe and Ito's palette, which colour-blind readers can tell apart. Lines differ in dashes too.
BAR, REFERENCE, NOISE = "#56B4E9", "#D55E00", "#c3cad2"
INK, QUIET, GRID = "#1c2530", "#55616e", "#e4e8ed"

WIDTH, _DPI, TYPE = 5.0, 220, 11.5
_LABEL_LETTERS, _LABEL_LINES = 14, 2
_MOST_BARS = 50


def bars(
    labels: Sequence[str],
    rows: Sequence[Estimate],
    axis_label: str,
    fair: float | None,
    is_share: bool = True,
    all_noise: bool = False,
) -> Figure:
    """A bar from zero for each figure, with its interval as a whisker and its value beside it.

    Each bar is as long as its rounded value says, so two with one label look alike. Noise is grey.
    """
    names = [wrapped(label) for label in labels]
    row_height = 0.46 if any("\n" in label for label in names) else 0.33
    figure, axes = canvas(0.9 + 0.3 * (fair is not None) + row_height * len(rows))
    places = range(len(rows))
    sign = share_sign(rows[0].metric)
    show = times if rows[0].metric == "seat_ratio" else number
    printed = [percent(row, sign) if is_share else show(row) for row in rows]
    lengths = np.array([shown.as_number / (100 if is_share else 1) for shown in printed])
    lows, highs = np.array([(row.low, row.high) for row in rows]).T
    axes.barh(places, lengths, height=0.62, color=[NOISE if all_noise or is_noise(r) else BAR for r in rows])
    middles, reach = (lows + highs) / 2, np.abs(highs - lows) / 2
    axes.errorbar(middles, places, xerr=reach, fmt="none", ecolor=INK, capsize=3.5, zorder=3, clip_on=False)
    lows, highs = np.minimum(lows, lengths), np.maximum(highs, lengths)
    if fair is not None:
        axes.axvline(fair, color=REFERENCE, linestyle="--", label=f"Fair share: {exact_percent(fair)}")
        legend(figure)
    axes.set_yticks(places, names, parse_math=False, usetex=False, color=INK)
    least, most = min(0, 1.08 * lows.min()), min(1.0 if is_share else np.inf, max(0, 1.08 * highs.max()))
    axes.set(ylim=(len(rows) - 0.45, -0.55), xlim=(least, most if most > least else 1))
    if show is times:
        axes.axvline(1, color=REFERENCE, linestyle="--", label="Even seats: 1")
        legend(figure)
    if least < 0:
        axes.axvline(0, color=QUIET, linewidth=1)
    values = axes.secondary_yaxis("right")
    values.set_yticks(places, [shown.value for shown in printed], fontweight="bold")
    values.tick_params(length=0, pad=8, labelsize=TYPE, labelcolor=INK)
    values.spines[:].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(lambda value, _: exact_percent(value, sign) if is_share else f"{value:,g}")
    axes.set_xlabel(drawable(with_scale(axis_label, rows[0].metric)), fontsize=TYPE, color=QUIET)
    axes.grid(axis="x", color=GRID)
    return figure


def share_sign(metric: str) -> str:
    """A gap between shares is in percentage points, which `with_scale` says once for the whole chart."""
    return "" if metric in GAPS else "%"


def with_scale(title: str, metric: str) -> str:
    titles = {"seat_gap": "Seat gap, percentage points", "role_gap": "Widest gap, percentage points"}
    return titles.get(metric, title)


def leader_curve(stages: Sequence[Estimate], chance: float) -> Figure:
    """How often the leader wins, at each tenth of the game."""
    figure, axes = canvas(3.5)
    places = [int(row.of) / 10 for row in stages]
    shares, lows, highs = np.array([(row.estimate, row.low, row.high) for row in stages]).T
    axes.plot(places, shares, color=BAR, linewidth=2.5, marker="o", markersize=7, clip_on=False)
    reach = np.abs([shares - lows, highs - shares])
    axes.errorbar(places, shares, yerr=reach, fmt="none", ecolor=INK, capsize=3.5, zorder=3, clip_on=False)
    axes.axhline(chance, color=REFERENCE, linestyle="--", label=f"By chance alone: {exact_percent(chance)}")
    legend(figure)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["Start", "", "Halfway", "", "End"])
    axes.set_yticks(quarters := np.linspace(0, 1, 5), [exact_percent(share) for share in quarters])
    axes.set_ylabel("Leader's share of wins", fontsize=TYPE, color=QUIET)
    axes.grid(color=GRID)
    return figure


def length_histogram(
    turns: Mapping[int, int], longest_shown: int, marks: Mapping[str, float], clock: Clock
) -> Figure:
    """The share of games by length, with a labelled line for each of at most two marks."""
    figure, axes = canvas(3.5)
    shortest = min(turns)
    step = (longest_shown - shortest) // _MOST_BARS + 1  # whole turns, or some bars would hold more lengths
    step += step % 2 if step > 1 else 0  # two players' games can favour odd or even lengths
    edges = np.arange(shortest, longest_shown + step + 1, step) - 0.5
    games = sum(turns.values())
    shares, _ = np.histogram(list(turns), edges, weights=[count / games for count in turns.values()])
    axes.bar(edges[:-1] + step / 2, shares, width=0.88 * step, color=BAR)
    for (label, length), (colour, dashes) in zip(
        marks.items(), [(INK, "-"), (REFERENCE, "--")], strict=False
    ):
        axes.axvline(length, color=colour, linestyle=dashes, label=label)
    if marks:
        legend(figure)
    axes.set_xlim(0, 1.04 * edges[-1] + 1)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda share, _: exact_percent(share))
    axes.set_xlabel("Turns" if step == 1 else f"Turns ({step:,} to a bar)", fontsize=TYPE, color=QUIET)
    axes.set_ylabel("Finished games", fontsize=TYPE, color=QUIET)
    axes.grid(axis="y", color=GRID)

    to_and_from = (clock.minutes, lambda m: np.subtract(m, clock.setup_minutes) * 60 / clock.seconds_a_turn)
    minutes = axes.secondary_xaxis("top", functions=to_and_from)
    minutes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    minutes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    minutes.set_xlabel("Minutes", fontsize=TYPE, color=QUIET)
    minutes.tick_params(labelsize=TYPE, colors=QUIET)
    minutes.spines[:].set_color(GRID)
    return figure


def to_png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    set_as_plain_text(figure)
    figure.savefig(buffer, format="png", dpi=_DPI, facecolor="white", metadata={"Software": None})
    return buffer.getvalue()


def canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=5, labelsize=TYPE, labelcolor=QUIET)
    return figure, axes


def legend(figure: Figure) -> None:
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=TYPE, labelcolor=INK)


def wrapped(label: str) -> str:
    """Long names lose their middle, since variants of one name tend to differ at the end."""
    text, room = drawable(label), _LABEL_LETTERS * _LABEL_LINES
    if len(text) > room:
        text = f"{text[: room // 2 - 1]}…{text[-room // 2 :]}"
    lines = textwrap.wrap(text, _LABEL_LETTERS)
    if len(lines) > _LABEL_LINES:
        lines = [text[start : start + _LABEL_LETTERS] for start in range(0, len(text), _LABEL_LETTERS)]
    return "\n".join(lines)
