"""Zones (cards in no order) and piles (cards in order). A card is the number of its kind."""
# mypy: disable-error-code=empty-body

from collections.abc import Callable
from functools import update_wrapper
from typing import Any

from simkit.compiler.primitives.hints import rarely
from simkit.compiler.primitives.integers import highest_bit, is_below, lowest_bit, require
from simkit.compiler.primitives.rows import add_each, capacity, limit_each, positive_entries, sum_of
from simkit.compiler.rule import F, compiled_as, rule
from simkit.contract.state import KINDS_IN_MASK, Pile, Rules, Stream, Zone
from simkit.kit.randomness import random_below

NO_CARD = -1
_NEGATIVE_COPIES = "a number of copies cannot be negative"
ZONE_IS_EMPTY = "a card was drawn from an empty zone"
PILE_IS_EMPTY = "a card was drawn from an empty pile"
PILE_OVERFLOWED = "a pile overflowed: it was given more cards than it holds"
Place = Zone | Pile


def for_either(for_zone: Callable[..., Any], for_pile: Callable[..., Any]) -> Callable[..., Any]:
    """One function that does either, according to its first argument."""

    def choose(*types: Any) -> Callable[..., Any] | None:
        fields = getattr(types[0], "fields", ())
        return for_zone if "kinds" in fields else for_pile if "cards" in fields else None

    @compiled_as(choose)
    def either(place: Place, *arguments: Any) -> Any:
        return (for_zone if hasattr(place, "kinds") else for_pile)(place, *arguments)

    return either


def _for_any_place(for_zone: Callable[..., Any], for_pile: Callable[..., Any]) -> Callable[[F], F]:
    """`for_either`, under the name and docstring of an empty function."""
    either: Any = for_either(for_zone, for_pile)
    return lambda declared: update_wrapper(either, declared)  # type: ignore[return-value]


@rule
def kind_bit(zone: Zone, card: int) -> int:
    return 1 << card if len(zone.count) <= KINDS_IN_MASK else 0


@rule
def add_copies(zone: Zone, card: int, copies: int) -> None:
    """Put `copies` of `card` into `zone`."""
    require(is_below(card, len(zone.count)), "there is no such card")
    if rarely(copies <= 0):
        require(copies == 0, _NEGATIVE_COPIES)
        return
    zone.count[card] += copies
    zone.size += copies
    zone.kinds |= kind_bit(zone, card)


@rule
def remove_copies(zone: Zone, card: int, copies: int) -> None:
    """Take `copies` of `card` out of `zone`, which must hold them."""
    require(is_below(card, len(zone.count)), "there is no such card")
    if rarely(copies <= 0):
        require(copies == 0, _NEGATIVE_COPIES)
        return
    left = zone.count[card] - copies
    require(left >= 0, "a card was taken from a zone that does not hold it")
    zone.count[card] = left
    zone.size -= copies
    zone.kinds ^= kind_bit(zone, card) * (left == 0)


def _add_to_zone(zone: Zone, card: int) -> None:
    add_copies(zone, card, 1)


def _add_to_pile(pile: Pile, card: int) -> None:
    size = pile.size
    require(0 <= size < capacity(pile.cards), PILE_OVERFLOWED)
    require(card >= 0, "there is no such card")
    pile.cards[size] = card
    pile.size = size + 1


def _remove_from_zone(zone: Zone, card: int) -> None:
    remove_copies(zone, card, 1)


def _remove_from_pile(pile: Pile, card: int) -> None:
    position = pile.size - 1
    while position >= 0 and pile.cards[position] != card:
        position -= 1
    require(position >= 0, "a card was taken from a pile that does not hold it")
    for above in range(position, pile.size - 1):
        pile.cards[above] = pile.cards[above + 1]
    pile.size -= 1


def _count_along(zone: Zone, position: int) -> int:
    card = 0
    for kind in range(len(zone.count)):
        position -= zone.count[kind]
        card += position >= 0
    return card


@compiled_as(lambda *_: _count_along)
def _card_at(zone: Any, position: int) -> int:
    """With the cards in order of kind. Uncompiled, a loop over a thousand kinds would hold up every check."""
    return int((zone.count.cumsum() <= position).sum())


def _draw_from_zone(zone: Zone, stream: Stream) -> int:
    require(zone.size > 0, ZONE_IS_EMPTY)
    card = _card_at(zone, random_below(stream, zone.size))
    remove_copies(zone, card, 1)
    return card


def _draw_from_pile(pile: Pile, stream: Stream) -> int:
    size = pile.size
    require(size > 0, PILE_IS_EMPTY)
    position = random_below(stream, size)
    card = pile.cards[position]
    pile.cards[position] = pile.cards[size - 1]
    pile.size = size - 1
    return card + 0  # widened, so that callers are compiled for one type of card


def _count_in_zone(zone: Zone, card: int) -> int:
    require(0 <= card < len(zone.count), "there is no such card")
    return zone.count[card] + 0


def _count_in_pile(pile: Pile, card: int) -> int:
    copies = 0
    for position in range(pile.size):
        copies += pile.cards[position] == card
    return copies


def _copy_zone(zone: Zone, destination: Place) -> None:
    _receive_zone(destination, zone)


def _clear_pile(pile: Pile) -> None:
    pile.size = 0


def _clear_zone(zone: Zone) -> None:
    for card in range(len(zone.count)):
        zone.count[card] = 0
    zone.size = zone.kinds = 0


def _copy_pile(pile: Pile, destination: Place) -> None:
    for position in range(pile.size):
        add(destination, pile.cards[position] + 0)


