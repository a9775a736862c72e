"""Random streams. Each depends on the seed, the game's number and its own purpose alone."""

import numpy as np

from simkit.compiler.primitives.integers import (
    is_below,
    mix,
    require,
    top_bits,
    wrapping_add,
    wrapping_multiply,
)
from simkit.compiler.rule import rule
from simkit.contract.layout import STREAM
from simkit.contract.limits import MAX_SEATS
from simkit.contract.state import Stream
from simkit.contract.views import view

EDITION = 2  # raise it whenever the kit would draw other cards or numbers from the same seed
STRIDE = -0x61C8864680B583EB  # 2**64 over the golden ratio: SplitMix64's step

DEAL, CHANCE, FIRST_SEAT = range(3)  # purposes; seat k's strategy has FIRST_SEAT + k
FIRST_OWN_STREAM = FIRST_SEAT + MAX_SEATS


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
def rough_word(stream: Stream) -> int:
    """For a use that depends on its high bits."""
    word = stream.next_word
    move_stream(stream, stream.position)
    return word


@rule
def random_word(stream: Stream) -> int:
    return _finished(rough_word(stream))


@rule
def random_below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, from `stream`. Each one's chance is right to within 2**-32."""
    require(is_below(limit - 1, (1 << 31) - 1), "`random_below` needs a limit of at least 1, and under 2**31")
    return top_bits(rough_word(stream), 32) * limit >> 32


@rule
def random_fraction(stream: Stream) -> float:
    """A number from 0 up to, but never, 1, from `stream`."""
    return top_bits(random_word(stream), 53) * 2.0**-53


@rule
def roll(stream: Stream, sides: int) -> int:
    """A die's face, from 1 to `sides`, from `stream`."""
    return 1 + random_below(stream, sides)
