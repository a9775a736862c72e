"""The estimates that need the detail sample: the lead, choices, sitting out, moves and cards."""

from collections import defaultdict
from functools import cached_property

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval
from simkit.analysis.ratios import Ratio
from simkit.analysis.terms import Key
from simkit.analysis.traced.dealt import dealt_slopes, groups_per_seat
from simkit.analysis.traced.traces import detail_terms
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.target import SHARES

_LEAST = {"lead_changes": 0.0, "move_use": 0.0, "choices_mean": 1.0}


class Detail:
    """Reads each table when first needed, and then gives intervals at any level."""

    def __init__(self, run: StoredRun) -> None:
        self._run, self._scenario = run, run.manifest.scenario

    def estimates(self, comparisons: int = 1) -> list[Estimate]:
        """Empty where no game was traced. Any `comparisons` of the intervals hold together."""
        return [*self.ratios(comparisons), *self.dealt_edges(comparisons)]

    def ratios(self, comparisons: int = 1) -> list[Estimate]:
        """Every metric of `detail_terms`."""
        name = self._scenario.name
        return [
            Estimate(name, metric, of, *self._interval(metric, ratio, comparisons), ratio.games)
            for (metric, of), ratio in self._ratios.items()
        ]

    def dealt_edges(self, comparisons: int = 1) -> list[Estimate]:
        name, means = self._scenario.name, groups_per_seat(self._run.manifest)
        return [
            Estimate(name, "dealt_edge", card, *slope.slope(means, comparisons), slope.games)
            for card, slope in self._slopes.items()
        ]

    def joint_dealt_edges(self) -> list[Estimate]:
        """With intervals that hold for all cards at once, as picking out the best card requires."""
        return self.dealt_edges(len(self._slopes))

    def _interval(self, metric: str, ratio: Ratio, comparisons: int) -> Interval:
        if metric in SHARES:
            return ratio.share(comparisons)
        mean = ratio.mean(comparisons)
        # A tally counts events, unless it has shown otherwise.
        least = _LEAST.get(metric, 0.0 if mean.estimate >= 0 else mean.low)
        return mean._replace(low=max(mean.low, least))

    @cached_property
    def _ratios(self) -> dict[Key, Ratio]:
        ratios: dict[Key, Ratio] = defaultdict(Ratio)
        for _, terms in detail_terms(self._run):
            for key, (above, below) in terms.items():
                ratios[key].add(above, below)
        return ratios

    @cached_property
    def _slopes(self) -> dict[str, Ratio]:
        return dealt_slopes(self._run)
