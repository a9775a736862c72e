"""What a learned player would do in one position, and how each move tends to turn out.

Both use only what the seat to move can know: each game is played out from a fresh guess at the rest.
"""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from simkit.analysis import intervals
from simkit.analysis.intervals import Interval, Sample
from simkit.contract.views import Records, copy_of, restore, view
from simkit.engine.results import End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.kit.randomness import FIRST_SEAT, move_stream, new_stream, stream_start
from simkit.players.learned.agent import LEARNED
from simkit.players.learned.network import RECKONING
from simkit.players.resampling.worlds import make_redeal, why_no_resample

_DECISIONS = 48  # its odds depend a little on what it imagines, so they are averaged
_MOST_MOVES_TRIED, _MOST_GUESSES, _SECONDS = 4, 400, 1.2


@dataclass(frozen=True)
class Advice:
    words: str
    chosen: float  # the chance that the player makes this move
    outcome: Interval | None  # the seat's share of the win or its score, if all then play as that player does
    games: int


@dataclass(frozen=True)
class Hint:
    moves: Sequence[Advice]  # the likeliest first
    is_score: bool

    def better_than_the_likeliest(self, low_score_wins: bool) -> Advice | None:
        """The player is fallible, and its own games may show it."""
        sign, first = -1 if self.is_score and low_score_wins else 1, self.moves[0].outcome
        if not first:
            return None
        bar = max(sign * first.low, sign * first.high)
        floors = {m: min(sign * m.outcome.low, sign * m.outcome.high) for m in self.moves if m.outcome}
        best = max(floors, key=floors.__getitem__)
        return best if floors[best] > bar else None


def hint_for(position: Playthrough, legal: Mapping[str, int], advisers: Table) -> Hint:
    """`legal` has the moves by their words. `advisers` is the same table, with one player in every seat."""
    simulator = Simulator(advisers, 0)
    simulator.prepare(lanes=False)
    players = copy_of(advisers.player_records)
    for seat in range(advisers.players):
        move_stream(view(players, seat).random, stream_start(0, 0, FIRST_SEAT + seat))
    odds = _odds(position, simulator, players, list(legal.values()))
    likeliest = sorted(legal, key=lambda words: -odds[legal[words]])[:_MOST_MOVES_TRIED]
    is_score = advisers.book.game.goal == "score"
    outcomes = _played_out(position, simulator, players, [legal[words] for words in likeliest], is_score)
    return Hint(
        [
            Advice(words, odds[legal[words]], _average(seen, is_score), seen.total())
            for words, seen in zip(likeliest, outcomes, strict=True)
        ],
        is_score,
    )


def _odds(
    position: Playthrough, simulator: Simulator, players: Records, moves: list[int]
) -> dict[int, float]:
    table, odds = simulator.table, dict.fromkeys(moves, 0.0)
    arrays, offered = table.new_arrays(), position.legal_moves()
    for _ in range(_DECISIONS):
        move = simulator.decide(position.state.records, players, arrays)
        if table.lineup[0].agent is LEARNED and len(offered) > 1:
            weights = arrays[table.agents.index(LEARNED)][RECKONING]["odds"][0, : len(offered)]
            for each, weight in zip(offered, weights / weights.sum(), strict=True):
                odds[each] += float(weight) / _DECISIONS
        else:
            odds[move] += 1 / _DECISIONS
    return odds


def _played_out(
    position: Playthrough, simulator: Simulator, players: Records, moves: list[int], is_score: bool
) -> list[Counter[float]]:
    """For each move, how often each outcome came about. Games that are cut off are left out."""
    table, seat = simulator.table, position.state.seat
    outcomes = [Counter[float]() for _ in moves]
    if why_no_resample(table.book):
        return outcomes
    redeal, stream, arrays = make_redeal(table.book), new_stream(0), table.new_arrays()
    room, plan, world = view(np.zeros(1, table.book.legal.dtype)), table.card_pools.plan, position.copy()
    deadline = time.monotonic() + _SECONDS
    for _ in range(_MOST_GUESSES):
        restore(world.state.records, position.state.records)
        world.call(redeal, seat, stream, plan.copy(), room)
        guess = copy_of(world.state.records)
        for move, seen in zip(moves, outcomes, strict=True):
            restore(world.state.records, guess)
            world.call(table.book.game.apply, move)
            ending = simulator.play_out(world.state.records, players, arrays)
            if ending.end[0] != End.TURN_CAP:
                seen[float((ending.seat_values["score"] if is_score else ending.wins)[seat, 0])] += 1
        if time.monotonic() > deadline:
            break
    return outcomes


def _average(seen: Counter[float], is_score: bool) -> Interval | None:
    if not seen:
        return None
    if is_score:
        return intervals.mean({int(score): games for score, games in seen.items()})
    sample = Sample(np.array([*seen.values()], np.float64), np.zeros(len(seen), np.int64), seen.total())
    return intervals.bounded_mean(np.array([*seen]), sample, 0, 1)
