"""A small game that keeps the contract. The tests break it one line at a time."""

import random

from simkit import kit
from simkit.kit import Game, PerSeat, Pile, Zone, field, rule

PRIZES = (1, 2, 3)
CALLS = [0]


class State(kit.State):
    hand: PerSeat[Zone] = field(seen_by="owner")
    deck: Pile = field(seen_by="nobody")
    played: Pile = field(holds=30)
    luck: int


def unmarked(card):
    return card + random.randrange(1)


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], 3, state.deal)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    for card in range(3):
        if state.hand[state.seat].count[card]:
            kit.offer(moves, card)


@rule
def apply(state, rules, move):
    seat = state.seat
    kit.move_card(state.hand[seat], state.played, move)
    state.score[seat] += PRIZES[move]
    kit.tell("{seat} plays {card}.", seat, move)
    if state.deck.size == 0:
        kit.highest_score_wins(state, rules)
        return
    kit.add(state.hand[seat], kit.draw(state.deck))
    kit.end_turn(state, rules)


@rule
def basic(state, rules, player):
    return kit.highest(state.hand[state.seat])


@rule
def idle(state, rules, seat, stream):
    pass


GAME = Game(
    name="prizes",
    cards=["low", "middle", "high"],
    decks={"prizes": {"low": 10, "middle": 10, "high": 10}},
    max_players=4,
    state=State,
    moves=["low", "middle", "high"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": basic},
)