def _zone_receives_zone(zone: Zone, source: Zone) -> None:
    add_each(zone.count, source.count)
    zone.size += source.size
    zone.kinds |= source.kinds


def _pile_receives_zone(pile: Pile, source: Zone) -> None:
    for card in range(len(source.count)):
        for _ in range(source.count[card]):
            add(pile, card)


def _fill_zone(zone: Zone, rules: Rules) -> None:
    add_each(zone.count, rules.copies)
    zone.size = sum_of(zone.count)
    zone.kinds = positive_entries(zone.count) if len(zone.count) <= KINDS_IN_MASK else 0


def _fill_pile(pile: Pile, rules: Rules) -> None:
    start, added = pile.size, rules.deck.size
    require(0 <= start <= capacity(pile.cards) - added, "a pile overflowed: it cannot hold the whole deck")
    for position in range(added):
        pile.cards[start + position] = rules.deck.cards[position]
    pile.size = start + added


_receive_zone = for_either(_zone_receives_zone, _pile_receives_zone)


@_for_any_place(_add_to_zone, _add_to_pile)
def add(place: Place, card: int, /) -> None:
    """Put `card` into `place`; on a pile, on top."""


@_for_any_place(_remove_from_zone, _remove_from_pile)
def remove(place: Place, card: int, /) -> None:
    """Take one copy of `card` out of `place`; from a pile, the one nearest the top."""


@_for_any_place(_draw_from_zone, _draw_from_pile)
def draw_random(place: Place, stream: Stream, /) -> int:
    """Take and return the card of `place` that `stream` picks. A pile's top card fills the gap."""


@_for_any_place(_count_in_zone, _count_in_pile)
def count(place: Place, card: int, /) -> int:
    """The copies of `card` in `place`."""


@_for_any_place(_copy_zone, _copy_pile)
def copy_cards(source: Place, destination: Place, /) -> None:
    """Add the cards of `source` to `destination`, a memo or `scratch`, and leave them where they are too."""


@_for_any_place(_fill_zone, _fill_pile)
def fill(place: Place, rules: Rules, /) -> None:
    """Add the whole deck of `rules` to `place`, unshuffled."""


@_for_any_place(_clear_zone, _clear_pile)
def clear(place: Place, /) -> None:
    """Forget the cards in `place`, as before a new round fills the deck again."""


@rule
def move_all(source: Place, destination: Place) -> None:
    """Move every card from `source` to `destination`. A pile's cards keep their order."""
    copy_cards(source, destination)
    clear(source)


@rule
def move_card(source: Place, destination: Place, card: int) -> None:
    """Move one copy of `card` from `source` to `destination`."""
    remove(source, card)
    add(destination, card)


@rule
def swap(one: Zone, other: Zone) -> None:
    """Exchange the cards of `one` zone for those of the `other`."""
    for card in range(len(one.count)):
        one.count[card], other.count[card] = other.count[card], one.count[card]
    one.size, other.size = other.size, one.size
    one.kinds, other.kinds = other.kinds, one.kinds


@rule
def keep_common(zone: Zone, other: Zone) -> None:
    """Make `zone`, a memo, forget any copies beyond those that the `other` zone has too."""
    limit_each(zone.count, other.count)
    zone.size, zone.kinds = sum_of(zone.count), zone.kinds & other.kinds


@rule
def lowest_from(zone: Zone, first: int) -> int:
    """The first kind in `zone` that is `first` or later, or NO_CARD."""
    if len(zone.count) <= KINDS_IN_MASK:
        if rarely(first >= KINDS_IN_MASK):
            return NO_CARD
        later = zone.kinds & (1 << len(zone.count)) - 1 & -(1 << max(first, 0))
        return lowest_bit(later) if later else NO_CARD
    for card in range(max(first, 0), len(zone.count)):
        if zone.count[card]:
            return card
    return NO_CARD


@rule
def lowest(zone: Zone) -> int:
    """The first kind in `zone`, in the order of the game's cards, or NO_CARD."""
    return lowest_from(zone, 0)


@rule
def highest(zone: Zone) -> int:
    """The last kind in `zone`, or NO_CARD."""
    if len(zone.count) <= KINDS_IN_MASK:
        return highest_bit(zone.kinds)
    card = len(zone.count) - 1
    while card >= 0 and not zone.count[card]:
        card -= 1
    return card


@rule
def top(pile: Pile) -> int:
    """The top card of `pile`, left where it is, or NO_CARD."""
    return pile.cards[pile.size - 1] + 0 if pile.size else NO_CARD


@rule
def draw(pile: Pile) -> int:
    """Take and return the top card of `pile`."""
    require(pile.size > 0, PILE_IS_EMPTY)
    card = pile.cards[pile.size - 1] + 0
    pile.size -= 1
    return card


@rule
def put_under(pile: Pile, card: int) -> None:
    """Put `card` at the bottom of `pile`."""
    add(pile, card)
    for position in range(pile.size - 1, 0, -1):
        pile.cards[position] = pile.cards[position - 1]
    pile.cards[0] = card


@rule
def shuffle(pile: Pile, stream: Stream) -> None:
    """Put `pile` in a random order, drawn from `stream`."""
    for position in range(pile.size - 1, 0, -1):
        other = random_below(stream, position + 1)
        pile.cards[position], pile.cards[other] = pile.cards[other], pile.cards[position]


@rule
def draw_or_reshuffle(deck: Pile, discards: Place, stream: Stream) -> int:
    """Take the top card of `deck`, or NO_CARD if both it and `discards` are empty.

    The discards are first shuffled into an empty deck, by `stream`.
    """
    if deck.size == 0:
        move_all(discards, deck)
        shuffle(deck, stream)
    return draw(deck) if deck.size else NO_CARD
