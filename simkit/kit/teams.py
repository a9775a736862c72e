"""Sides and roles: dealing them, and winning together."""

from collections.abc import Callable, Container
from typing import Any

from simkit.compiler.primitives.integers import count_bits, highest_bit, lowest_bit
from simkit.compiler.rule import compiled_as, rule
from simkit.contract.state import Rules, State, Stream
from simkit.kit.randomness import random_below


@rule
def members_of(state: Any, side: int) -> int:
    """A bit for each seat."""
    members = 0
    for seat in range(state._players):
        members |= int(state.side[seat] == side) << seat
    return members


@rule
def side_wins(state: State, side: int) -> None:
    """End the game in `state`, won by every member of `side`, in or out. Call it for several to tie."""
    state.winners |= members_of(state, side)
    state.over = True


@rule
def everyone_wins(state: State) -> None:
    """End the game in `state` as a win for the whole table."""
    state.winners = (1 << state._players) - 1
    state.over = True


@rule
def left_on_side(state: Any, side: int) -> int:
    """How many members of `side` are still in, in `state`."""
    left = 0
    for seat in range(state._players):
        left += state.side[seat] == side and not state.out[seat]
    return left


@rule
def bring_in_winners_sides(state: Any) -> int:
    """Whoever wins takes their side with them. Returns how many sides won."""
    sides, uncounted = 0, state.winners & (1 << state._players) - 1
    while uncounted:
        members = members_of(state, state.side[lowest_bit(uncounted)])
        state.winners |= members
        sides, uncounted = sides + 1, uncounted & ~members
    return sides


@rule
def shuffle_sides(state: Any, stream: Stream) -> None:
    """Give out the sides in `state` afresh, at random from `stream`: as many of each as there are now."""
    shuffle_among(state.side, state.side, (1 << state._players) - 1, stream)


def _shuffle_roles_alone(state: Any, stream: Stream) -> None:
    shuffle_among(state.role, state.role, (1 << state._players) - 1, stream)


def _shuffle_roles_with_sides(state: Any, stream: Stream) -> None:
    shuffle_among(state.side, state.role, (1 << state._players) - 1, stream)


def _role_shuffler(fields: Container[str]) -> Callable[[Any, Stream], None]:
    return _shuffle_roles_with_sides if "side" in fields else _shuffle_roles_alone


@compiled_as(lambda state, stream: _role_shuffler(state.fields))
def shuffle_roles(state: Any, stream: Stream) -> None:
    """The same for the roles in `state`, from `stream`. Where there are sides, each role keeps its side."""
    _role_shuffler(state.records.dtype.names)(state, stream)


@rule
def shuffle_among(row: Any, twin: Any, seats: int, stream: Stream) -> None:
    """Both rows alike, among the seats with a bit. Sorting first leaves no trace of the old order."""
    for shuffling in range(2):
        rest = seats
        while rest:
            seat = other = lowest_bit(rest)
            if shuffling:
                other = nth_bit(rest, random_below(stream, count_bits(rest)))
            else:
                for later in range(seat, highest_bit(rest) + 1):
                    if rest >> later & 1 and (row[later], twin[later]) < (row[other], twin[other]):
                        other = later
            row[seat], row[other], twin[seat], twin[other] = row[other], row[seat], twin[other], twin[seat]
            rest &= rest - 1


@rule
def nth_bit(mask: int, n: int) -> int:
    for _ in range(n):
        mask &= mask - 1
    return lowest_bit(mask)


@rule
def deal_roles(state: Any, roles: int, seats: int, stream: Stream) -> None:
    """To the seats with a bit, from what the other seats leave of as few full sets as go round."""
    copies, dealt = -(-state._players // roles), ~seats
    while seats:
        seat, role, taken = lowest_bit(seats), random_below(stream, roles), 0
        for other in range(state._players):
            taken += (dealt >> other & 1) * (state.role[other] == role)
        if random_below(stream, copies) >= taken:
            state.role[seat] = role
            seats, dealt = seats & seats - 1, dealt | 1 << seat


@rule
def seat_roles(state: Any, rules: Rules, roles: int, game: int, rotate: bool) -> None:
    """Rotated roles move once the strategies have been round, so that every pairing comes up."""
    if rules._roles[0] < 0:
        deal_roles(state, roles, (1 << rules.players) - 1, state.deal)
        return
    for seat in range(rules.players):
        state.role[seat] = rules._roles[(seat - rotate * (game // rules.players)) % rules.players]
