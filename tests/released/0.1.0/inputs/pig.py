"""Pig: roll a die as often as you dare. A 1 loses the turn's total, and holding banks it."""

from simkit import kit
from simkit.kit import Game, Strategy, begin_turn, end_turn, offer, option, roll, rule, tell, win

ROLL, HOLD = range(2)


class Options(kit.Options):
    goal: int = option(100, "Points that win the game", min=1, max=10_000)


class State(kit.State):
    turn_total: int


@rule
def setup(state, rules):
    begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    offer(moves, ROLL)
    offer(moves, HOLD)


@rule
def apply(state, rules, move):
    seat = state.seat
    if move == ROLL:
        face = roll(state.chance, 6)
        tell("{seat} rolls {n}.", seat, face)
        if face > 1:
            state.turn_total += face
            return
    else:
        state.score[seat] += state.turn_total
        tell("{seat} holds, and has {n point}.", seat, state.score[seat])
    state.turn_total = 0
    if state.score[seat] >= rules.goal:
        win(state, seat)
    else:
        end_turn(state, rules)


class Nerve(kit.Group):
    hold_at: int = option(20, "The turn's total at which it holds", min=1, max=1000)


@rule
def basic(state, rules, player):
    would_win = state.score[state.seat] + state.turn_total >= rules.goal
    return HOLD if would_win or state.turn_total >= player.hold_at else ROLL


GAME = Game(
    name="pig",
    title="Pig",
    default_players=2,
    options=Options,
    state=State,
    moves=["roll", "hold"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": Strategy(basic, "Holds at `hold_at`, or as soon as holding would win.", Nerve)},
)
