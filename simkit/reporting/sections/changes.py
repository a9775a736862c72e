"""Differences between runs, in words, tables and charts."""

import math
from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis.differences import Change, Difference
from simkit.reporting.document import Table
from simkit.reporting.metric_names import metric_name
from simkit.reporting.wording import POINTS, Shown, adding_up, number, percent, times, with_unit
from simkit.runs.storage.manifest import GameFacts
from simkit.scenario.target import GAPS, SHARES

_JUDGEMENTS = {Change.CHANGED: "Changed", Change.UNCHANGED: "Much the same", Change.UNCLEAR: "Can't tell"}


def amount(difference: Difference) -> Shown:
    """Signed; in percentage points for a share."""
    row = difference.row
    if row.metric == "seat_ratio":
        plain = replace(ratio := times(row), value=ratio.value.removesuffix(" times"))
    elif row.metric not in SHARES:
        plain = number(row)
    else:
        size = max(abs(row.estimate), (row.high - row.low) / 2)
        decimals_like = replace(row, metric="seat_gap") if size >= 0.001 else row
        plain = percent(decimals_like, sign="")
    return Shown(*(_signed(text) for text in (plain.value, plain.low, plain.high)))


def _signed(text: str) -> str:
    return f"+{text}" if text and text[0] != "-" and text.strip("0.") else text


def unit(difference: Difference) -> str:
    return POINTS if difference.row.metric in SHARES else ""


def ends(difference: Difference) -> tuple[str, str]:
    """The base's figure and the other's, in digits that agree with the change."""
    metric = difference.row.metric
    if metric == "seat_ratio":
        return times(difference.base).value, times(difference.other).value
    before, after = adding_up(difference.base, difference.other, amount(difference), metric in SHARES)
    if metric in GAPS:
        return before.removesuffix("%"), with_unit(after.removesuffix("%"), POINTS)
    return before, after


def change_in_words(difference: Difference, game: GameFacts) -> str:
    moved = amount(difference)
    name = metric_name(difference.row, game)
    before, after = ends(difference)
    return f"{name}: from {before} to {after}, a change of {moved.followed_by(unit(difference))}."


def unclear_in_words(difference: Difference, game: GameFacts) -> str:
    name = metric_name(difference.row, game)
    if not math.isfinite(difference.joint.high - difference.joint.low):
        return f"{name}: too few games to tell."
    possible = amount(difference.widened)
    return f"{name}: no change is shown, but it could be anything from {possible.range}{unit(difference)}."


def change_table(differences: Sequence[Difference], game: GameFacts) -> Table:
    rows = []
    for difference in differences:
        bounded = math.isfinite(difference.row.high - difference.row.low)
        moved = amount(difference).followed_by(unit(difference)) if bounded else "too few games"
        name, judgement = metric_name(difference.row, game), _JUDGEMENTS[difference.change]
        rows.append([name, " → ".join(ends(difference)), moved, judgement])
    changed = frozenset(n for n, difference in enumerate(differences) if difference.change is Change.CHANGED)
    return Table(["Figure", "Base → this", "Change (95% interval)", "Verdict"], rows, False, changed)
