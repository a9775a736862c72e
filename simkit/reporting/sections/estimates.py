"""Estimates as the tables and bar charts that sections are made of."""

import math
from collections.abc import Mapping, Sequence

from simkit.analysis.estimates import Estimate
from simkit.reporting.charts import drawing
from simkit.reporting.document import Chart, Table
from simkit.reporting.metric_names import move_name, shown
from simkit.reporting.wording import in_points
from simkit.runs.storage.manifest import GameFacts
from simkit.scenario.target import SHARES

Rows = Mapping[str, Sequence[Estimate]]  # by metric

RANGE = "95% interval"
MOST_BARS = 20
WHISKERS = "Each black whisker spans the 95% interval: the shorter it is, the surer the figure."


def estimate_table(columns: Sequence[str], labels: Sequence[str], rows: Sequence[Estimate]) -> Table:
    cells = [[label, text.value, text.range] for label, text in zip(labels, map(shown, rows), strict=True)]
    return Table([*columns, RANGE], cells)


def bar_chart(
    name: str,
    labels: Sequence[str],
    rows: Sequence[Estimate],
    title: str,
    fair: float | None = None,
    caption: str = WHISKERS,
) -> list[Chart]:
    """No chart where an interval is open, since a bar with no whisker would look sure."""
    if not rows or not all(math.isfinite(row.estimate + row.high - row.low) for row in rows):
        return []
    values = "; ".join(f"{label}: {shown(row)}" for label, row in zip(labels, rows, strict=True))
    png = drawing.to_png(drawing.bars(labels, rows, title, fair, rows[0].metric in SHARES))
    return [Chart(name, png, f"Bar chart. {title}. {values}.", caption)]


def points_chart(name: str, rows: Sequence[Estimate], title: str, game: GameFacts) -> list[Chart]:
    """Cards or moves in percentage points, the best first. Their intervals must hold together."""
    ranked, half = sorted(map(in_points, rows), key=lambda row: -row.estimate), MOST_BARS // 2
    caption = "Whiskers are widened to hold for all at once. Where one crosses 0, it may be chance."
    if len(ranked) > MOST_BARS:
        ranked, caption = ranked[:half] + ranked[-half:], f"The top and bottom {half}. {caption}"
    return bar_chart(name, [move_name(row.of, game) for row in ranked], ranked, title, None, caption)
