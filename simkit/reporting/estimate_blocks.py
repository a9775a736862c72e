"""Estimates as the tables and bar charts that sections are made of."""

import math
from collections.abc import Callable, Mapping, Sequence

from simkit.analysis.estimates import Estimate
from simkit.reporting import charts
from simkit.reporting.document import Chart, Table
from simkit.reporting.metric_names import shown
from simkit.reporting.wording import Shown
from simkit.scenario.target import SHARES

Rows = Mapping[str, Sequence[Estimate]]  # by metric

RANGE = "95% interval"
MOST_BARS = 20
WHISKERS = "Each black whisker spans the 95% interval: the shorter it is, the surer the figure."


def estimate_table(
    columns: Sequence[str],
    labels: Sequence[str],
    rows: Sequence[Estimate],
    show: Callable[[Estimate], Shown] = shown,
) -> Table:
    cells = [[label, text.value, text.range] for label, text in zip(labels, map(show, rows), strict=True)]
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
    png = charts.to_png(charts.bars(labels, rows, title, fair, rows[0].metric in SHARES))
    return [Chart(name, png, f"Bar chart. {title}. {values}.", caption)]
