"""One set of figures from runs that were each played by another training of the learned player.

The training is the unit of sampling, so an interval covers both chance and the trainings' disagreement.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean, stdev

from simkit.analysis import intervals
from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates, pair_gaps, pair_ratios
from simkit.analysis.intervals import Interval
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.target import SHARES

_POOLED_APART = ("strategy_win_share", "seat_ratio")


def across(samples: Sequence[Interval], comparisons: int = 1) -> Interval:
    """Student's interval on independent trainings, never narrower than their games alone would allow.

    The `samples` already allow for the `comparisons`.
    """
    if len(samples) < 2 or any(math.isnan(sample.estimate) for sample in samples):
        return Interval(math.nan, -math.inf, math.inf)
    mean, root = fmean(sample.estimate for sample in samples), math.sqrt(len(samples))
    error = stdev(sample.estimate for sample in samples) / root
    reach = intervals.student_value(len(samples) - 1, comparisons) * error
    below = fmean(sample.estimate - sample.low for sample in samples) / root
    above = fmean(sample.high - sample.estimate for sample in samples) / root
    return Interval(mean, mean - max(reach, below), mean + max(reach, above))


def pooled_estimates(runs: Sequence[StoredRun], name: str) -> list[Estimate]:
    """Those of `headline_estimates`, and `side_gap` where there are sides. The runs have different seeds."""
    each = [
        {(row.metric, row.of): row for row in headline_estimates(run) if row.metric not in _POOLED_APART}
        for run in runs
    ]
    pooled = {
        key: _pooled([rows[key] for rows in each], name)
        for key in each[0]
        if all(key in rows for rows in each)
    }
    gaps = {}
    if ("seat_gap", "") in pooled:
        pairs = [pair_gaps(run.tally, run.manifest.scenario) for run in runs]
        gaps["seat_gap"] = [across([own[pair] for own in pairs], len(pairs[0])) for pair in pairs[0]]
    for group in runs[0].manifest.game.groups:
        gaps[f"{group}_gap"] = list(_group_gaps([by_metric(rows.values())[f"{group}_win"] for rows in each]))
    games = pooled["win_share", "0"].games
    for metric, differences in gaps.items():
        if differences and pooled.get((metric, ""), pooled["win_share", "0"]).games:
            gap, low, high = intervals.widest_gap(differences)
            pooled[metric, ""] = Estimate(name, metric, "", gap, low, min(high, 1.0), games)
    if "seat_gap" in gaps:
        pooled["seat_ratio", ""] = Estimate(name, "seat_ratio", "", *_seat_ratio(runs), games)
    shares = [by_metric(headline_estimates(run))["strategy_win_share"][0] for run in runs]
    return [*pooled.values(), replace(_pooled(shares, name), of=name)]


def _seat_ratio(runs: Sequence[StoredRun]) -> Interval:
    """Each pair's ratio is pooled as a logarithm, so that it matters not which seat is on top."""
    pairs = list(zip(*(pair_ratios(run.tally, run.manifest.scenario) for run in runs), strict=True))
    if not all(0 < point < math.inf for pair in pairs for ratio in pair for point in ratio):
        return Interval(math.nan, 1.0, math.inf)
    logarithms = [across([Interval(*map(math.log, ratio)) for ratio in pair], len(pairs)) for pair in pairs]
    return Interval(*map(math.exp, intervals.widest_gap(logarithms)))


def _pooled(rows: Sequence[Estimate], name: str) -> Estimate:
    estimate, low, high = across([Interval(row.estimate, row.low, row.high) for row in rows])
    if min(row.low for row in rows) >= 0:
        low = max(low, 0.0)
    if rows[0].metric in SHARES:
        high = min(high, 1.0)
    return Estimate(name, rows[0].metric, rows[0].of, estimate, low, high, sum(row.games for row in rows))


def _group_gaps(each: Sequence[Sequence[Estimate]]) -> Iterator[Interval]:
    """Two rates may be opposites, so their own errors are added."""
    seen = [place for place in range(len(each[0])) if all(rows[place].games for rows in each)]
    pairs = list(combinations(seen, 2))
    for a, b in pairs:
        widening, samples = intervals.critical_value(len(pairs)) / intervals.critical_value(), []
        for rows in each:
            lead = rows[a].estimate - rows[b].estimate
            reach = widening * (rows[a].high - rows[a].low + rows[b].high - rows[b].low) / 2
            samples.append(Interval(lead, lead - reach, lead + reach))
        yield across(samples, len(pairs))
