"""What the end of a game is worth to a seat."""

from functools import lru_cache
from typing import Any, get_args

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import count_bits
from simkit.compiler.rule import rule
from simkit.contract.game import Goal
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Rules, State
from simkit.kit.teams import bring_in_winners_sides, everyone_wins
from simkit.kit.turns import past_the_cap

GOALS = get_args(Goal)
WIN, SCORE, NOT_LAST = map(GOALS.index, ("win", "score", "not_last"))


@lru_cache(maxsize=64)
def win_settler(book: Rulebook) -> Function:
    """settle(state): give a finished game's win to whole sides. Returns how many ways it is split."""
    if book.game.cooperative:
        lines = ["if state.winners: everyone_wins(state)", "return 1"]
    else:
        lines = ["return bring_in_winners_sides(state)" if book.sides else "return count_bits(state.winners)"]
    rules = (everyone_wins, bring_in_winners_sides, count_bits)
    return generated_rule("settle", "state", lines, **{function.__name__: function for function in rules})


def make_payoff(book: Rulebook) -> Function:
    """payoff(state, rules, seat, goal), for a game that is over or past the turn cap. More is better."""
    settle, sign = win_settler(book), -1 if book.game.low_score_wins else 1

    @rule
    def payoff(state: State, rules: Rules, seat: int, goal: int) -> float:
        if goal == SCORE:
            return float(sign * state.score[seat])
        if past_the_cap(state, rules):
            return 0.0
        ways = settle(state)
        if goal == WIN:
            return (state.winners >> seat & 1) / max(ways, 1)
        return 1.0 - _share_of_last_place(state, rules, seat, sign)

    return payoff


@rule
def _share_of_last_place(state: State, rules: Rules, seat: int, sign: int) -> float:
    """A winner is never last. Of the rest, the first to go out is, or else the worst score."""
    tied = 0
    for other in range(rules.players):
        if _rank(state, other, sign) < _rank(state, seat, sign):
            return 0.0
        tied += _rank(state, other, sign) == _rank(state, seat, sign)
    return 0.0 if state.winners >> seat & 1 else 1 / tied


@rule
def _rank(state: Any, seat: int, sign: int) -> tuple[int, int, int]:
    return (
        state.winners >> seat & 1,
        state.out[seat] if state.out[seat] else 1 << 62,
        sign * state.score[seat],
    )
