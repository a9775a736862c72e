"""What the win rates of sides or roles need of any number of games: sums, and sums of products."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.results import End, Results

SIDE, ROLE = "side", "role"
_GAMES_AT_ONCE = 1 << 14


@dataclass
class GroupSums:
    """Each finished game has terms: 1, then for each group in turn its winners and its entrants.

    `products` sums term i times term j, for i <= j, under (ways that the win was split, i, j). So all stay
    whole numbers, which merge exactly.
    """

    games: Counter[int] = field(default_factory=Counter)  # in which each group was at the table
    products: Counter[tuple[int, int, int]] = field(default_factory=Counter)

    def add(self, other: "GroupSums") -> None:
        self.games.update(other.games)
        self.products.update(other.products)

    def to_lists(self) -> list[Any]:
        return [sorted(self.games.items()), [[*key, total] for key, total in sorted(self.products.items())]]

    @classmethod
    def from_lists(cls, games: list[tuple[int, int]], products: list[list[int]]) -> "GroupSums":
        return cls(
            Counter(dict(games)),
            Counter({(ways, i, j): total for ways, i, j, total in products}),
        )

    def matrix(self, groups: int) -> NDArray[np.float64]:
        """The sums of products, with each winner counting as its share of the win."""
        sums = np.zeros((1 + 2 * groups, 1 + 2 * groups))
        for (ways, i, j), total in sorted(self.products.items()):
            sums[i, j] = sums[j, i] = sums[i, j] + total / ways ** (i % 2 + j % 2)
        return sums


def winners_and_entrants(results: Results, column: str, group: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """By game. A role has an entrant in each seat that holds it, and a side is one entrant."""
    members = (results.seat_values[column] == group) & (results.end != End.TURN_CAP)
    gather: Any = np.any if column == SIDE else np.sum
    return gather(members & results.won, axis=0), gather(members, axis=0)


def group_sums(results: Results, column: str) -> GroupSums:
    sums = GroupSums()
    for block in _blocks(results):
        rows = [block.end != End.TURN_CAP]
        for group in range(int(block.seat_values[column].max()) + 1):
            rows += winners_and_entrants(block, column, group)
            sums.games += Counter({group: int(np.count_nonzero(rows[-1]))})
        terms = np.array(rows, np.float64)
        for ways in np.unique(block.ways).tolist():
            alike = terms[:, block.ways == ways]
            products = np.triu(alike @ alike.T)
            sums.products.update(
                {(ways, i, j): int(products[i, j]) for i, j in np.argwhere(products).tolist()}
            )
    return sums


def _blocks(results: Results) -> Iterator[Results]:
    for first in range(results.first, results.first + results.count, _GAMES_AT_ONCE):
        yield results.of_games(first, _GAMES_AT_ONCE)
