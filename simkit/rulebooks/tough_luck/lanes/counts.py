"""A zone in every lane, as four planes: plane k has the bit of each card whose count has binary digit k."""

from typing import Any

from simkit.engine.lane_kit import Mask, Vector, load, one_if, only, store, where
from simkit.kit import rule

PLANES = 4
Counts = tuple[Vector, Vector, Vector, Vector]


@rule
def load_counts(board: Any, row: int) -> Counts:
    return load(board, row), load(board, row + 1), load(board, row + 2), load(board, row + 3)


@rule
def store_counts(board: Any, row: int, zone: Counts) -> None:
    store(board, row, zone[0])
    store(board, row + 1, zone[1])
    store(board, row + 2, zone[2])
    store(board, row + 3, zone[3])


@rule
def counts_only(mask: Mask, zone: Counts) -> Counts:
    return only(mask, zone[0]), only(mask, zone[1]), only(mask, zone[2]), only(mask, zone[3])


@rule
def counts_where(mask: Mask, one: Counts, other: Counts) -> Counts:
    return (
        where(mask, one[0], other[0]),
        where(mask, one[1], other[1]),
        where(mask, one[2], other[2]),
        where(mask, one[3], other[3]),
    )


@rule
def kinds_in(zone: Counts) -> Vector:
    return zone[0] | zone[1] | zone[2] | zone[3]


@rule
def copies_of(zone: Counts, cards: Vector) -> Counts:
    return zone[0] & cards, zone[1] & cards, zone[2] & cards, zone[3] & cards


@rule
def number_in(zone: Counts) -> Vector:
    """For a zone that holds one kind at most."""
    missing = one_if(zone[3] == 0)
    missing = missing + missing + one_if(zone[2] == 0)
    missing = missing + missing + one_if(zone[1] == 0)
    return 15 - (missing + missing + one_if(zone[0] == 0))


@rule
def without_one(zone: Counts, card: Vector) -> Counts:
    ones = zone[0] ^ card
    twos = zone[1] ^ card & ones
    fours = zone[2] ^ card & ones & twos
    return ones, twos, fours, zone[3] ^ card & ones & twos & fours


@rule
def _add_digits(one: Vector, other: Vector, carry: Vector) -> tuple[Vector, Vector]:
    return one ^ other ^ carry, one & other | (one ^ other) & carry


@rule
def together(one: Counts, other: Counts) -> tuple[Counts, Vector]:
    """The sum, and the cards of which there are now too many to count."""
    twos, carry = _add_digits(one[1], other[1], one[0] & other[0])
    fours, carry = _add_digits(one[2], other[2], carry)
    eights, carry = _add_digits(one[3], other[3], carry)
    return (one[0] ^ other[0], twos, fours, eights), carry
