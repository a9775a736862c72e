"""How the games in the lanes are packed: each row of the board has one word for each game.

A zone is 16 counts of 4 bits, and a single card is the zone that holds just that card. The values come
first and the specials follow in the order in which `basic` uses them, so its choice is always the
lowest count that is not below the value to beat.
"""

import numpy as np

from simkit.engine.lane_kit import WIDTH, Vector
from simkit.kit import rule

from .. import cards
from ..state import MOST_PLAYERS
from ..strategies import SPECIALS_IN_ORDER_OF_USE

CARD_IN_SLOT = np.array([*range(cards.VALUES), *SPECIALS_IN_ORDER_OF_USE])
PACKED = 1 << 4 * np.argsort(CARD_IN_SLOT)  # by card
FIRST_SPECIAL = 1 << 4 * cards.VALUES
REVERSE, CLEAR, RESTART, SKIP, TRADE = PACKED[cards.VALUES :].tolist()

ONE_OF_EACH = 0x1111_1111_1111_1111
LOW_COUNTS = 0x0F0F_0F0F_0F0F_0F0F
MOST_IN_A_COUNT = 15

(
    GAME,  # its number within the job, or IDLE
    SEAT,
    DIRECTION,
    PILE,
    TO_BEAT,  # a single card, or 0 while the pile is open
    RUN,  # the zone of the cards in the run
    COVERING,
    SKIPS,  # 4 bits for each seat
    TURN,  # of this round
    PICKUPS,
    OUTCOME,
    EARLIER_TURNS,
    ROUND,
    DEAL_STREAM,
    _FIRST_ROW_BY_SEAT,
) = range(15)
# These have a row for each seat. FACE_DOWN has the number of cards in its low 4 bits, then their slots.
NUMBER, HAND, FACE_UP, FACE_DOWN, POINTS, SEAT_STREAM = (
    _FIRST_ROW_BY_SEAT + k * MOST_PLAYERS for k in range(6)
)

# These hold one game's cards side by side: the deck as listed, what is left of it, and the draws.
MOST_CARDS = 512
_DECK_ROWS = MOST_CARDS // WIDTH
DECK, UNDEALT, DRAWS, ROWS = (SEAT_STREAM + MOST_PLAYERS + k * _DECK_ROWS for k in range(4))

IDLE = -1
OVERFLOWED, PAST_THE_CAP = -1, -2  # outcomes; any other is the round's winner


@rule
def at(row: int, lane: int) -> int:
    return row * WIDTH + lane


@rule
def size_of(zone: Vector) -> Vector:
    pairs = (zone & LOW_COUNTS) + (zone >> 4 & LOW_COUNTS)
    return pairs * 0x0101_0101_0101_0101 >> 56 & 0xFF


@rule
def kinds_in(zone: Vector) -> Vector:
    """One card of each kind that the zone holds."""
    zone |= zone >> 2
    return (zone | zone >> 1) & ONE_OF_EACH


@rule
def carries(one: Vector, other: Vector) -> Vector:
    """Has a bit of ONE_OF_EACH (but the lowest) set if adding these takes a count past 4 bits."""
    return (one + other) ^ one ^ other
