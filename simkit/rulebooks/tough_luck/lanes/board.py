"""How the games in the lanes are laid out: each row of the board has 16 bits for each game.

A card is one bit. The values come first and the specials follow in the order in which `basic` uses them,
so its choice is always the lowest bit that is not below the value to beat.

Loops over the face-down rows run to MOST_DOWN and break early, so that the compiler unrolls them.

The players sit in chairs, and each step moves whoever is in the next chair, in every lane. So play always
runs one way round the chairs: one who moves again waits for a lap, and after a Reverse the lane waits for
the players to be reseated, which is done once a lap.
"""

import numpy as np

from simkit.engine.lane_kit import WIDTH
from simkit.kit import Array, Stream, field, rule

from .. import cards
from ..cards import Card
from ..options import MOST_DOWN
from ..state import MOST_PLAYERS
from .counts import PLANES

CARD_IN_BIT = np.array([*range(cards.VALUES), Card.RESTART, Card.CLEAR, Card.SKIP, Card.REVERSE, Card.TRADE])
BIT_OF_CARD = np.argsort(CARD_IN_BIT)
VALUES = (1 << cards.VALUES) - 1
REVERSE, CLEAR, RESTART, SKIP, TRADE = (1 << BIT_OF_CARD[cards.VALUES :]).tolist()

(
    WAIT,  # steps until the lane's next move, or IDLE
    TO_BEAT,  # a card, or 0 while the pile is open
    RUN,
    COVERING,
    REVERSED,  # in this lap
    TURN,  # of this round
    PICKUPS,
    OUTCOME,
    DECK,  # not by lane: see `dealing.py`
    PILE_SIZE,
    PILE,
) = range(11)
_FIRST_CHAIR = PILE + PLANES

# A chair's rows. The first three, and PILE_SIZE, are kept up only if the deck has Skips or Trades.
SKIPS, TABLE_SIZE, HAND_SIZE, HAND = range(4)
FACE_UP = HAND + PLANES
SEAT = FACE_UP + PLANES
FACE_DOWN = SEAT + 1  # a row for each card, from the next to be flipped, and then a blank one
_ROWS_A_CHAIR = FACE_DOWN + MOST_DOWN + 1
ROWS = _FIRST_CHAIR + MOST_PLAYERS * _ROWS_A_CHAIR

IDLE = -1
OUTGROWN, PAST_THE_CAP = -1, -2  # outcomes; any other is the round's winner. OUTGROWN has every bit set
MOST_TURNS = 32_000  # that a row can count


class Ledger:
    """What is touched only between rounds, a lane at a time."""

    started: int
    finished: int
    game: Array[int] = field(length=WIDTH)  # its number within the job, or IDLE
    rounds: Array[int] = field(length=WIDTH)
    turns: Array[int] = field(length=WIDTH)
    pickups: Array[int] = field(length=WIDTH)
    deal: Array[Stream] = field(length=WIDTH)
    points: Array[int] = field(length=WIDTH * MOST_PLAYERS)  # by lane and seat
    luck: Array[Stream] = field(length=WIDTH * MOST_PLAYERS)

    low_cost: Array[int] = field(length=256)  # of the cards in a row's low byte
    high_cost: Array[int] = field(length=256)


@rule
def first_row(chair: int) -> int:
    return _FIRST_CHAIR + chair * _ROWS_A_CHAIR


@rule
def round_the_table(chair: int, players: int) -> int:
    """For a chair's number that is less than one lap too high."""
    return chair - players if chair >= players else chair


@rule
def seat_entry(lane: int, seat: int) -> int:
    return lane * MOST_PLAYERS + seat
