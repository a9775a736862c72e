"""What a game's state is made of. Records are annotated classes, so that mypy checks their fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args

from simkit.contract.complaints import WrongDeclaration
from simkit.contract.limits import MAX_LEGAL_MOVES, MAX_NESTED_EFFECTS
from simkit.contract.names import Names

T = TypeVar("T")
Audience = Literal["all", "owner", "others", "side", "nobody"]
Meaning = Literal["seat", "card"] | Names | None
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

    seen_by: Audience | int = "all"
    length: int | None = None
    holds: int | None = None
    memo: bool = False
    description: str | None = None
    averaged: bool = True
    labels: tuple[str, ...] = ()
    means: Meaning = None
    remembered: bool = False
    faces: int = 6
    purpose: Literal["side", "role", "chosen"] | None = None  # which is also the name that it must have
    acquainted: tuple[int, ...] = ()
    dealt: bool = True

    def __post_init__(self) -> None:
        if self.seen_by not in get_args(Audience) and type(self.seen_by) is not int:
            raise WrongDeclaration(
                f"`seen_by` must be one of {', '.join(get_args(Audience))}, or one of the game's sides, "
                f"not {self.seen_by!r}"
            )
        if not (isinstance(self.means, Names) or self.means in ("seat", "card", None)):
            raise WrongDeclaration(f'`means` must be "seat", "card" or a `Names`, not {self.means!r}')
        if self.remembered and self.seen_by == "all":
            raise WrongDeclaration(
                "everyone sees this field, so it needs no `remembered`; give it a `seen_by`"
            )


def field(
    *,
    seen_by: Audience | int = "all",
    length: int | None = None,
    holds: int | None = None,
    memo: bool = False,
    means: Meaning = None,
    remembered: bool = False,
    faces: int = 6,
) -> Any:
    """Say more about a field of the state than its type does.

    Args:
        seen_by: "all", "nobody" or one of the game's sides. For a `PerSeat` field, also its "owner", the
            "others" or the owner's "side".
        length: How long an `Array` is.
        holds: The most cards in a `Pile`; by default the largest deck.
        memo: The zone or pile lists cards that lie elsewhere, such as those that a player remembers.
        means: That its numbers stand for a "seat", a "card", or one of some `Names`.
        remembered: For a hidden `Zone` or `PerSeat[int]`: keep track of what each seat has seen of it.
        faces: Of each of the `Dice`.
    """
    return Declared(seen_by, length, holds, memo, means=means, remembered=remembered, faces=faces)


def column(description: str, *, averaged: bool = True, means: Meaning = None) -> Any:
    """Store an `int` with every game, or a `PerSeat[int]` with every seat.

    Reports call it by its `description`, and give its mean if it is `averaged`. If it `means` a "seat", a
    "card" or one of some `Names`, they give how often it is each instead.
    """
    return Declared(description=description, averaged=averaged and means is None, means=means)


def sides(names: Names, *, seen_by: Audience = "all", acquainted: Sequence[int] = ()) -> Any:
    """Declare `side: PerSeat[int]`. A side wins or loses together.

    Args:
        names: The sides. Seats take them in turn round the table, unless `setup` says otherwise.
        seen_by: "owner" for secret sides.
        acquainted: Secret sides whose members know each other.
    """
    return _of_each_seat("side", names, seen_by, description="Side", acquainted=tuple(acquainted))


def roles(names: Names, *, noun: str = "role", seen_by: Audience = "all", dealt: bool = True) -> Any:
    """Declare `role: PerSeat[int]`: each seat's role, faction or deck.

    Args:
        names: The roles.
        noun: What reports call one, such as "hero".
        seen_by: "owner" for secret roles.
        dealt: Before `setup`, each seat is dealt one, or gets the one that the scenario's `roles` names.
            Turn it off if the game's own rules hand them out.
    """
    return _of_each_seat("role", names, seen_by, description=noun, dealt=dealt)


def _of_each_seat(purpose: Any, names: Names, seen_by: Audience, **facts: Any) -> Declared:
    if not isinstance(names, Names):
        raise WrongDeclaration(f'`{purpose}s` takes `Names`, as in kit.{purpose}s(kit.Names("red", "blue"))')
    if seen_by not in ("all", "owner"):
        raise WrongDeclaration(f'a {purpose} is seen by "all", or by its "owner" alone')
    secret = seen_by != "all"
    return Declared(seen_by, averaged=False, means=names, remembered=secret, purpose=purpose, **facts)


def sealed() -> Any:
    """Declare `chosen: PerSeat[int]`, for moves that all seats make at once. See `all_have_chosen`."""
    return Declared("owner", purpose="chosen")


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


class Dice:
    """Dice that have been rolled: `size` of them, `showing[face]` with each face from 1 up."""

    size: int
    showing: Array[int]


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
    _have_chosen: int  # a bit for each seat that has made its sealed move, while others have yet to
    _players: int  # how many entries of each `PerSeat` field are in use
    scratch: Zone  # for pooling cards within one rule, which leaves it empty again


class EffectState(State):
    """The `State` of a game with `verbs`. While it is `choosing`, `seat` must pick one of several effects."""

    choosing: bool
    _step: int  # the next to be carried out
    _steps_taken: int
    _interrupted: int  # how many effects wait for another to end
    _resume_at: Array[int] = field(length=MAX_NESTED_EFFECTS)


class Rules:
    """The settings that a game is played under. They never change during a run."""

    players: int
    seconds_per_turn: float
    max_turns: int
    copies: PerCard[int]
    deck: Pile  # every card in play, in order of kind
    _roles: PerSeat[int]  # those that the scenario names, or -1 where they are dealt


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
    _restricted: bool  # by `ban` or `without`, so that it looks for its next best move
    _turn: int  # of its last decision, for a player that must notice that it is going round in circles
    _decisions: int  # in that turn
