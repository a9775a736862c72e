"""Counts, times and favourites as the box report words them."""

import math
from collections.abc import Sequence
from itertools import groupby

from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import GroupWins
from simkit.analysis.headline import seat_gap
from simkit.reporting.wording import Shown, listed, number, percent, printable, seat_name
from simkit.scenario.pace import PACE_KEYS, Pace
from simkit.studies.box.estimates import TableFigures

NOTICED = 1.1  # times as often; a smaller edge is called slight


def counts_in_words(counts: Sequence[int]) -> str:
    """As in "2 to 5 and 8 players"."""
    spans = [[n for _, n in span] for _, span in groupby(enumerate(sorted(counts)), lambda at: at[1] - at[0])]
    parts = [p for s in spans for p in ([f"{s[0]} to {s[-1]}"] if len(s) > 2 else map(str, s))]
    return f"{listed(parts)} player{'s' * (list(counts) != [1])}"


def rough(amount: float) -> str:
    """Nobody times a game more finely than this."""
    return f"{amount:,.{int(amount < 9.95)}f}".removesuffix(".0") if math.isfinite(amount) else "unknown"


def rough_row(row: Estimate) -> Shown:
    if not math.isfinite(row.high):
        return Shown(rough(row.estimate), "", "")
    return Shown(*map(rough, (row.estimate, row.low, row.high)))


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 90 else f"{rough(seconds / 60)} min"


def pace_lines(pace: Pace) -> list[str]:
    """As a scenario has them."""
    keys = PACE_KEYS if pace.is_by_move else ("setup_minutes", "seconds_per_turn")
    return [f"{key} = {getattr(pace, key):g}" for key in keys]


def favourite(table: TableFigures, tables: int) -> tuple[Estimate, Estimate] | None:
    """The best seat and the worst, where one is surely ahead and its strategy or role is not why."""
    manifest = table.run.manifest
    if not manifest.has_rivals or manifest.scenario.seats_are_confounded or not table.run.tally.finished:
        return None
    if seat_gap(table.run.tally, manifest.scenario, tables).low <= 0:
        return None
    worst, *_, best = sorted(table.rows["win_share"], key=lambda row: row.estimate)
    return best, worst


def times_as_often(best: Estimate, worst: Estimate) -> float:
    return best.estimate / worst.estimate if worst.estimate else math.inf


def leading_group(table: TableFigures, column: str, tables: int) -> Estimate | None:
    """The side or role that wins most, where one is surely ahead."""
    manifest = table.run.manifest
    if column not in manifest.game.groups or not GroupWins(table.run.tally, manifest, column).gap(tables).low:
        return None
    return max((row for row in table.rows[f"{column}_win"] if row.games), key=lambda row: row.estimate)


def who_is_favoured(table: TableFigures, tables: int) -> str:
    """For a cell of the table."""
    manifest, game = table.run.manifest, table.run.manifest.game
    if not table.run.tally.finished:
        return "unknown"
    if manifest.is_for_score:
        return f"scores {number(table.row('score_mean')).value}"
    if not manifest.has_rivals:
        return f"{percent(table.row('table_wins')).value} are won"
    column = "side" if game.sides else "role"
    group = leading_group(table, column, tables)
    told = [f"“{printable(group.of)}”: {percent(group).value}"] if group else []
    if (seats := favourite(table, tables)) and not (group and game.sides):
        best, worst = seats
        told.append(f"{seat_name(best)}: {percent(best).value}, against {percent(worst).value} for the worst")
    return "; ".join(told) or (
        "cannot tell" if manifest.scenario.seats_are_confounded else "nobody measurably"
    )
