"""Bars in order of size look like a ranking, so those that chance could have ordered go by name."""

import re
from collections.abc import Sequence
from itertools import pairwise

from simkit.analysis.estimates import Estimate
from simkit.scenario.target import GAPS

_FEWEST_IN_A_RANKING = 3  # two bars are always in one order or the other


def is_noise(row: Estimate) -> bool:
    """Whether chance alone could have made an edge, a gap or a ratio out of none."""
    if row.metric == "seat_ratio":
        return row.low <= 1
    return row.low < 0 < row.high or (row.metric in GAPS and row.low <= 0 < row.high)


def all_overlap(rows: Sequence[Estimate]) -> bool:
    return len(rows) > 1 and max(row.low for row in rows) < min(row.high for row in rows)


def looks_ranked(rows: Sequence[Estimate]) -> bool:
    return len(rows) >= _FEWEST_IN_A_RANKING and all(a.estimate >= b.estimate for a, b in pairwise(rows))


def ranking(labels: Sequence[str], rows: Sequence[Estimate]) -> list[int]:
    """The places of the rows, the largest first. Noise counts as zero, and equals go by name."""
    alike = all_overlap(rows)

    def size(row: Estimate) -> float:
        return 0 if alike or is_noise(row) else row.estimate

    return sorted(range(len(rows)), key=lambda n: (-size(rows[n]), _in_natural_order(labels[n])))


def _in_natural_order(label: str) -> list[str]:
    """Seat 2 comes before seat 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", label.casefold())]
