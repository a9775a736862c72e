"""Estimates as the tables and bar charts that sections are made of."""

import math
from collections.abc import Mapping, Sequence

from simkit.analysis.estimates import Estimate
from simkit.reporting.charts import drawing
from simkit.reporting.charts.ranking import all_overlap, is_noise, looks_ranked, ranking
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
    ranked: bool | None = None,
) -> list[Chart]:
    """No chart where an interval is open, since a bar with no whisker would look sure.

    `ranked` bars go largest first, as far as the data can tell. By default, rows that come in that order are.
    """
    if not rows or not all(math.isfinite(row.estimate + row.high - row.low) for row in rows):
        return []
    ranked = looks_ranked(rows) if ranked is None else ranked
    if ranked:
        order = ranking(labels, rows)
        labels, rows = [labels[n] for n in order], [rows[n] for n in order]
    if all_noise := ranked and all_overlap(rows):
        caption += " The differences could all be chance, so the bars go by name and are not ranked."
    elif any(map(is_noise, rows)):
        caption += f" A grey bar could be chance alone{', so those go by name' * ranked}."
    values = "; ".join(f"{label}: {shown(row)}" for label, row in zip(labels, rows, strict=True))
    png = drawing.to_png(drawing.bars(labels, rows, title, fair, rows[0].metric in SHARES, all_noise))
    return [Chart(name, png, f"Bar chart. {title}. {values}.", caption)]


def points_chart(
    name: str, rows: Sequence[Estimate], title: str, game: GameFacts, is_score: bool = False
) -> list[Chart]:
    """Cards or moves in percentage points or score, the best first. Their intervals must hold together."""
    charted, half = (
        sorted(rows if is_score else map(in_points, rows), key=lambda row: -row.estimate),
        MOST_BARS // 2,
    )
    caption = "Whiskers are widened to hold for all at once."
    if len(charted) > MOST_BARS:  # the ends of a long list would be picked out by luck
        charted = [row for row in charted if not is_noise(row)]
        if noisy := len(rows) - len(charted):
            caption += f" Left out: {noisy:,} that could be chance alone."
    if len(charted) > MOST_BARS:
        charted, caption = charted[:half] + charted[-half:], f"The top and bottom {half}. {caption}"
    return bar_chart(name, [move_name(row.of, game) for row in charted], charted, title, None, caption, True)
