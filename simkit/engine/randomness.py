"""Random streams. Each depends on the seed, the game's number and its own purpose alone."""

from simkit.engine.primitives import require, scramble, top_bits, wrapping_add, wrapping_multiply
from simkit.engine.records import Stream
from simkit.engine.rule import rule

STRIDE = -0x61C8864680B583EB  # 2**64 over the golden ratio: SplitMix64's step

DEAL, CHANCE, FIRST_SEAT = range(3)  # purposes; seat k's strategy has FIRST_SEAT + k


@rule
def derived(key: int, number: int) -> int:
    return scramble(wrapping_add(key, wrapping_multiply(number + 1, STRIDE)))


@rule
def stream_start(seed: int, game: int, purpose: int) -> int:
    # The seed is scrambled before the game is added, so that neighbouring seeds share no games.
    return derived(derived(derived(0, seed), game), purpose)


@rule
def random_word(stream: Stream) -> int:
    stream.position = wrapping_add(stream.position, STRIDE)
    return scramble(stream.position)


@rule
def word_below(word: int, limit: int) -> int:
    return top_bits(word, 32) * limit >> 32


@rule
def random_below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit - 1`. Each one's chance is right to within 2**-32."""
    require(0 < limit < 1 << 31, "`random_below` needs a limit of at least 1, and under 2**31")
    return word_below(random_word(stream), limit)


@rule
def random_fraction(stream: Stream) -> float:
    """A number from 0 up to, but never, 1."""
    return top_bits(random_word(stream), 53) * 2.0**-53


@rule
def roll(stream: Stream, sides: int) -> int:
    """A die's face, from 1 to `sides`."""
    return 1 + random_below(stream, sides)
