"""What one player gains over another, in the same seats and on the same deals: in wins, or in score."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimates import Estimate
from simkit.analysis.ratios import Ratio
from simkit.engine.results import End
from simkit.runs.storage.stored import StoredRun


@dataclass(frozen=True)
class Swap:
    """A newcomer took the first place in a lineup, which rotates. Without rivals, it took every place."""

    newcomer: Estimate  # its share of the win, or its score
    replaced: Estimate
    gain: Estimate  # above 0 if the newcomer does better, even where a low score is good

    @property
    def is_for_score(self) -> bool:
        return self.newcomer.metric == "strategy_score"


def swap_of(after: StoredRun, before: StoredRun, metric: str, comparisons: int = 1) -> Swap:
    """The runs share a seed. A game counts only if both finished it. Only `gain` allows for `comparisons`."""
    game, name = after.manifest.game, after.manifest.scenario.name
    for_score, games = game.goal == "score", min(run.manifest.games_stored for run in (after, before))
    new, old = (_payoffs(run, for_score)[:games] for run in (after, before))
    finished = ~np.isnan(new + old)
    new, old, sign = new[finished], old[finished], -1 if for_score and game.low_score_wins else 1

    def mean(values: NDArray[np.float64]) -> Ratio:
        ratio = Ratio()
        ratio.add(values, np.ones(len(values)))
        return ratio

    def own(run: StoredRun, values: NDArray[np.float64]) -> Estimate:
        label, ratio = run.manifest.scenario.strategies[0], mean(values)
        kind, interval = (
            ("strategy_score", ratio.mean()) if for_score else ("strategy_win_share", ratio.share())
        )
        return Estimate(run.manifest.scenario.name, kind, label, *interval, len(values))

    replaced = own(before, old)
    gain = Estimate(name, metric, replaced.of, *mean(sign * (new - old)).mean(comparisons), len(new))
    return Swap(own(after, new), replaced, gain)


def _payoffs(run: StoredRun, for_score: bool) -> NDArray[np.float64]:
    """Of the lineup's first player in each game, or NaN where it was cut off."""
    parts = [np.zeros(0)]
    for chunk in run.manifest.chunks:
        results = run.results_of(chunk)
        games = np.arange(results.count)
        seats = (results.first + games) % results.players * run.manifest.scenario.rotate
        payoffs = (results.seat_values["score"] if for_score else results.wins)[seats, games]
        parts.append(np.where(results.end == End.TURN_CAP, np.nan, payoffs))
    return np.concatenate(parts)
