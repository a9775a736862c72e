"""How a network's table of rows is made from its parameters.

Playing reads one row for each value. Training moves parameters, one for each feature, and a row is the
weighted sum of those of its value. Rows of neighbouring values differ little, so most are stored as a step
from the row before.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simkit.learning.features import Features


class Section(NamedTuple):
    first_row: int
    end_row: int
    first_parameter: int
    end_parameter: int


@dataclass(frozen=True)
class Wiring:
    names: list[str]  # of the parameters
    spreads: NDArray[np.float64]  # of their random first values
    chained: NDArray[np.bool_]  # by row: whether its terms are added to the row before
    starts: NDArray[np.int32]  # by row, and one more: where its terms begin
    parameters: NDArray[np.int32]  # by term
    factors: NDArray[np.float32]

    @property
    def rows(self) -> int:
        return len(self.chained)

    def sections(self, most: int) -> list[Section]:
        """Parts of about equal work, one for each thread, that share no row, chain or parameter."""
        highest_before = np.maximum.accumulate(np.append(-1, self.parameters))[self.starts]
        backwards = np.append(self.parameters, len(self.names))[::-1]
        lowest_from = np.minimum.accumulate(backwards)[::-1][self.starts]
        cuts = np.flatnonzero((highest_before < lowest_from) & ~np.append(self.chained, False))
        work = cuts + self.starts[cuts] / 2 + highest_before[cuts] + 1
        rows = {int(cuts[np.abs(work - work[-1] * part / most).argmin()]) for part in range(1, most)}
        return [
            Section(first, end, int(highest_before[first]) + 1, int(highest_before[end]) + 1)
            for first, end in pairwise(sorted({0, *rows, self.rows}))
        ]


class WiringBuilder:
    def __init__(self) -> None:
        self.rows = 0
        self.spreads: list[float] = []
        self._numbers: dict[str, int] = {}
        self._blocks: list[tuple[NDArray[Any], ...]] = []

    def add(self, features: Features, rows: int, spread: float) -> int:
        """Returns the first of the new rows. A feature that has been named before shares its parameter."""
        used = {name: column for name, column in features.items() if column.any()}
        numbers = np.array([self._number_of(name, spread) for name in used], np.int32)
        matrix = np.array([*used.values()], float).reshape(len(used), rows).T
        steps = np.diff(matrix, axis=0, prepend=0)
        steps[np.abs(steps) < 1e-9] = 0
        is_chained = np.count_nonzero(steps) < np.count_nonzero(matrix)
        terms = steps if is_chained else matrix
        row, column = np.nonzero(terms)
        chained = (np.arange(rows) > 0) & is_chained
        self._blocks.append((chained, np.bincount(row, minlength=rows), numbers[column], terms[row, column]))
        self.rows += rows
        return self.rows - rows

    def add_own(self, name: str, rows: int, spread: float) -> int:
        """Rows that are each a parameter."""
        return self.add({f"{name}/{row}": column for row, column in enumerate(np.eye(rows))}, rows, spread)

    def _number_of(self, name: str, spread: float) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self.spreads)
            self.spreads.append(spread)
        return self._numbers[name]

    def finished(self) -> Wiring:
        chained, counts, parameters, factors = map(np.concatenate, zip(*self._blocks, strict=True))
        starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
        terms = parameters.astype(np.int32), factors.astype(np.float32)
        return Wiring([*self._numbers], np.array(self.spreads), chained, starts, *terms)
