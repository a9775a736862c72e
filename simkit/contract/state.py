"""What a game's state is made of. Records are annotated classes, so that mypy checks their fields."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args

from simkit.contract.limits import MAX_LEGAL_MOVES

T = TypeVar("T")
Audience = Literal["all", "owner", "others", "nobody"]
KINDS_IN_MASK = 62


class _Row(Generic[T]):
    """How a fixed-length array looks to a type checker."""

    def __getitem__(self, index: int) -> T:
        raise NotImplementedError

    def __setitem__(self, index: int, value: T) -> None:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError


class PerSeat(_Row[T]):
    """One for each seat that is playing."""


class PerCard(_Row[T]):
    """One for each kind of card."""


class PerMove(_Row[T]):
    """One for each kind of move."""


class Array(_Row[T]):
    """As many as `field(length=...)` says."""


@dataclass(frozen=True)
class Declared:
    """What a declaration says about a field beyond its type."""

    seen_by: Audience = "all"
    length: int | None = None
    holds: int | None = None
    memo: bool = False
    description: str | None = None
    averaged: bool = True
    labels: tuple[str, ...] = ()


def field(
    *, seen_by: Audience = "all", length: int | None = None, holds: int | None = None, memo: bool = False
) -> Any:
    """Say more about a field of the state than its type does.

    Args:
        seen_by: "all" or "nobody"; for a `PerSeat` field, also its "owner" or the "others".
        length: How long an `Array` is.
        holds: The most cards in a `Pile`; by default the largest deck.
        memo: The zone or pile lists cards that lie elsewhere, such as those that a player remembers.
    """
    if seen_by not in get_args(Audience):
        raise TypeError(f"`seen_by` must be one of {', '.join(get_args(Audience))}, not {seen_by!r}")
    return Declared(seen_by=seen_by, length=length, holds=holds, memo=memo)


def column(description: str, *, averaged: bool = True) -> Any:
    """Store an `int` with every game, or a `PerSeat[int]` with every seat.

    Reports call it by its `description`, and give its mean if it is `averaged`.
    """
    return Declared(description=description, averaged=averaged)


def tally(description: str, labels: list[str] | tuple[str, ...]) -> Any:
    """Count events in an `Array[int]`, an entry for each of `labels`. Reports call it by `description`."""
    return Declared(length=len(labels), description=description, labels=tuple(labels))


class Stream:
    """A source of random numbers."""

    position: int  # of the next word
    next_word: int  # worked out early, so that a branch on it need not wait


class Zone:
    """Cards in no order: `size` of them, `count[card]` of each kind. Change it only through the kit."""

    kinds: int  # bit k is set while it holds kind k, in games of at most KINDS_IN_MASK kinds
    size: int
    count: PerCard[int]


class Pile:
    """Cards in order, from `cards[0]` at the bottom to `cards[size - 1]` on top."""

    size: int
    cards: Array[int]


class Moves:
    """The legal moves: `move[0]` to `move[size - 1]`."""

    size: int
    move: Array[int] = field(length=MAX_LEGAL_MOVES)


class State:
    """Everything about a game in progress. Each game adds its own fields; all start at zero."""

    seat: int  # who decides next
    turn_seat: int  # whose turn it is
    turns: int
    rounds: int
    turns_before_round: int
    over: bool
    winners: int  # one bit for each seat
    score: PerSeat[int]
    out: PerSeat[int]  # the turn in which the seat went out, or 0
    deal: Stream = field(seen_by="nobody")
    chance: Stream = field(seen_by="nobody")
    _players: int  # how many entries of each `PerSeat` field are in use
    scratch: Zone  # for pooling cards within one rule, which leaves it empty again


class Rules:
    """The settings that a game is played under. They never change during a run."""

    players: int
    seconds_per_turn: float
    max_turns: int
    copies: PerCard[int]
    deck: Pile  # every card in play, in order of kind


class Player:
    """One seat's strategy: its own random numbers, and a field for each of its parameters."""

    random: Stream
    strategy: int
    lineup_index: int  # where the scenario listed it, whichever seat it has in this game
    lists_moves: bool
    mistakes: float
    avoiding: bool
    avoided_card: int
    avoids: PerMove[bool]
