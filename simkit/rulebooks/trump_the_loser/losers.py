"""Getting a card: countering, holding and ditching Losers, and going out."""

from simkit.kit import (
    NO_CARD,
    add,
    draw,
    highest,
    knock_out,
    large_rule,
    lowest_from,
    move_all,
    move_card,
    remove,
    rule,
    tell,
)

from .cards import Card
from .deck import shuffle_discards_in, shuffle_in
from .options import Rules
from .state import State, Way, has


@rule
def is_loser(card: int) -> bool:
    return card >= Card.LOSER


@rule
def draw_card(state: State, rules: Rules, seat: int, way: int) -> int:
    """Draw a card and deal with it. Returns the card, or NO_CARD if there was none."""
    if state.deck.size == 0:
        shuffle_discards_in(state)
        if state.deck.size == 0:
            tell("{seat} has nothing to draw.", seat)
            return NO_CARD
    card = draw(state.deck)
    tell("{seat} draws {card}.", seat, card)
    receive(state, rules, seat, card, way)
    return card


@rule
def receive(state: State, rules: Rules, seat: int, card: int, way: int) -> None:
    if is_loser(card):
        face_loser(state, rules, seat, card, way)
    else:
        add_to_hand(state, rules, seat, card)


@rule
def add_to_hand(state: State, rules: Rules, seat: int, card: int) -> None:
    add(state.hand[seat], card)
    if (card == Card.DITCH) & (state.held[seat].size > 0):
        ditch_pair(state, rules, seat)


@large_rule
def face_loser(state: State, rules: Rules, seat: int, loser: int, way: int) -> None:
    defence = defence_against(state, rules, seat, loser)
    if defence == NO_CARD:
        state.eliminations[way + (Way.size if loser == Card.BIG_LOSER else 0)] += 1
        go_out(state, rules, seat)
        spend_loser(state, rules, loser)
    elif defence == Card.STOP:
        tell("{seat} holds it with a Stop.", seat)
        move_card(state.hand[seat], state.held[seat], Card.STOP)
        add(state.held[seat], loser)
        if has(state, seat, Card.DITCH):
            ditch_pair(state, rules, seat)
    else:
        tell("{seat} counters it with a {card}.", seat, defence)
        move_card(state.hand[seat], state.discards, defence)
        spend_loser(state, rules, loser)


@rule
def defence_against(state: State, rules: Rules, seat: int, loser: int) -> int:
    """The card that the seat must use, or NO_CARD."""
    if loser == Card.BIG_LOSER and has(state, seat, Card.SUPER_TRUMP):
        return Card.SUPER_TRUMP
    if loser == Card.BIG_LOSER and not rules.trump_counters_big_loser:
        return NO_CARD
    if has(state, seat, Card.TRUMP):
        return Card.TRUMP
    if has(state, seat, Card.STOP):
        return Card.STOP
    if rules.super_trump_counters_loser and has(state, seat, Card.SUPER_TRUMP):
        return Card.SUPER_TRUMP
    return NO_CARD


@large_rule
def ditch_pair(state: State, rules: Rules, seat: int) -> None:
    held = state.held[seat]
    loser = lowest_from(held, Card.LOSER)
    tell("{seat} discards a Ditch with a Stop and its {card}.", seat, loser)
    move_card(state.hand[seat], state.discards, Card.DITCH)
    move_card(held, state.discards, Card.STOP)
    remove(held, loser)
    spend_loser(state, rules, loser)


@large_rule
def spend_loser(state: State, rules: Rules, loser: int) -> None:
    if rules.spent_losers_deck:
        tell("The {card} is shuffled back into the deck.", loser)
        shuffle_in(state, loser)
    elif rules.spent_losers_removed:
        tell("The {card} leaves the game.", loser)
        add(state.removed, loser)
    else:
        add(state.discards, loser)


@rule
def go_out(state: State, rules: Rules, seat: int) -> None:
    tell("{seat} cannot counter it, and is out.", seat)
    knock_out(state, seat)
    state.out_turn[seat] = state.turns
    for other in range(rules.players):
        state.score[other] += state.out[other] == 0

    held = state.held[seat]
    while is_loser(highest(held)):
        loser = highest(held)
        remove(held, loser)
        spend_loser(state, rules, loser)
    move_all(held, state.discards)
    move_all(state.hand[seat], state.discards)
