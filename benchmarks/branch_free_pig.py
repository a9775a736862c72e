"""The same Pig, tuned as a designer might tune a hot rule: no branch depends on the die or on the choice."""

from dataclasses import replace
from typing import Any

from benchmarks import open_spiel_pig
from benchmarks.open_spiel_pig import GOAL, HOLD, ROLL, State
from simkit.kit import either, roll, rule, win


@rule
def apply(state: State, rules: Any, move: int) -> None:
    seat, face = state.seat, either(move == ROLL, roll(state.chance, 6), 0)
    passes = face < 2
    state.score[seat] += either(move == HOLD, state.turn_total, 0)
    state.turn_total = either(passes, 0, state.turn_total + face)
    if state.score[seat] >= GOAL:
        win(state, seat)
    else:
        state.seat = state.turn_seat = seat ^ passes
        state.turns += passes


GAME = replace(open_spiel_pig.GAME, name="branch-free-pig", apply=apply)
