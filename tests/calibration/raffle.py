"""Raffle: a game of long-tailed length whose winner is drawn by lot, so that every figure has a formula."""

from simkit import kit
from simkit.kit import (
    Game,
    PerSeat,
    begin_turn,
    column,
    end_turn,
    offer,
    option,
    random_below,
    random_fraction,
    roll,
    rule,
    seat_after,
    win,
)
from simkit.kit.randomness import move_stream

WAIT, CLAIM = range(2)
PRIZE_DIE = 20


class Options(kit.Options):
    stop: float = option(0.02, "Chance that a turn ends the game, once every seat has had one", max=1)
    favour: float = option(0.0, "Chance that the first seat is given the win", max=1)
    skill: float = option(0.0, "Failing that, the chance that the seat that claimed it is", max=1)
    tie: float = option(0.1, "Chance that the next seat shares the win", max=1)
    redraw: float = option(0.0, "Chance that a game uses other random numbers, which changes no odds", max=1)


class State(kit.State):
    claimant: int
    waits: PerSeat[int] = column("Turns spent waiting")


@rule
def setup(state, rules):
    if random_fraction(state.deal) < rules.redraw:
        for _ in range(4):
            random_fraction(state.deal)
        move_stream(state.chance, random_below(state.deal, 1 << 30))
    begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    offer(moves, WAIT)
    offer(moves, CLAIM)


@rule
def draw_winner(state, rules):
    winner = random_below(state.deal, rules.players)
    if random_fraction(state.deal) < rules.skill:
        winner = state.claimant
    if random_fraction(state.deal) < rules.favour:
        winner = 0
    state.score[winner] = roll(state.deal, PRIZE_DIE)
    win(state, winner)
    if random_fraction(state.deal) < rules.tie:
        win(state, seat_after(rules, winner, 1))


@rule
def apply(state, rules, move):
    if move == CLAIM:
        state.claimant = state.seat
    else:
        state.waits[state.seat] += 1
    if state.turns >= rules.players and random_fraction(state.chance) < rules.stop:
        draw_winner(state, rules)
    else:
        end_turn(state, rules)


class Boldness(kit.Group):
    bold: int = option(0, "Whether it claims the win", max=1)


@rule
def basic(state, rules, player):
    return CLAIM if player.bold else WAIT


GAME = Game(
    name="raffle",
    default_players=3,
    options=Options,
    state=State,
    moves=["wait", "claim"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Always waits, or always claims.", Boldness)},
)
