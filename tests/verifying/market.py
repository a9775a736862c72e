"""A sound game, with a mistake behind each word of `flaw` that strikes in one game in `one_in`."""

import math
from typing import Literal

import numpy as np

from simkit import kit
from simkit.kit import PerSeat, Pile, Zone, field, option, rule

PRICES = np.array([1, 2, 5])
STEPS = (3, 1, 4, 1, 5)
SELL, WAIT = range(2)

Flaw = Literal[
    "none", "next_seat", "no_card", "no_card_passed_on", "nan", "int_of_nan", "fraction", "slice",
    "lost_card", "loop", "long_loop", "illegal", "stuck", "absent_seat", "when_waiting",
]  # fmt: skip


class Options(kit.Options):
    flaw: Flaw = option("none", "The mistake")
    one_in: int = option(3000, "How rare it is", min=1)


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    sold: Pile
    nothing: Pile
    tips: PerSeat[int] = kit.column("Tips")
    poorest: int = kit.column("The lowest score")
    richest: int = kit.column("The highest score")
    unlucky: bool


@rule
def price_of(card):
    return PRICES[card]  # no_card_passed_on


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    for seat in range(6):  # more than are playing, but all get the same
        state.score[seat] = 10
    for seat in range(len(state.hand)):
        kit.deal(state.deck, state.hand[seat], 2, state.deal)
    state.unlucky = kit.random_below(state.deal, rules.one_in) == 0
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    if not (state.unlucky and rules.flaw_stuck):  # stuck
        kit.offer_range(moves, SELL, 0, 0)
        kit.offer(moves, WAIT)


@rule
def blunder(state, rules, seat):
    if rules.flaw_next_seat:
        state.tips[seat + 1] += 1  # next_seat
    if rules.flaw_no_card:
        state.score[seat] += STEPS[kit.top(state.nothing)]  # no_card
    if rules.flaw_no_card_passed_on:
        state.score[seat] += price_of(kit.top(state.nothing))
    if rules.flaw_nan:
        state.score[seat] += math.inf - math.inf  # nan
    if rules.flaw_int_of_nan:
        state.tips[seat] = int(state.tips[seat] * math.inf) % 2  # int_of_nan
    if rules.flaw_fraction:
        state.poorest += 1 / rules.players  # fraction
    if rules.flaw_slice:
        state.tips[:] = 0.5  # slice
    if rules.flaw_lost_card:
        kit.draw(state.deck)  # lost_card
    while rules.flaw_loop and state.tips[seat] >= 0:  # loop
        state.poorest ^= 1
    for _ in range(10**18 * rules.flaw_long_loop):  # long_loop
        state.poorest ^= kit.roll(state.chance, 6)  # long_loop


@rule
def apply(state, rules, move):
    seat = state.seat
    if move == SELL:
        card = kit.lowest(state.hand[seat])
        kit.move_card(state.hand[seat], state.sold, card)
        state.score[seat] += price_of(card) + 2.0 + PRICES[-1] - STEPS[seat - 1 - seat]
    elif rules.flaw_when_waiting:
        state.score[seat] //= state.turns - state.turns  # when_waiting
    state.tips[seat - 1] += 1
    if state.unlucky:
        blunder(state, rules, seat)
    if state.turns == 2 * rules.players:
        state.poorest, state.richest = min(state.score), state.score.max()
        kit.highest_score_wins(state, rules)
    elif state.unlucky and rules.flaw_absent_seat:
        kit.begin_turn(state, seat + 1)  # absent_seat
    else:
        kit.end_turn(state, rules)


@rule
def basic(state, rules, player):
    if state.unlucky and rules.flaw_illegal:
        return kit.make_move(WAIT, 7)  # illegal
    return SELL


GAME = kit.Game(
    name="market",
    max_players=6,
    cards=["salt", "silk", "spice"],
    decks={"goods": {"salt": 8, "silk": 8, "spice": 8}},
    options=Options,
    state=State,
    moves=["sell", "wait"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": basic},
)
