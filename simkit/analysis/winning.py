"""Games that nobody wins. They shrink every seat's share, and so every gap, without making a game fairer."""

import math
from collections.abc import Iterable

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.intervals import Interval, proportion
from simkit.analysis.verdicts import Tolerance
from simkit.runs.tally import Tally
from simkit.scenario.target import DEFAULT_LIMITS

_COMMON = 0.1  # of finished games


def games_won(tally: Tally) -> Interval:
    """The share of finished games that somebody wins."""
    return proportion(tally.finished - tally.ends["loss"], tally.finished)


def wins_in_a_game(tally: Tally) -> float:
    """Summed over the seats, on average: more than 1 where whole sides win."""
    if not tally.splits:
        return games_won(tally).estimate
    wins = (games * winners.bit_count() / ways for (_, winners, ways), games in tally.splits.items())
    return math.fsum(wins) / tally.finished


def often_unwon(tally: Tally) -> bool:
    return tally.ends["loss"] >= _COMMON * tally.finished > 0


def win_together(tally: Tally, players: int) -> bool:
    """As in a cooperative game: some games were won, and each of them by every seat."""
    return {winners for _, winners in tally.outcomes if winners} == {2**players - 1}


def too_few_wins(
    estimates: Iterable[Estimate], tolerance: Tolerance, surely: bool = False, gap: str = "seat_gap"
) -> bool:
    """Whether a fair share is so small that a seat which never won would still be within the tolerance.

    A small `gap` then shows nothing, unless the seats always win together.
    """
    rows = by_metric(estimates)
    (unwon,), (shared,), seats = rows["nobody_wins"], rows["shared"], rows["win_share"]
    if gap not in rows:
        return False
    if not unwon.games or (shared.estimate and len({seat.estimate for seat in seats}) == 1):
        return False
    fair_share = (1 - (unwon.low if surely else unwon.estimate)) / len(seats)
    if "side_win" in rows or "table_wins" in rows:
        fair_share = sum(seat.high if surely else seat.estimate for seat in seats) / len(seats)
    return fair_share <= min(tolerance.max, DEFAULT_LIMITS["seat_gap"])
