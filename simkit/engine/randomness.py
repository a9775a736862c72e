"""Random streams. Each depends on the seed, the game's number and its own purpose alone."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.engine.plain import view
from simkit.engine.primitives import (
    WORD,
    emit_mix,
    emit_spread,
    is_below,
    mix,
    primitive,
    require,
    top_bits,
    wrapping_add,
    wrapping_multiply,
)
from simkit.engine.records import STREAM, Stream
from simkit.engine.rule import rule

STRIDE = -0x61C8864680B583EB  # 2**64 over the golden ratio: SplitMix64's step

MOST_PLACES, _AT_ONCE = 1024, 4

DEAL, CHANCE, FIRST_SEAT = range(3)  # purposes; seat k's strategy has FIRST_SEAT + k


@rule
def _finished(mixed: int) -> int:
    """SplitMix64's last step. It is for the low bits, which a draw below a limit does not use."""
    return mixed ^ top_bits(mixed, 33)


@rule
def derived(key: int, number: int) -> int:
    return _finished(mix(wrapping_add(key, wrapping_multiply(number + 1, STRIDE))))


@rule
def stream_start(seed: int, game: int, purpose: int) -> int:
    # The seed is scrambled before the game is added, so that neighbouring seeds share no games.
    return derived(derived(derived(0, seed), game), purpose)


@rule
def move_stream(stream: Stream, position: int) -> None:
    """Its next word is the one after `position`."""
    stream.position = wrapping_add(position, STRIDE)
    stream.next_word = mix(stream.position)


def new_stream(position: int) -> Stream:
    """For uncompiled code."""
    stream: Stream = view(np.zeros(1, STREAM))
    move_stream(stream, position)
    return stream


@rule
def _take_word(stream: Stream) -> int:
    word = stream.next_word
    move_stream(stream, stream.position)
    return word


@rule
def random_word(stream: Stream) -> int:
    return _finished(_take_word(stream))


@rule
def skip_words(stream: Stream, words: int) -> None:
    move_stream(stream, wrapping_add(stream.position, wrapping_multiply(words - 1, STRIDE)))


@rule
def word_below(word: int, limit: int) -> int:
    return top_bits(word, 32) * limit >> 32


def random_places(position: int, cards: int, draws: int) -> Any:
    """What a stream at this position would pick in MOST_PLACES or fewer draws from a shrinking pile."""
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


@rule
def random_below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit - 1`. Each one's chance is right to within 2**-32."""
    require(is_below(limit - 1, (1 << 31) - 1), "`random_below` needs a limit of at least 1, and under 2**31")
    return word_below(_take_word(stream), limit)


@rule
def random_fraction(stream: Stream) -> float:
    """A number from 0 up to, but never, 1."""
    return top_bits(random_word(stream), 53) * 2.0**-53


@rule
def roll(stream: Stream, sides: int) -> int:
    """A die's face, from 1 to `sides`."""
    return 1 + random_below(stream, sides)
