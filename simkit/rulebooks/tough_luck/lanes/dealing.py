"""Dealing and scoring one lane. It draws the same random numbers as `rounds.deal_round`."""

from typing import Any

from simkit.engine.lane_kit import STRIDE, WIDTH, load, next_random_draws, scramble, store, word_below
from simkit.kit import lowest_bit, rule

from .. import cards
from ..options import DEALERS_FEWEST, Rules
from .board import (
    CARD_IN_SLOT,
    COVERING,
    DEAL_STREAM,
    DECK,
    DIRECTION,
    DRAWS,
    FACE_DOWN,
    FACE_UP,
    FIRST_SPECIAL,
    HAND,
    PILE,
    SEAT,
    SEAT_STREAM,
    SKIPS,
    TO_BEAT,
    TURN,
    UNDEALT,
    at,
    size_of,
)


@rule
def draw_card(board: Any, drawn: int, deck_size: int) -> int:
    # The masks tell the compiler that no index is negative.
    place = at(UNDEALT, board[at(DRAWS, drawn & 0xFFFF)] & 0xFFFF)
    card = board[place]
    board[place] = board[at(UNDEALT, deck_size - 1 - drawn & 0xFFFF)]
    return card


@rule
def deal_lane(board: Any, rules: Rules, lane: int, dealer: int) -> bool:
    """False if a hand has more of one card than its count can hold."""
    down = rules.face_down
    if rules.face_down_dealer:
        board[at(SEAT_STREAM + dealer, lane)] += STRIDE
        word = scramble(board[at(SEAT_STREAM + dealer, lane)])
        down = DEALERS_FEWEST + word_below(word, rules.most_down - DEALERS_FEWEST + 1)
    up = down if rules.as_many_up_as_down else rules.face_up
    in_hand, deck_size = rules.cards_each - down - up, rules.deck.size

    position = board[at(DEAL_STREAM, lane)]
    for row in range((deck_size + WIDTH - 1) // WIDTH):
        store(board, UNDEALT + row, load(board, DECK + row))
        store(board, DRAWS + row, next_random_draws(position, row * WIDTH, deck_size))

    drawn, fits = 0, True
    for seat in range(rules.players):
        face_down = face_up = hand = 0
        for k in range(down):
            face_down = face_down << 4 | lowest_bit(draw_card(board, drawn + k, deck_size)) >> 2
        for k in range(down, down + up):
            face_up += draw_card(board, drawn + k, deck_size)
        for k in range(down + up, rules.cards_each):
            hand += draw_card(board, drawn + k, deck_size)
        drawn += rules.cards_each
        fits &= size_of(hand) == in_hand
        board[at(FACE_DOWN + seat, lane)] = face_down << 4 | down
        board[at(FACE_UP + seat, lane)] = face_up
        board[at(HAND + seat, lane)] = hand

    board[at(DEAL_STREAM, lane)] = position + drawn * STRIDE
    board[at(SEAT, lane)] = dealer + 1 if dealer + 1 < rules.players else 0
    board[at(DIRECTION, lane)] = board[at(TURN, lane)] = 1
    board[at(PILE, lane)] = board[at(TO_BEAT, lane)] = board[at(COVERING, lane)] = board[at(SKIPS, lane)] = 0
    return fits


@rule
def cost_of_cards(board: Any, rules: Rules, lane: int, seat: int) -> int:
    on_table, down = board[at(FACE_UP + seat, lane)], board[at(FACE_DOWN + seat, lane)]
    cost = cost_of_zone(rules, board[at(HAND + seat, lane)]) + cost_of_zone(rules, on_table)
    # The same number of steps for every seat, which the processor predicts.
    for k in range(rules.most_down if rules.face_down_dealer else rules.face_down):
        cost += rules.cost[CARD_IN_SLOT[down >> 4 * k + 4 & 15] & 15] * (k < down & 15)
    return cost


@rule
def cost_of_zone(rules: Rules, zone: int) -> int:
    values, trades = size_of(zone & FIRST_SPECIAL - 1), zone >> 60 & 15
    specials = size_of(zone) - values - trades
    return values * rules.cost[0] + specials * rules.cost[cards.CLEAR] + trades * rules.cost[cards.TRADE]
