"""Estimates judged against tolerances, since at a million games every difference is significant."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval, critical_value
from simkit.analysis.precision import round_up
from simkit.scenario.target import DEFAULT_LIMITS, GAPS, Target

_MOST_GAMES = 10**12
_PROPORTIONS = ("table_wins", "shared", "nobody_wins", "unfinished")

# Games that would only just settle it do so half the time; twice as many, four times in five.
_SAFETY = 2


class Verdict(StrEnum):
    MET = "met"
    MISSED = "missed"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Tolerance:
    min: float = -math.inf
    max: float = math.inf
    is_default: bool = field(default=False, compare=False)  # the scenario did not set it


DEFAULT_TOLERANCES = {
    metric: Tolerance(max=limit, is_default=True) for metric, limit in DEFAULT_LIMITS.items()
}


def tolerance_of(target: Target) -> Tolerance:
    return Tolerance(
        -math.inf if target.min is None else target.min, math.inf if target.max is None else target.max
    )


def replaces_default(target: Target) -> bool:
    return target.metric in DEFAULT_TOLERANCES and target.min is None


def tolerances(targets: Iterable[Target]) -> dict[str, Tolerance]:
    """The default tolerances, with a scenario's own limits in their place."""
    return DEFAULT_TOLERANCES | {t.metric: tolerance_of(t) for t in targets if replaces_default(t)}


def judge(row: Estimate | Interval, tolerance: Tolerance) -> Verdict:
    if tolerance.min <= row.low and row.high <= tolerance.max:
        return Verdict.MET
    if row.high < tolerance.min or tolerance.max < row.low:
        return Verdict.MISSED
    return Verdict.UNDECIDED


def games_to_settle(row: Estimate, tolerance: Tolerance, comparisons: int = 1) -> int | None:
    """A round number of games in all that should settle an undecided verdict, if the estimate holds.

    None where the estimate is missing, unbounded or too near a limit for any run to tell.
    `comparisons` is the number that the row's interval was widened for.
    """
    limit = min(tolerance.min, tolerance.max, key=lambda limit: abs(limit - row.estimate))
    distance = abs(limit - row.estimate)
    if row.metric in GAPS and row.low == 0:
        distance = limit / 2  # the gap seen may be all noise, and then it shrinks as games are added
    if row.metric == "seat_ratio" and row.low == 1:
        distance = (limit - 1) / 2
    if not row.games or not 0 < distance < math.inf:
        return None
    if row.metric in _PROPORTIONS and 0 < limit < 1:
        # Wilson's interval excludes the limit once the distance outgrows the noise at the limit.
        needed = limit * (1 - limit) * (critical_value(comparisons) / distance) ** 2
    else:
        needed = row.games * (max(row.high - row.estimate, row.estimate - row.low) / distance) ** 2
    needed = _SAFETY * max(needed, row.games)
    if not needed <= _MOST_GAMES:
        return None
    return round_up(needed, figures=1)
