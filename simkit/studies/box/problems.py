"""What speaks against a number of players, and so the ranges to print."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from simkit.analysis.estimates import by_metric
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.headline import seat_ratio, tally_estimates
from simkit.analysis.targets import judge_rows
from simkit.analysis.verdicts import Verdict
from simkit.reporting.metric_names import metric_name
from simkit.reporting.sections.targets import wanted
from simkit.studies.box.estimates import Box, TableFigures
from simkit.studies.box.playtests.fitting import scattered_quantile, share_within

# A count stays off the box if it is surely beyond one of these. They mark a broken table, not a flawed one.
MOST_SEAT_RATIO, MOST_SIDE_RATIO, LEAST_ODDS = 1.5, 3, 0.05
MOST_UNFINISHED, MOST_WAIT_SECONDS, MOST_MINUTES_OUT = 0.02, 300, 20

_PRINTED_MINUTES = (1, 2, 3, 5, 10, 15, 20, 25, 30, 40, 45, 50, 60, 75, 90, 120, 150, 180)
_QUICK, _SLOW = 0.1, 0.9
_POINTS_A_TABLE = 500


@dataclass(frozen=True)
class Problem:
    reason: str  # a clause, worded alike for every count
    is_sure: bool


def problems_of(table: TableFigures, tables: int) -> list[Problem]:
    """Those that the figures show or point to. Sure ones hold for all the `tables` together."""
    manifest, tally = table.run.manifest, table.run.tally
    own = [row for row in table.estimates if row.metric.startswith(("minutes_", "wait_", "first_out_"))]
    joint = [row for row in tally_estimates(tally, manifest, tables) if not row.metric.startswith("minutes_")]
    estimates = [*joint, *own, *table.detail.ratios(tables)]
    rows, problems = by_metric(estimates), []
    limits = {
        "unfinished": (MOST_UNFINISHED, f"over {MOST_UNFINISHED:.0%} of games never end"),
        "wait_seconds": (
            MOST_WAIT_SECONDS,
            f"players wait over {MOST_WAIT_SECONDS // 60} minutes between moves",
        ),
        "first_out_minutes": (
            MOST_MINUTES_OUT,
            f"the first player out sits for over {MOST_MINUTES_OUT} minutes",
        ),
    }
    targets = manifest.scenario.targets
    targeted = {target.metric for target in targets}
    for metric, (most, reason) in limits.items():
        if metric not in targeted and (metric == "unfinished" or table.players > 1):
            problems += [
                Problem(reason, row.low > most) for row in rows.get(metric, ()) if row.estimate > most
            ]
    if tally.finished and not targeted & {"seat_gap", "seat_ratio", "win_share", "side_win", "table_wins"}:
        problems += _one_sided(table, tables)
    if any(target.metric == "dealt_edge" for target in targets):
        estimates += table.detail.dealt_edges(tables)
    for result in judge_rows(estimates, targets, table.players):
        if result.row.games and not result.moot and result.miss() > 0:
            name = metric_name(result.row, manifest.game)
            reason = f"“{name}” misses your target of {wanted(result.target)}"
            problems.append(Problem(reason, result.verdict is Verdict.MISSED))
    return list(dict.fromkeys(problems))


def _one_sided(table: TableFigures, tables: int) -> Iterator[Problem]:
    manifest, tally = table.run.manifest, table.run.tally
    rows = by_metric(tally_estimates(tally, manifest, tables * table.players))
    if not manifest.has_rivals:
        (won,) = rows["table_wins"]
        if not manifest.is_for_score and won.estimate < LEAST_ODDS:
            yield Problem(f"under {LEAST_ODDS:.0%} of games are won", won.high < LEAST_ODDS)
        if not manifest.is_for_score and won.estimate > 1 - LEAST_ODDS:
            yield Problem(f"under {LEAST_ODDS:.0%} of games are lost", won.low > 1 - LEAST_ODDS)
        return
    if manifest.game.sides and not sides_keep_seats(tally, manifest):
        sides = [row for row in rows["side_win"] if row.games]
        if max(row.estimate for row in sides) > MOST_SIDE_RATIO * min(row.estimate for row in sides):
            is_sure = max(row.low for row in sides) > MOST_SIDE_RATIO * min(row.high for row in sides)
            yield Problem(f"one side wins over {MOST_SIDE_RATIO} times as often as another", is_sure)
    ratio = seat_ratio(tally, manifest.scenario, tables)
    if ratio.estimate > MOST_SEAT_RATIO and not manifest.scenario.seats_are_confounded:
        reason = f"one seat wins over {MOST_SEAT_RATIO} times as often as another"
        yield Problem(reason, ratio.low > MOST_SEAT_RATIO)


class Label:
    """What to print: the longest unbroken range of counts that nothing surely speaks against."""

    def __init__(self, box: Box) -> None:
        self.problems = {table.players: problems_of(table, len(box.counts)) for table in box.counts}
        timed = [table for table in box.counts if len(table.minutes)]
        sound = [t for t in timed if not any(problem.is_sure for problem in self.problems[t.players])]
        if [table.players for table in sound] == [1] and len(timed) > 1:
            sound = []  # a solo mode does not rescue a game that is meant for more
        self.is_sound, own = bool(sound), box.notes.own_players
        # A count that was not asked for breaks no range.
        tried = sorted([*self.problems, *box.refusals])
        usable = {table.players: table for table in sound or timed}
        spans = [[*span] for is_usable, span in groupby(tried, usable.__contains__) if is_usable]
        span = max(spans, key=lambda span: (len(span), own in span), default=[])
        self.tables = [usable[players] for players in span]
        self.also_sound = [table.players for table in sound if table.players not in span]

        self.minutes: tuple[int, int] | None = None
        self.share_within = math.nan  # of games, with every count played equally often
        if self.tables:
            levels = (np.arange(_POINTS_A_TABLE) + 0.5) / _POINTS_A_TABLE
            lengths = np.concatenate([np.quantile(table.minutes, levels) for table in self.tables])
            scatter = box.fit.scatter.estimate if box.fit else 0
            least, most = (_as_printed(scattered_quantile(lengths, scatter, at)) for at in (_QUICK, _SLOW))
            self.minutes = least, most
            below, within = (share_within(lengths, scatter, limit) for limit in (least - 0.5, most + 0.5))
            self.share_within = within - below

    @property
    def players(self) -> list[int]:
        return [table.players for table in self.tables]


def _as_printed(minutes: float) -> int:
    """The nearest of the round figures that boxes use."""
    if minutes > _PRINTED_MINUTES[-1]:
        return 60 * round(minutes / 60)
    return min(_PRINTED_MINUTES, key=lambda printed: abs(math.log(printed / max(minutes, 0.1))))
