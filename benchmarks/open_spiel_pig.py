"""Pig by OpenSpiel's rules, in which a player who could win by holding must. Written as a designer's file."""

from typing import Any

from simkit import kit
from simkit.kit import Game, Moves, begin_turn, offer, roll, rule, win

ROLL, HOLD = range(2)
GOAL = 100


class State(kit.State):
    turn_total: int


@rule
def setup(state: State, rules: Any) -> None:
    begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Any, moves: Moves) -> None:
    offer(moves, HOLD)
    if state.score[state.seat] + state.turn_total < GOAL:
        offer(moves, ROLL)


@rule
def apply(state: State, rules: Any, move: int) -> None:
    seat = state.seat
    if move == HOLD:
        state.score[seat] += state.turn_total
    else:
        face = roll(state.chance, 6)
        if face > 1:
            state.turn_total += face
            return
    state.turn_total = 0
    if state.score[seat] >= GOAL:
        win(state, seat)
    else:
        begin_turn(state, 1 - seat)


GAME = Game(
    name="open-spiel-pig",
    max_players=2,
    state=State,
    moves=["roll", "hold"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
