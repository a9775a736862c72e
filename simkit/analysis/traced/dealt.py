"""`dealt_edge`: the slope of a seat's win on the copies of a card that it was dealt."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimates import Estimate
from simkit.analysis.ratios import Ratio
from simkit.analysis.traced.traces import TracedChunk, traced_chunks
from simkit.analysis.verdicts import Tolerance
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun

_Payoffs = Callable[[TracedChunk], NDArray[Any]]  # by game and seat, with a range of 1


def dominance_tolerance(players: int, won: float) -> Tolerance:
    """A card is dominant when a copy adds over a quarter of a fair share of what is `won` in a game."""
    return Tolerance(max=0.25 * won / players)


def dealt_score_edges(run: StoredRun, jointly: bool = False) -> list[Estimate]:
    """`dealt_edge` in score. It is above 0 for a card that helps, even where a low score is good."""
    scenario, sign = run.manifest.scenario, -1 if run.manifest.game.low_score_wins else 1
    seen = [score for seat in range(scenario.players) for score in run.tally.values.get(("score", seat), ())]
    span = max(seen, default=0) - min(seen, default=0) or 1
    slopes = dealt_slopes(run, lambda traced: traced.by_seat("seats", ["score"])[0] / span * sign)
    means, comparisons = groups_per_seat(run.manifest), len(slopes) if jointly else 1
    edges = {card: [span * end for end in slope.slope(means, comparisons)] for card, slope in slopes.items()}
    return [
        Estimate(scenario.name, "dealt_edge", card, edge, low, high, slopes[card].games)
        for card, (edge, low, high) in edges.items()
    ]


def dealt_slopes(run: StoredRun, payoffs: _Payoffs = lambda traced: traced.wins) -> dict[str, Ratio]:
    """By card, for those whose copies vary. A seat is compared only with itself, playing alike.

    That is, with the same strategy, side and role. Otherwise a seat that is dealt more cards, and wins
    more for another reason, would lend them its edge.
    """
    scenario, cards = run.manifest.scenario, list(run.manifest.game.cards)
    groups = scenario.players * groups_per_seat(run.manifest)
    sizes, totals = np.zeros(groups), np.zeros((1 + len(cards), groups))
    for group, columns in _seats(run, cards, payoffs):
        sizes += np.bincount(group.ravel(), minlength=groups)
        totals += [np.bincount(group.ravel(), values.ravel(), groups) for values in columns]
    means = totals / np.maximum(sizes, 1)

    slopes = {card: Ratio() for card in cards}
    for group, columns in _seats(run, cards, payoffs):
        centred = (values - mean[group] for values, mean in zip(columns, means, strict=True))
        win = next(centred)
        for slope, copies in zip(slopes.values(), centred, strict=True):
            slope.add((copies * win).sum(axis=1), (copies**2).sum(axis=1))
    return {card: slope for card, slope in slopes.items() if slope.games}


def groups_per_seat(manifest: Manifest) -> int:
    strategies = len(set(manifest.scenario.strategies)) if manifest.scenario.rotate else 1
    return strategies * math.prod(map(len, manifest.game.groups.values()))


def _seats(
    run: StoredRun, cards: list[str], payoffs: _Payoffs
) -> Iterator[tuple[NDArray[Any], list[NDArray[Any]]]]:
    """For each chunk's finished games: each seat's group, and its win and copies of each card."""
    scenario = run.manifest.scenario
    seats = np.arange(scenario.players)
    lineup = np.array([list(dict.fromkeys(scenario.strategies)).index(s) for s in scenario.strategies])
    for traced in traced_chunks(run) if cards else ():
        game = traced.chunk.first + np.flatnonzero(traced.finished)
        group = lineup[(seats - game[:, None]) % scenario.players] * scenario.rotate
        for column, names in run.manifest.game.groups.items():
            group = group * len(names) + run.results_of(traced.chunk).seat_values[column].T[traced.finished]
        columns = [payoffs(traced), *traced.by_seat("detail_seats", [f"dealt:{card}" for card in cards])]
        yield group * scenario.players + seats, [values[traced.finished] for values in columns]
