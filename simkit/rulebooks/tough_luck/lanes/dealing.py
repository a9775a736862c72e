"""Dealing one lane. It draws the same random numbers as `rounds.deal_round`."""

from typing import Any

from simkit.engine.lane_kit import put, random_places, skip_words
from simkit.kit import random_below, rule

from ..options import DEALERS_FEWEST, Rules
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
    players, each, deck_size = rules.players, rules.cards_each, rules.deck.size
    down = rules.face_down
    if rules.face_down_dealer:
        choices = rules.most_down - DEALERS_FEWEST + 1
        down = DEALERS_FEWEST + random_below(ledger.luck[seat_entry(lane, dealer)], choices)
    on_table = down + (down if rules.as_many_up_as_down else rules.face_up)

    for position in range(deck_size):
        ledger.undealt[position] = ledger.deck[position]
    places = random_places(ledger.deal[lane].position, deck_size, players * each)
    skip_words(ledger.deal[lane], players * each)

    fits, chair = True, round_the_table(next_chair + players - 1 - dealer, players)
    for seat in range(players):
        rows, first = first_row(chair), seat * each
        for k in range(down):
            card = draw_card(ledger, places, first + k, deck_size)
            put(board, rows + FACE_DOWN + down - 1 - k, lane, plane_of(card, 0))
        for k in range(down, most_face_down(rules)):
            put(board, rows + FACE_DOWN + k, lane, 0)
        face_up = hand = 0
        for drawn in range(first + down, first + on_table):
            face_up += draw_card(ledger, places, drawn, deck_size)
        for drawn in range(first + on_table, first + each):
            hand += draw_card(ledger, places, drawn, deck_size)
        fits &= size_of(hand) == each - on_table
        put_tally(board, rows + FACE_UP, lane, face_up)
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
def draw_card(ledger: Ledger, places: Any, drawn: int, deck_size: int) -> int:
    place = places[drawn]
    card = ledger.undealt[place]
    ledger.undealt[place] = ledger.undealt[deck_size - 1 - drawn]
    return card


@rule
def put_tally(board: Any, row: int, lane: int, tally: int) -> None:
    for plane in range(PLANES):
        put(board, row + plane, lane, plane_of(tally, plane))
