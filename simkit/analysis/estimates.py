"""The one shape of row that every analysis returns."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. With no games the figure is NaN; an open bound is infinite."""

    variant: str
    metric: str
    of: str  # a seat counted from 0, a card, a move or a strategy; else empty
    estimate: float
    low: float
    high: float
    games: int


def by_metric(rows: Iterable[Estimate]) -> dict[str, list[Estimate]]:
    grouped: dict[str, list[Estimate]] = {}
    for row in rows:
        grouped.setdefault(row.metric, []).append(row)
    return grouped


def estimates_frame(rows: Iterable[Estimate]) -> "pd.DataFrame":
    import pandas as pd  # slow to import, and the command line seldom needs it

    types = {field.name: field.type for field in fields(Estimate)}
    return pd.DataFrame([asdict(row) for row in rows], columns=list(types)).astype(types)


def estimates_json(rows: Iterable[Estimate]) -> list[dict[str, Any]]:
    """JSON has no NaN or infinity, so a missing figure or an open bound is None."""
    return [
        {key: None if isinstance(v, float) and not math.isfinite(v) else v for key, v in asdict(row).items()}
        for row in rows
    ]
