"""The kit's ways to move cards, as games get them: each also keeps up what seats know of a remembered zone.

For any other place they compile to the plain function alone.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from simkit.compiler.rule import F, compiled_as, rule
from simkit.contract.state import Rules, Stream
from simkit.kit import dealing, zones
from simkit.kit.memory import if_remembered, is_remembered, learn_all, note_came, note_left

_NOBODY = 0


def _watching(plain: F) -> Callable[[Callable[..., Any]], F]:
    def decorate(watched: Callable[..., Any]) -> Any:
        def choose(*types: Any, **named: Any) -> Any:
            if any(map(is_remembered, (*types, *named.values()))):
                return watched
            return plain.choose_body(*types) if hasattr(plain, "choose_body") else plain

        @compiled_as(choose)
        @wraps(plain, updated=())
        def either(*arguments: Any, **named: Any) -> Any:
            remembers = any(map(is_remembered, (*arguments, *named.values())))
            return (watched if remembers else plain)(*arguments, **named)

        return either

    return decorate


@_watching(zones.add)
def add(place: Any, card: int) -> None:
    zones.add(place, card)
    note_came(place, card, 1, _NOBODY)


@_watching(zones.add_copies)
def add_copies(zone: Any, card: int, copies: int) -> None:
    zones.add_copies(zone, card, copies)
    note_came(zone, card, copies, _NOBODY)


@_watching(zones.remove)
def remove(place: Any, card: int) -> None:
    zones.remove(place, card)
    note_left(place, card, 1, _NOBODY)


@_watching(zones.remove_copies)
def remove_copies(zone: Any, card: int, copies: int) -> None:
    zones.remove_copies(zone, card, copies)
    note_left(zone, card, copies, _NOBODY)


@_watching(zones.draw_random)
def draw_random(place: Any, stream: Stream) -> int:
    note_left(place, 0, 1, _NOBODY)
    return zones.draw_random(place, stream)


@_watching(zones.fill)
def fill(place: Any, rules: Rules) -> None:
    zones.fill(place, rules)
    note_came(place, 0, 1, _NOBODY)


@_watching(zones.copy_cards)
def copy_cards(source: Any, destination: Any) -> None:
    zones.copy_cards(source, destination)
    note_came(destination, 0, source.size, _NOBODY)


@_watching(zones.clear)
def clear(place: Any) -> None:
    note_left(place, 0, place.size, _NOBODY)
    zones.clear(place)


@_watching(zones.draw_or_reshuffle)
def draw_or_reshuffle(deck: Any, discards: Any, stream: Stream) -> int:
    note_left(discards, 0, discards.size * (deck.size == 0), _NOBODY)
    return zones.draw_or_reshuffle(deck, discards, stream)


@_watching(zones.move_card)
def move_card(source: Any, destination: Any, card: int) -> None:
    zones.move_card(source, destination, card)
    note_left(source, card, 1, source.viewers | destination.viewers)
    note_came(destination, card, 1, source.viewers | destination.viewers)


@_watching(dealing.deal)
def deal(source: Any, destination: Any, cards: int, stream: Stream) -> None:
    for _ in range(cards):
        card = zones.draw_random(source, stream)
        zones.add(destination, card)
        note_left(source, card, 1, source.viewers | destination.viewers)
        note_came(destination, card, 1, source.viewers | destination.viewers)


@if_remembered
def _carry_memory(source: Any, destination: Any, witnesses: int) -> None:
    """Those who did not see the cards move still know the ones that they knew."""
    kinds = len(source.count)
    for entry in range(len(source.known)):
        if source.known[entry]:
            note_came(destination, entry % kinds, source.known[entry] + 0, 1 << entry // kinds & ~witnesses)
            source.known[entry] = 0


@if_remembered
def _note_all_came(destination: Any, source: Any, witnesses: int) -> None:
    for card in range(len(destination.count)):
        copies = zones.count(source, card)
        if copies:
            note_came(destination, card, copies, witnesses)


@_watching(zones.move_all)
def move_all(source: Any, destination: Any) -> None:
    _note_all_came(destination, source, source.viewers | destination.viewers)
    _carry_memory(source, destination, source.viewers | destination.viewers)
    zones.move_all(source, destination)


@_watching(zones.swap)
def swap(one: Any, other: Any) -> None:
    _have_a_last_look(one)
    _have_a_last_look(other)
    _exchange(one, other)


@if_remembered
def _have_a_last_look(zone: Any) -> None:
    learn_all(zone, zone.viewers)


@rule
def _exchange(one: Any, other: Any) -> None:
    zones.swap(one, other)
    _exchange_memory(one, other)


def _swap_memory(one: Any, other: Any) -> None:
    for entry in range(len(one.known)):
        one.known[entry], other.known[entry] = other.known[entry], one.known[entry]
    for card in range(len(one.lacks)):
        one.lacks[card], other.lacks[card] = other.lacks[card], one.lacks[card]


def _forget_both(one: Any, other: Any) -> None:
    """Each keeps only what was seen of its new cards where they lay before."""
    _start_afresh(one, other)
    _start_afresh(other, one)


@if_remembered
def _start_afresh(zone: Any, origin: Any) -> None:
    note_left(zone, 0, origin.size, _NOBODY)
    note_came(zone, 0, 1, _NOBODY)
    learn_all(zone, origin.viewers)


def _memory_exchange(one: Any, other: Any) -> Callable[..., None]:
    return _swap_memory if is_remembered(one) and is_remembered(other) else _forget_both


@compiled_as(_memory_exchange)
def _exchange_memory(one: Any, other: Any) -> None:
    _memory_exchange(one, other)(one, other)


@rule
def pass_round(hands: Any, rules: Rules, steps: int) -> None:
    """Pass each seat's zone in `hands` this many `steps` up the table of `rules`, or down if negative.

    That is one pass of a draft. If the zones are remembered, each seat knows what it passed on.
    """
    for seat in range(rules.players):
        _have_a_last_look(hands[seat])
    for _ in range(steps % rules.players):
        for seat in range(rules.players - 1, 0, -1):
            _exchange(hands[seat], hands[seat - 1])
