"""Roll a die as often as you dare. A 1 loses the turn's total, and holding banks it."""

from typing import Any

from simkit import kit

Do = kit.Names("roll", "hold")


class Options(kit.Options):
    goal: int = kit.option(100, "Points that win the game", min=1, max=10_000)


class State(kit.State):
    turn_total: int


@kit.rule
def setup(state: State, rules: Any) -> None:
    kit.begin_turn(state, 0)


@kit.rule
def legal_moves(state: State, rules: Any, moves: kit.Moves) -> None:
    kit.offer(moves, Do.ROLL)
    kit.offer(moves, Do.HOLD)


@kit.rule
def apply(state: State, rules: Any, move: int) -> None:
    if move == Do.ROLL:
        face = kit.roll(state.chance, 6)
        kit.tell("{seat} rolls {n}.", state.seat, face)
        if face > 1:
            state.turn_total += face
            return
    else:
        state.score[state.seat] += state.turn_total
        kit.tell("{seat} holds, and has {n point}.", state.seat, state.score[state.seat])
    state.turn_total = 0
    if state.score[state.seat] >= rules.goal:
        kit.win(state, state.seat)
    else:
        kit.end_turn(state, rules)
