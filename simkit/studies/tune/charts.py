"""The chart of one target against another."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from simkit.analysis.targets import TargetResult
from simkit.reporting.charts import drawing
from simkit.reporting.charts.drawing import BAR, GRID, INK, QUIET, REFERENCE, TYPE
from simkit.reporting.charts.fonts import drawable
from simkit.reporting.wording import exact_percent
from simkit.scenario.target import SHARES

Point = Mapping[str, TargetResult]  # by metric


def trade_off(
    points: Sequence[Point], marks: Mapping[str, Point], pair: Sequence[TargetResult], names: Sequence[str]
) -> Figure:
    figure, axes = drawing.canvas(4.0)
    across, up = (result.target.metric for result in pair)

    def place(chosen: Sequence[Point]) -> tuple[list[float], list[float]]:
        return [p[across].row.estimate for p in chosen], [p[up].row.estimate for p in chosen]

    axes.scatter(*place(points), s=18, color=QUIET, alpha=0.55, linewidths=0)
    for (label, point), (shape, colour) in zip(marks.items(), [("s", INK), ("*", REFERENCE)], strict=True):
        axes.scatter(*place([point]), s=150 if shape == "*" else 55, marker=shape, color=colour, label=label)
    spans = []
    for axis, result, name in zip((axes.xaxis, axes.yaxis), pair, names, strict=True):
        limits = (result.tolerance.min, result.tolerance.max)
        seen = [*axis.get_view_interval(), *filter(math.isfinite, limits)]
        spans.append((max(limits[0], min(seen)), min(limits[1], max(seen))))
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        as_percent = FuncFormatter(partial(_tick, sign=drawing.share_sign(result.target.metric)))
        axis.set_major_formatter(as_percent if result.target.metric in SHARES else "{x:,g}")
        label = drawable(drawing.with_scale(name, result.target.metric))[:45]
        axis.set_label_text(label, fontsize=TYPE, color=QUIET, parse_math=False)
    (left, right), (bottom, top) = spans
    axes.add_patch(
        Rectangle((left, bottom), right - left, top - bottom, color=BAR, alpha=0.3, lw=0, zorder=0)
    )
    axes.autoscale_view()
    axes.grid(color=GRID)
    drawing.legend(figure)
    return figure


def _tick(share: float, _: object, sign: str) -> str:
    return exact_percent(share, sign)
