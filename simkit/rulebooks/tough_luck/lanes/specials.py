"""What Reverse, Skip and Trade do to the other chairs."""

from typing import Any

from simkit.engine.lane_kit import Mask, Vector, load, only, store, where
from simkit.kit import either, rule

from ..options import MOST_DOWN
from .board import (
    FACE_DOWN,
    HAND,
    HAND_SIZE,
    PILE_SIZE,
    REVERSED,
    SEAT,
    SKIPS,
    TABLE_SIZE,
    first_row,
    round_the_table,
)
from .counts import PLANES


@rule
def exchange(board: Any, one: int, other: int, mask: Mask) -> None:
    here, there = load(board, one), load(board, other)
    store(board, one, where(mask, there, here))
    store(board, other, where(mask, here, there))


@rule
def wait_after_reverse(players: int, chair: int) -> int:
    """Steps to the end of the lap, and on to the new chair of the mover's other neighbour."""
    onward = either(chair < 2, 1 - chair, players + 1 - chair)
    return either(players == 2, 1, players - 1 - chair + onward)  # of two players, the mover goes again


@rule
def reseat(board: Any, players: int, has_targets: bool, face_down: int) -> None:
    """Where play has reversed, mirror the table about the first chair."""
    reverses = load(board, REVERSED) > 0
    store(board, REVERSED, only(reverses, 0))
    for distance in range(1, players + 1 >> 1):
        ahead, behind = first_row(distance), first_row(players - distance)
        if has_targets:
            for row in range(HAND):
                exchange(board, ahead + row, behind + row, reverses)
        for row in range(HAND, FACE_DOWN):
            exchange(board, ahead + row, behind + row, reverses)
        for k in range(MOST_DOWN):
            if k == face_down:
                break
            exchange(board, ahead + FACE_DOWN + k, behind + FACE_DOWN + k, reverses)


@rule
def lose_turns(board: Any, mine: int, due: Mask) -> Mask:
    """The lanes in which the player who is due does move."""
    skips = load(board, mine + SKIPS)
    skipped = due & (skips > 0)
    store(board, mine + SKIPS, skips - only(skipped, 1))
    return due & ~skipped


@rule
def keep_sizes(board: Any, mine: int, copies: Vector, no_hand: Mask, fails: Mask, pile_goes: Mask) -> None:
    pile = load(board, PILE_SIZE) + copies
    store(board, PILE_SIZE, only(~pile_goes, pile))
    store(board, mine + TABLE_SIZE, load(board, mine + TABLE_SIZE) - only(no_hand, copies))
    store(board, mine + HAND_SIZE, load(board, mine + HAND_SIZE) - only(~no_hand, copies) + only(fails, pile))


@rule
def aim(board: Any, players: int, chair: int, skips: Mask, trades: Mask) -> tuple[Mask, Vector]:
    """Play them at `basic`'s targets. Returns where a trade wins the round, and the seat that wins."""
    mine = first_row(chair)
    best = only(skips | trades, 0x7FFF)  # cards, and then distance, as one number to minimise
    for distance in range(1, players):
        theirs = first_row(round_the_table(chair + distance, players))
        cards = load(board, theirs + HAND_SIZE) + only(skips, load(board, theirs + TABLE_SIZE))
        rank = cards << 4 | distance
        best = where(rank < best, rank, best)

    target_wins, target = trades & ~trades, load(board, mine + SEAT)
    for distance in range(1, players):
        theirs, chosen = first_row(round_the_table(chair + distance, players)), best & 15 == distance
        store(board, theirs + SKIPS, load(board, theirs + SKIPS) + only(chosen & skips, 1))
        for row in range(HAND_SIZE, HAND + PLANES):
            exchange(board, mine + row, theirs + row, chosen & trades)
        emptied = chosen & trades & has_no_cards(board, theirs)
        target_wins, target = target_wins | emptied, where(emptied, load(board, theirs + SEAT), target)
    mover_wins = trades & has_no_cards(board, mine)
    return mover_wins | target_wins, where(mover_wins, load(board, mine + SEAT), target)


@rule
def has_no_cards(board: Any, rows: int) -> Mask:
    return load(board, rows + HAND_SIZE) + load(board, rows + TABLE_SIZE) == 0
