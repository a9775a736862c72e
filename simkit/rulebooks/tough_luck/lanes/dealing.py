"""Dealing one lane. It draws the same random numbers as `rounds.deal_round`.

A vector here is not by lane: like `kit.deal`, it holds a zone as running totals, one for each kind of card.
"""

from typing import Any

from simkit.engine.lane_kit import (
    Vector,
    any_lane,
    digits_of,
    for_each_draw,
    lanes_of,
    load,
    one_if,
    picker,
    put,
)
from simkit.kit import Stream, large_rule, lowest_bit, rule

from ..cards import Card
from ..options import Rules
from ..strategies import dealers_pick
from .board import (
    BIT_OF_CARD,
    CARD_IN_BIT,
    COVERING,
    DECK,
    FACE_DOWN,
    FACE_UP,
    HAND,
    HAND_SIZE,
    PICKUPS,
    PILE,
    PILE_SIZE,
    REVERSED,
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
from .counts import PLANES

_CARD_BITS = 1 << BIT_OF_CARD
_up_to_each_bit, _before_each_bit = picker(CARD_IN_BIT.tolist()), picker((CARD_IN_BIT - 1).tolist())


@rule
def list_deck(board: Any, rules: Rules) -> None:
    total = 0
    for card in range(Card.size):
        total += rules.copies[card]
        put(board, DECK, card, total)


@rule
def most_face_down(rules: Rules) -> int:
    return rules.most_down if rules.face_down_dealer else rules.face_down


@large_rule
def deal_lane(board: Any, ledger: Ledger, rules: Rules, lane: int, dealer: int, next_chair: int) -> bool:
    """False if a hand has more of one card than its count can hold."""
    players, each, down = rules.players, rules.cards_each, rules.face_down
    if rules.face_down_dealer:
        down = dealers_pick(rules, ledger.luck[seat_entry(lane, dealer)])
    up = down if rules.as_many_up_as_down else rules.face_up
    on_table, size, stream = down + up, rules.deck.size, ledger.deal[lane]

    undealt = load(board, DECK)
    fits, chair = True, round_the_table(next_chair + players - 1 - dealer, players)
    for seat in range(players):
        rows = first_row(chair)
        after_down = draw_face_down(down, size, stream, (board, lane), (undealt, rows + FACE_DOWN + down))[0]
        if rules.face_down_dealer:
            for k in range(down, rules.most_down):
                put(board, rows + FACE_DOWN + k, lane, 0)
        after_up = deal_zone(after_down, size - down, up, stream)
        undealt, size = deal_zone(after_up, size - on_table, each - on_table, stream), size - each
        put_zone(board, rows + FACE_UP, lane, after_down - after_up)
        fits &= put_zone(board, rows + HAND, lane, after_up - undealt)
        put(board, rows + HAND_SIZE, lane, each - on_table)
        put(board, rows + TABLE_SIZE, lane, on_table)
        put(board, rows + SKIPS, lane, 0)
        put(board, rows + SEAT, lane, seat)
        chair = round_the_table(chair + 1, players)

    for plane in range(PLANES):
        put(board, PILE + plane, lane, 0)
    for row in (WAIT, TO_BEAT, COVERING, REVERSED, PICKUPS, PILE_SIZE):
        put(board, row, lane, 0)
    put(board, TURN, lane, 1)
    return fits


@for_each_draw
@rule
def draw_cards(place: int, _: None, totals: Vector) -> Vector:
    return totals - one_if(totals > place)


@for_each_draw
@rule
def draw_face_down(place: int, where: tuple[Any, int], held: tuple[Vector, int]) -> tuple[Vector, int]:
    """Fills the rows from the last, since the last card dealt is the first to be flipped."""
    (board, lane), (totals, row) = where, held
    put(board, row - 1, lane, _CARD_BITS[lowest_bit(lanes_of(totals > place))])
    return totals - one_if(totals > place), row - 1


@rule
def deal_zone(totals: Vector, size: int, cards: int, stream: Stream) -> Vector:
    """The totals that are left. A zone that takes all of them draws no random numbers."""
    return totals & 0 if cards == size else draw_cards(cards, size, stream, None, totals)


@rule
def put_zone(board: Any, row: int, lane: int, totals: Vector) -> bool:
    """False if a count is too large for its planes."""
    counts = _up_to_each_bit(totals) - _before_each_bit(totals)
    for plane in range(PLANES):
        put(board, row + plane, lane, digits_of(counts, plane))
    return not any_lane(counts >= 1 << PLANES)
