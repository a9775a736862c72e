"""Dealing one lane. It draws the same random numbers as `rounds.deal_round`."""

from typing import Any

from simkit.engine.lane_kit import (
    STRIDE,
    copy_entries,
    put,
    random_places,
    skip_words,
    wrapping_add,
    wrapping_multiply,
)
from simkit.kit import Stream, rule

from ..options import MOST_DOWN, Rules
from ..strategies import dealers_pick
from .board import (
    BIT_OF_CARD,
    COVERING,
    FACE_DOWN,
    FACE_UP,
    HAND,
    HAND_SIZE,
    PICKUPS,
    PILE,
    PILE_SIZE,
    SEAT,
    SKIPS,
    TABLE_SIZE,
    TO_BEAT,
    TURN,
    WAIT,
    Ledger,
    first_row,
    round_the_table,
    seat_entry,
)
from .counts import PLANES, plane_of, size_of, tally_of

DRAWS_AT_ONCE = 8


@rule
def list_deck(ledger: Ledger, rules: Rules) -> None:
    for position in range(rules.deck.size):
        ledger.deck[position] = tally_of(BIT_OF_CARD[rules.deck.cards[position]])


@rule
def most_face_down(rules: Rules) -> int:
    return rules.most_down if rules.face_down_dealer else rules.face_down


@rule
def deal_lane(board: Any, ledger: Ledger, rules: Rules, lane: int, dealer: int, next_chair: int) -> bool:
    """False if a hand has more of one card than its count can hold."""
    players, each, down = rules.players, rules.cards_each, rules.face_down
    if rules.face_down_dealer:
        down = dealers_pick(rules, ledger.luck[seat_entry(lane, dealer)])
    on_table = down + (down if rules.as_many_up_as_down else rules.face_up)

    draw_cards(ledger, rules.deck.size, ledger.deal[lane], players * each)
    fits, chair = True, round_the_table(next_chair + players - 1 - dealer, players)
    for seat in range(players):
        rows, first = first_row(chair), seat * each
        for k in range(MOST_DOWN):
            if k == most_face_down(rules):
                break
            card = drawn_between(ledger, first + down - 1 - k, first + down - k) if k < down else 0
            put(board, rows + FACE_DOWN + k, lane, plane_of(card, 0))
        hand = drawn_between(ledger, first + on_table, first + each)
        fits &= size_of(hand) == each - on_table
        put_tally(board, rows + FACE_UP, lane, drawn_between(ledger, first + down, first + on_table))
        put_tally(board, rows + HAND, lane, hand)
        put(board, rows + HAND_SIZE, lane, each - on_table)
        put(board, rows + TABLE_SIZE, lane, on_table)
        put(board, rows + SKIPS, lane, 0)
        put(board, rows + SEAT, lane, seat)
        chair = round_the_table(chair + 1, players)

    put_tally(board, PILE, lane, 0)
    for row in (WAIT, TO_BEAT, COVERING, PICKUPS, PILE_SIZE):
        put(board, row, lane, 0)
    put(board, TURN, lane, 1)
    return fits


@rule
def draw_cards(ledger: Ledger, deck_size: int, stream: Stream, cards: int) -> None:
    """Fills `ledger.drawn`."""
    copy_entries(ledger.deck, ledger.undealt, deck_size)
    # A few at a time, so that the processor works out the next places while it moves these cards.
    position, tally = stream.position, 0
    for first in range(0, cards, DRAWS_AT_ONCE):
        places = random_places(position, deck_size - first, DRAWS_AT_ONCE)
        position = wrapping_add(position, wrapping_multiply(DRAWS_AT_ONCE, STRIDE))
        top = deck_size - 1 - first
        for k in range(DRAWS_AT_ONCE):
            if first + k == cards:
                break
            tally = wrapping_add(tally, ledger.undealt[places[k]])
            ledger.undealt[places[k]] = ledger.undealt[top - k]
            ledger.drawn[first + k + 1] = tally
    skip_words(stream, cards)


@rule
def drawn_between(ledger: Ledger, first: int, stop: int) -> int:
    return wrapping_add(ledger.drawn[stop], -ledger.drawn[first])


@rule
def put_tally(board: Any, row: int, lane: int, tally: int) -> None:
    for plane in range(PLANES):
        put(board, row + plane, lane, plane_of(tally, plane))
