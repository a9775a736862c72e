"""What each seat knows of a `remembered` zone.

A seat knows of a card from when it is shown it, or sees it go in, until it may have left unseen. So when a
zone loses a card out of a seat's sight, the seat is sure of one copy fewer of every kind.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from simkit.compiler.primitives.fields import shown_masks
from simkit.compiler.primitives.integers import is_below, require
from simkit.compiler.rule import compiled_as, rule
from simkit.contract.limits import MAX_SEATS
from simkit.contract.views import RecordView
from simkit.errors import RuleError

EVERYONE = -1
_NOT_REMEMBERED = "only a hidden `Zone` with `remembered=True` in its `field(...)` can be shown"


def is_remembered(place: Any) -> bool:
    """Of a place, or of its type while compiling."""
    return (
        hasattr(type(place), "known")
        if isinstance(place, RecordView)
        else "known" in getattr(place, "fields", ())
    )


def if_remembered(body: Callable[..., Any]) -> Callable[..., Any]:
    """For a step that any other place skips."""

    def skip(place: Any, *_: Any) -> None:
        pass

    @compiled_as(lambda place, *_: body if is_remembered(place) else skip)
    def step(place: Any, *arguments: Any) -> None:
        (body if is_remembered(place) else skip)(place, *arguments)

    return step


def _needs_remembering(body: Any) -> Any:
    @compiled_as(lambda zone, *_, **__: body if is_remembered(zone) else None)
    @wraps(body)
    def checked(zone: Any, *arguments: Any, **named: Any) -> Any:
        if not is_remembered(zone):
            raise RuleError(_NOT_REMEMBERED)
        return body(zone, *arguments, **named)

    return checked


@rule
def _as_mask(seat: int) -> int:
    require(EVERYONE <= seat < MAX_SEATS, "there is no such seat")
    return EVERYONE if seat == EVERYONE else 1 << seat


@if_remembered
def learn_all(zone: Any, seats: int) -> None:
    kinds = len(zone.count)
    for seat in range(len(zone.known) // kinds):
        if seats >> seat & 1:
            for card in range(kinds):
                zone.known[seat * kinds + card] = zone.count[card]


@if_remembered
def note_left(zone: Any, card: int, copies: int, witnesses: int) -> None:
    kinds = len(zone.count)
    for seat in range(len(zone.known) // kinds):
        if witnesses >> seat & 1:
            zone.known[seat * kinds + card] = max(zone.known[seat * kinds + card] - copies, 0)
        else:
            for entry in range(seat * kinds, seat * kinds + kinds):
                zone.known[entry] = max(zone.known[entry] - copies, 0)


@if_remembered
def note_came(zone: Any, card: int, copies: int, witnesses: int) -> None:
    kinds = len(zone.count)
    for seat in range(len(zone.known) // kinds):
        zone.known[seat * kinds + card] += copies * (witnesses >> seat & 1)
    if copies and witnesses == EVERYONE:
        zone.lacks[card] = 0
    elif copies:
        for kind in range(kinds):
            zone.lacks[kind] = 0


@_needs_remembering
def show_cards(zone: Any, seat: int) -> None:
    """Show all of a remembered `zone` to `seat`, or to EVERYONE."""
    learn_all(zone, _as_mask(seat))


@_needs_remembering
def show_card(zone: Any, card: int, seat: int) -> None:
    """Show one `card` of a remembered `zone` to `seat`, or to EVERYONE."""
    kinds = len(zone.count)
    require(
        is_below(card, kinds) and zone.count[card] > 0, "a card was shown from a zone that does not hold it"
    )
    for viewer in range(len(zone.known) // kinds):
        if _as_mask(seat) >> viewer & 1:
            zone.known[viewer * kinds + card] = max(zone.known[viewer * kinds + card], 1)


@_needs_remembering
def show_none_of(zone: Any, first: int, last: int) -> None:
    """Let everyone know that a remembered `zone` holds no card from kind `first` to `last`."""
    require(0 <= first <= last < len(zone.count), "there is no such card")
    for card in range(first, last + 1):
        require(zone.count[card] == 0, "a zone was said to lack a card that it holds")
        zone.lacks[card] = 1


@_needs_remembering
def known_copies(zone: Any, card: int, seat: int) -> int:
    """The copies of `card` that `seat` knows to be in a remembered `zone`. A strategy may ask for its own."""
    kinds = len(zone.count)
    require(
        is_below(card, kinds) and is_below(seat, len(zone.known) // kinds), "there is no such card or seat"
    )
    return (zone.count[card] if zone.viewers >> seat & 1 else zone.known[seat * kinds + card]) + 0


@rule
def show_entry(row: Any, owner: int, seat: int) -> None:
    """Show `seat`, or EVERYONE, the entry of `owner` in `row`: a secret side or role, or a remembered field.

    It stays shown until the entry is set again.
    """
    require(is_below(owner, len(row)), "there is no such seat")
    shown_masks(row)[owner] |= _as_mask(seat)


@rule
def was_shown(row: Any, owner: int, seat: int) -> bool:
    """Whether the entry of `owner` in `row` has been shown to `seat`. A strategy may ask for its own."""
    require(is_below(owner, len(row)), "there is no such seat")
    return bool(shown_masks(row)[owner] >> seat & 1)
