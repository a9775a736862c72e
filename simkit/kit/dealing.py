"""Dealing many cards at once.

A zone is dealt from its running totals, which stay in registers: drawing the card at a place takes one from
every total above that place. One random word gives several places.
"""

from collections.abc import Callable
from typing import Any

from simkit.compiler.primitives.hints import rarely
from simkit.compiler.primitives.integers import high_product, lowest_bit, require, wrapping_multiply
from simkit.compiler.primitives.memory import copy_record, is_same_record, local_like
from simkit.compiler.primitives.rows import (
    accumulate,
    add_each,
    drop_above,
    positive_entries,
    separate,
    subtract_each,
)
from simkit.compiler.rule import rule
from simkit.contract.state import KINDS_IN_MASK, Pile, Stream, Zone
from simkit.kit.randomness import rough_word
from simkit.kit.zones import ZONE_IS_EMPTY, Place, add, draw_random, for_either, move_all

# Four places among 1,024 cards use 40 of a word's 64 bits, so their chance is right to one part in 2**24.
_PLACES_A_WORD, _MOST_CARDS = 4, 1024


def for_each_draw(take: Callable[..., Any]) -> Callable[..., Any]:
    """Makes draw(cards, size, stream, records, held), which does `held = take(place, records, held)` for
    random places below `size`, `size - 1` and so on. The two are apart because records cannot be returned.
    """

    @rule
    def draw(cards: int, size: int, stream: Stream, records: Any, held: Any) -> Any:
        left, local = size - cards, local_like(stream)
        copy_record(stream, local)
        while left + _PLACES_A_WORD <= size <= _MOST_CARDS:
            word = rough_word(local)
            for _ in range(_PLACES_A_WORD):
                held = take(high_product(word, size), records, held)
                word, size = wrapping_multiply(word, size), size - 1
        while size > left:
            held = take(high_product(rough_word(local), size), records, held)
            size -= 1
        copy_record(local, stream)
        return held

    return draw


@for_each_draw
@rule
def _draw_from_totals(place: int, totals: Zone, _: None) -> None:
    drop_above(totals.count, place)


@for_each_draw
@rule
def _draw_onto_pile(place: int, records: tuple[Zone, Pile], _: None) -> None:
    totals, pile = records
    add(pile, lowest_bit(drop_above(totals.count, place)))


@rule
def _keep_the_rest(source: Zone, totals: Zone, cards: int) -> None:
    separate(source.count, totals.count)
    source.size, source.kinds = source.size - cards, positive_entries(source.count)


def _zone_takes(zone: Zone, source: Zone, cards: int, stream: Stream) -> None:
    if rarely(is_same_record(zone, source)):
        return
    if cards == source.size:
        move_all(source, zone)
        return
    totals = local_like(source)
    accumulate(totals.count, source.count)
    _draw_from_totals(cards, source.size, stream, totals, None)
    add_each(zone.count, source.count)
    _keep_the_rest(source, totals, cards)
    subtract_each(zone.count, source.count)
    zone.size, zone.kinds = zone.size + cards, positive_entries(zone.count)


def _pile_takes(pile: Pile, source: Zone, cards: int, stream: Stream) -> None:
    totals = local_like(source)
    accumulate(totals.count, source.count)
    _draw_onto_pile(cards, source.size, stream, (totals, pile), None)
    _keep_the_rest(source, totals, cards)


_take_from_zone = for_either(_zone_takes, _pile_takes)


@rule
def _deal_one_by_one(source: Place, destination: Place, cards: int, stream: Stream) -> None:
    for _ in range(cards):
        add(destination, draw_random(source, stream))


def _deal_from_zone(zone: Zone, destination: Place, cards: int, stream: Stream) -> None:
    if len(zone.count) > KINDS_IN_MASK:
        _deal_one_by_one(zone, destination, cards, stream)
        return
    require(cards <= zone.size, ZONE_IS_EMPTY)
    require(zone.size < 1 << 15, "a zone overflowed: it holds at most 32,767 cards")
    _take_from_zone(destination, zone, max(cards, 0), stream)


_deal = for_either(_deal_from_zone, _deal_one_by_one)


@rule
def deal(source: Place, destination: Place, cards: int, stream: Stream) -> None:
    """Move as many `cards` from `source` to `destination`. `stream` picks them, so no shuffle is needed."""
    _deal(source, destination, cards, stream)
