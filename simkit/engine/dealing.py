"""Dealing many cards at once. It is over a quarter of a short game's work."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.engine.hints import rarely
from simkit.engine.memory import is_same_record
from simkit.engine.primitives import (
    WORD,
    emit_mix,
    emit_spread,
    is_below,
    mix,
    primitive,
    require,
    wrapping_add,
    wrapping_multiply,
)
from simkit.engine.randomness import STRIDE, skip_words, word_below
from simkit.engine.records import Pile, Stream, Zone
from simkit.engine.rule import large_rule, rule
from simkit.engine.zones import PILE_IS_EMPTY, PILE_OVERFLOWED, Place, add, draw_random, for_either, kind_bit

MOST_PLACES, _AT_ONCE = 1024, 4


def random_places(position: int, cards: int, draws: int) -> Any:
    """What a stream at this position would pick in MOST_PLACES or fewer draws from a shrinking pile.

    In kernels they lie on the caller's stack, so it may pass them on but not return them.
    """
    words = (mix(wrapping_add(position, drawn * STRIDE)) for drawn in range(draws))
    return [word_below(word, cards - drawn) for drawn, word in enumerate(words)]


def _lower_random_places(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    position, cards, draws = values
    words = ir.VectorType(WORD, _AT_ONCE)
    places = cgutils.alloca_once(builder, words, MOST_PLACES // _AT_ONCE)
    steps = words([WORD(wrapping_multiply(k, STRIDE)) for k in range(_AT_ONCE)])
    positions = cgutils.alloca_once_value(builder, builder.add(emit_spread(builder, position, words), steps))
    counts = builder.sub(emit_spread(builder, cards, words), words([WORD(k) for k in range(_AT_ONCE)]))
    left = cgutils.alloca_once_value(builder, counts)
    with cgutils.for_range_slice(builder, WORD(0), draws, WORD(_AT_ONCE)) as (_, block):
        here, limits = builder.load(positions), builder.load(left)
        fractions = builder.lshr(emit_mix(builder, here), words(32))
        scaled = builder.mul(fractions, builder.and_(limits, words(0xFFFF_FFFF)))
        builder.store(builder.lshr(scaled, words(32)), builder.gep(places, [block]))
        builder.store(builder.add(here, words(wrapping_multiply(_AT_ONCE, STRIDE))), positions)
        builder.store(builder.sub(limits, words(_AT_ONCE)), left)
    return builder.bitcast(places, WORD.as_pointer())


primitive(random_places, lambda position, cards, draws: types.CPointer(types.int64), _lower_random_places)


@large_rule
def _deal_one_by_one(source: Place, destination: Place, cards: int, stream: Stream) -> None:
    for _ in range(cards):
        add(destination, draw_random(source, stream))


def _deal_from_pile(pile: Pile, destination: Place, cards: int, stream: Stream) -> None:
    # It draws just as `draw_random` does, but works out the places beforehand, several at once.
    size = pile.size
    require(cards <= size, PILE_IS_EMPTY)
    if rarely(not is_below(cards - 1, MOST_PLACES)) or rarely(is_same_record(pile, destination)):
        _deal_one_by_one(pile, destination, cards, stream)
        return
    _take_from(destination, pile, random_places(stream.position, size, cards), cards)
    pile.size = size - cards
    skip_words(stream, cards)


@rule
def _take(pile: Pile, place: int, top: int) -> int:
    card = pile.cards[place] + 0
    pile.cards[place] = pile.cards[top]
    return card


def _zone_takes(zone: Zone, pile: Pile, places: Any, cards: int) -> None:
    kinds, top = zone.kinds, pile.size - 1
    for drawn in range(cards):
        card = _take(pile, places[drawn], top - drawn)
        require(is_below(card, len(zone.count)), "there is no such card")
        zone.count[card] += 1
        kinds |= kind_bit(zone, card)
    zone.kinds = kinds
    zone.size += cards


def _pile_takes(destination: Pile, pile: Pile, places: Any, cards: int) -> None:
    start, top = destination.size, pile.size - 1
    require(0 <= start <= len(destination.cards) - cards, PILE_OVERFLOWED)
    for drawn in range(cards):
        destination.cards[start + drawn] = _take(pile, places[drawn], top - drawn)
    destination.size = start + cards


_take_from = for_either(_zone_takes, _pile_takes)
_deal = for_either(_deal_one_by_one, _deal_from_pile)


@rule
def deal(source: Place, destination: Place, cards: int, stream: Stream) -> None:
    """Move this many cards, chosen at random, so that the source needs no shuffling first."""
    _deal(source, destination, cards, stream)
