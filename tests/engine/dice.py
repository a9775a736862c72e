"""A game that compiles quickly and ends in every way: roll until somebody has enough, or all are out."""

from simkit import kit
from simkit.kit import Array, PerSeat, Stream, column, field, large_rule, option, rule, tally

ROLL, REST = range(2)
SIDES = 6


class Options(kit.Options):
    target: int = option(9, "The score that ends the game")
    start: int = option(0, "The score that everyone starts with", min=-100)
    flaw: bool = option(False, "Divide by zero on a roll of 1")
    dawdle: int = option(0, "Never end a turn, and let `eager` roll this many dice before each move")


class State(kit.State):
    sixes: int = column("Sixes rolled")
    rests: PerSeat[int] = column("Turns sat out")
    rolls: Array[int] = tally("Rolls", ["even", "odd"])
    weather: Stream = field(seen_by="nobody")
    dice: PerSeat[Stream] = field(seen_by="nobody")


@large_rule
def worth(face):
    return face // 2


@rule
def setup(state, rules):
    for seat in range(rules.players):
        state.score[seat] = rules.start
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, ROLL)
    kit.offer(moves, REST)


@rule
def apply(state, rules, move):
    seat = state.seat
    if rules.dawdle:
        state.rests[seat] += move
        return
    if move == REST:
        state.rests[seat] += 1
    else:
        face = kit.roll(state.dice[seat], SIDES)
        state.rolls[face % 2] += 1
        state.sixes += face == 6
        state.score[seat] += worth(face)
        if rules.flaw:
            state.sixes //= face - 1
        if face == 1:
            kit.knock_out(state, seat)
    if kit.seats_in(state, rules) == 0:
        kit.nobody_wins(state)
    elif state.score[seat] >= rules.target and state.turns % 2:
        kit.highest_score_wins(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def eager(state, rules, player):
    total = 0
    for _ in range(rules.dawdle):
        total += kit.roll(player.random, SIDES)
    return REST if total % 2 else ROLL


GAME = kit.Game(
    name="dice",
    state=State,
    options=Options,
    moves=["roll", "rest"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"eager": eager},
)
