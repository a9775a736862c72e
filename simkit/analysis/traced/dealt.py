"""`dealt_edge`: the slope of a seat's win on the copies of a card that it was dealt."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.ratios import Ratio
from simkit.analysis.traced.traces import traced_chunks
from simkit.analysis.verdicts import Tolerance
from simkit.runs.storage.manifest import Settings
from simkit.runs.storage.stored import StoredRun


def dominance_tolerance(players: int, won: float) -> Tolerance:
    """A card is dominant when a copy is worth more than a quarter of a fair share of the games `won`."""
    return Tolerance(max=0.25 * won / players)


def dealt_slopes(run: StoredRun) -> dict[str, Ratio]:
    """By card, for those whose copies vary. A seat is compared only with itself, under the same strategy.

    Otherwise a seat that is dealt more cards, and wins more for another reason, would lend them its edge.
    """
    scenario, cards = run.manifest.scenario, list(run.manifest.game.cards)
    groups = scenario.players * strategies_per_seat(scenario)
    sizes, totals = np.zeros(groups), np.zeros((1 + len(cards), groups))
    for group, columns in _seats(run, cards):
        sizes += np.bincount(group.ravel(), minlength=groups)
        totals += [np.bincount(group.ravel(), values.ravel(), groups) for values in columns]
    means = totals / np.maximum(sizes, 1)

    slopes = {card: Ratio() for card in cards}
    for group, columns in _seats(run, cards):
        centred = (values - mean[group] for values, mean in zip(columns, means, strict=True))
        win = next(centred)
        for slope, copies in zip(slopes.values(), centred, strict=True):
            slope.add((copies * win).sum(axis=1), (copies**2).sum(axis=1))
    return {card: slope for card, slope in slopes.items() if slope.games}


def strategies_per_seat(scenario: Settings) -> int:
    return len(set(scenario.strategies)) if scenario.rotate else 1


def _seats(run: StoredRun, cards: list[str]) -> Iterator[tuple[NDArray[Any], list[NDArray[Any]]]]:
    """For each chunk's finished games: each seat's group, and its win and copies of each card."""
    scenario = run.manifest.scenario
    seats = np.arange(scenario.players)
    lineup = np.array([list(dict.fromkeys(scenario.strategies)).index(s) for s in scenario.strategies])
    for traced in traced_chunks(run) if cards else ():
        game = traced.chunk.first + np.flatnonzero(traced.finished)
        strategy = lineup[(seats - game[:, None]) % scenario.players] * scenario.rotate
        columns = [traced.wins, *traced.by_seat("detail_seats", [f"dealt:{card}" for card in cards])]
        yield strategy * scenario.players + seats, [values[traced.finished] for values in columns]
