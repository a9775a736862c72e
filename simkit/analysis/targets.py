"""A run's figures, judged against its targets."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import tally_estimates
from simkit.analysis.intervals import UNKNOWN
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Tolerance, Verdict, judge, tolerance_of
from simkit.analysis.winning import too_few_wins
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.target import GAPS, Target


@dataclass(frozen=True)
class TargetResult:
    """One figure against one target."""

    target: Target
    players: int
    row: Estimate
    hopeless: bool = False  # no game finished or was won, so more games are unlikely to measure it
    moot: bool = False  # a gap that is small only because so few games are won

    @property
    def tolerance(self) -> Tolerance:
        return tolerance_of(self.target)

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNDECIDED if self.moot else judge(self.row, self.tolerance)

    @property
    def is_open(self) -> bool:
        """Whether more games may decide it."""
        return self.verdict is Verdict.UNDECIDED and not self.hopeless

    @property
    def scale(self) -> float:
        """A size that puts misses of different targets on one footing."""
        least, most = self.tolerance.min, self.tolerance.max
        if self.row.metric == "seat_ratio" and 1 < most < math.inf:
            return most - 1
        return (most - least) / 2 if 0 < most - least < math.inf else min(abs(least), abs(most)) or 1.0

    def miss(self, benefit: float = 0.0) -> float:
        """How far outside the target, in `scale`s; negative inside. `benefit` is the share of the
        interval's reach by which to give the figure the benefit of the doubt."""
        row, tolerance = self.row, self.tolerance
        if self.moot or not math.isfinite(row.estimate):
            return math.inf
        lowest = row.estimate + benefit * (row.low - row.estimate) if benefit else row.estimate
        highest = row.estimate + benefit * (row.high - row.estimate) if benefit else row.estimate
        over = lowest - tolerance.max if math.isfinite(tolerance.max) else -math.inf
        under = tolerance.min - highest if math.isfinite(tolerance.min) else -math.inf
        return max(over, under) / self.scale


def judge_run(
    run: StoredRun,
    targets: Sequence[Target],
    comparisons: int = 1,
    tables: Mapping[str, int] | None = None,
    detail: Detail | None = None,
) -> list[TargetResult]:
    """A target is missed if any one of its figures is, so their intervals must hold together.

    They also do over that many looks at the run, and over the player counts that `tables` gives by metric.
    """
    traces, players = detail or Detail(run), run.manifest.scenario.players

    @cache
    def rows(together: int, traced: bool) -> list[Estimate]:
        return tally_estimates(run.tally, run.manifest, together) + (
            traces.estimates(together) if traced else []
        )

    results = []
    for target in targets:
        together = comparisons * (tables or {}).get(target.metric, 1)
        together *= len(judge_rows(rows(together, target.traced), [target], players))
        results += judge_rows(rows(together, target.traced), [target], players)
    return results


def judge_rows(estimates: Sequence[Estimate], targets: Iterable[Target], players: int) -> list[TargetResult]:
    rows, results = by_metric(estimates), []
    none_finished = not rows["win_share"][0].games
    for target in targets:
        found = [row for row in rows.get(target.metric, []) if target.of in (None, row.of)]
        if absent := target.metric in ("side_win", "role_win", "role_gap") and not none_finished:
            found = [row for row in found if row.games]  # the others were never at the table
        unmeasured = Estimate(estimates[0].variant, target.metric, target.of or "", *UNKNOWN, 0)
        for row in found or [unmeasured]:
            result = TargetResult(target, players, row, (none_finished or absent) and not row.games)
            limit, is_missed = result.tolerance, result.verdict is Verdict.MISSED
            if row.metric in GAPS and not is_missed and too_few_wins(estimates, limit, gap=row.metric):
                hopeless = too_few_wins(estimates, limit, surely=True, gap=row.metric)
                result = replace(result, moot=True, hopeless=hopeless)
            results.append(result)
    return results


def overall(results: Iterable[TargetResult]) -> Verdict:
    verdicts = {result.verdict for result in results}
    return next((v for v in (Verdict.MISSED, Verdict.UNDECIDED) if v in verdicts), Verdict.MET)
