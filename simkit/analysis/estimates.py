"""The one shape of row that every analysis returns."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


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


def data_frame(rows: Iterable[Any], *columns: str) -> "DataFrame":
    from pandas import DataFrame  # slow to import, and the command line has no need of it

    return DataFrame(list(rows), columns=list(columns) or None)


def estimates_frame(rows: Iterable[Estimate]) -> "DataFrame":
    types = {field.name: field.type for field in fields(Estimate)}
    return data_frame(map(asdict, rows), *types).astype(types)


def estimates_json(rows: Iterable[Estimate]) -> list[dict[str, Any]]:
    """JSON has no NaN or infinity, so a missing figure or an open bound is None."""
    return [
        {key: None if isinstance(v, float) and not math.isfinite(v) else v for key, v in asdict(row).items()}
        for row in rows
    ]
