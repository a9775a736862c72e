"""`--precision`: how many games it takes for intervals to be narrow enough.

The run is looked at only at sizes that grow by a quarter or more, never before a thousand games, and it is
the width that decides, not the estimate. So stopping leaves the intervals' coverage as stated.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from simkit.analysis.estimates import Estimate

FIRST_LOOK = 1_000
DEFAULT_MOST_GAMES = 100_000_000
_LEAST_GROWTH, _MOST_GROWTH = 1.25, 30
_SPARE = 1.05


@dataclass(frozen=True)
class Precision:
    half_widths: Mapping[str, float]  # by metric

    def shortfall(self, rows: Iterable[Estimate]) -> float:
        """How many times too wide the worst interval is: 1 or less once all are narrow enough."""
        wanted = [(row, self.half_widths[row.metric]) for row in rows if row.metric in self.half_widths]
        # A side or role that is not at the table would never be measured.
        measured = {row.metric for row, _ in wanted if row.games}
        wanted = [(row, half_width) for row, half_width in wanted if row.games or row.metric not in measured]
        ratios = [(row.high - row.low) / 2 / half_width for row, half_width in wanted]
        return max((math.inf if math.isnan(ratio) else ratio for ratio in ratios), default=0)

    def next_look(self, rows: Iterable[Estimate], games: int) -> int | None:
        """The number of games to look at next, or None to stop."""
        shortfall = self.shortfall(rows)
        if shortfall <= 1:
            return None
        growth = min(max(_SPARE * min(shortfall, _MOST_GROWTH) ** 2, _LEAST_GROWTH), _MOST_GROWTH)
        return round_up(games * growth, figures=2)


def round_up(games: float, figures: int) -> int:
    step = 10 ** max(0, math.floor(math.log10(max(games, 1))) + 1 - figures)
    return math.ceil(games / step) * step
