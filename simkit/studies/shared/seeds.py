"""Seeds for measuring again what a study chose, since the games that chose it flatter it."""

from collections.abc import Collection, Iterator
from itertools import count

from simkit.contract.limits import MAX_SEED

_STRIDE = 1_000_000  # the next seed up is the one that a designer would try


def fresh_seeds(used: Collection[int]) -> Iterator[int]:
    seeds = (seed % (MAX_SEED + 1) for seed in count(max(used) + _STRIDE, _STRIDE))
    return (seed for seed in seeds if seed not in used)
