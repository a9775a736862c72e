"""The noise in a difference between two runs. Where they share a seed, much of it cancels game by game."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.terms import Key, Terms

Chunks = Iterable[tuple[int, Terms]]
_GAMES_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class Noise:
    """Covariances between the errors of several estimates, in the order of `keys`."""

    keys: Sequence[Key]
    unpaired: NDArray[np.float64]  # within each side, added together
    across: NDArray[np.float64]  # base by other
    pulls: NDArray[np.float64]  # see `_Residuals.pulls`; both sides together

    def of_difference(self, weights: Mapping[Key, float]) -> tuple[float, float]:
        """The variance of the change in a weighted sum of estimates, and what one changed game would add."""
        w = np.array([weights.get(key, 0.0) for key in self.keys])
        variance = float(w @ self.unpaired @ w) - 2 * float(w @ self.across @ w)
        return max(variance, 0.0), float(w**2 @ self.pulls)


class _Residuals:
    """Streams how far each game pulls each ratio from its estimate."""

    def __init__(self, chunks: Chunks, estimates: Mapping[Key, float]) -> None:
        self.estimates = estimates
        self.totals = np.zeros(len(estimates))
        self.products = np.zeros((len(estimates), len(estimates)))
        self._fourth_powers = np.zeros(len(estimates))
        self._blocks = self._read(chunks)
        self.advance()

    def advance(self) -> None:
        self.first, self.block = next(self._blocks, (math.inf, np.empty((0, 0))))

    @property
    def stop(self) -> float:
        return self.first + self.block.shape[1]

    @property
    def pulls(self) -> NDArray[np.float64]:
        """The squared pull of one game, among those that make the noise: a rare prize counts in full."""
        squares = self.products.diagonal()
        return self._fourth_powers / np.where(squares, squares, 1) / self.totals**2

    def _read(self, chunks: Chunks) -> Iterator[tuple[float, NDArray[np.float64]]]:
        for first, terms in chunks:
            ratios = [(*terms[key], estimate) for key, estimate in self.estimates.items()]
            self.totals += [below.sum() for _, below, _ in ratios]
            for start in range(0, len(ratios[0][0]), _GAMES_AT_ONCE):
                games = slice(start, start + _GAMES_AT_ONCE)
                block = np.array(
                    [above[games] - estimate * below[games] for above, below, estimate in ratios]
                )
                self.products += block @ block.T
                squares = block * block
                self._fourth_powers += np.einsum("kg,kg->k", squares, squares)
                yield first + start, block


def measure_noise(
    base: tuple[Chunks, Mapping[Key, float]], other: tuple[Chunks, Mapping[Key, float]], paired: bool
) -> Noise:
    """Each side gives its terms and its estimates, with the same keys. The runs may differ in length."""
    one, two = _Residuals(*base), _Residuals(*other)
    across = np.zeros_like(one.products)
    while min(one.first, two.first) < math.inf:
        start, stop = max(one.first, two.first), min(one.stop, two.stop)
        if paired and start < stop:
            left, right = (
                side.block[:, int(start - side.first) : int(stop - side.first)] for side in (one, two)
            )
            across += left @ right.T
        (one if one.stop <= two.stop else two).advance()
    unpaired = np.add(*(side.products / np.outer(side.totals, side.totals) for side in (one, two)))
    across /= np.outer(one.totals, two.totals)
    return Noise(list(one.estimates), unpaired, across, one.pulls + two.pulls)
