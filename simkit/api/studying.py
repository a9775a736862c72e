"""Studies. Each plays its runs into one folder, and writes its report there."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simkit.api.request import Request, Simulating
from simkit.api.running import report_on
from simkit.errors import InputError
from simkit.scenario.loading import Source
from simkit.scenario.model import Scenario

if TYPE_CHECKING:
    from simkit.outcomes.reports import Report
    from simkit.studies.precise import HalfWidths


def compare(
    base: Source, *others: Source, precision: "HalfWidths" = (), **options: Unpack[Simulating]
) -> "Report":
    """Scenarios or stored runs against the first. Each difference is the other minus the base."""
    from simkit.analysis.precision import DEFAULT_MOST_GAMES
    from simkit.runs.stored import open_run
    from simkit.studies.comparing import play_comparison
    from simkit.studies.precise import read_precision

    request, sources = Request("compare", options), (base, *others)
    if not others:
        raise InputError("`compare` needs a base and at least one other scenario or stored run.")
    entrants = [
        open_run(Path(source))
        if isinstance(source, str | os.PathLike) and _is_stored(source)
        else request.load(source, DEFAULT_MOST_GAMES if precision else None)
        for source in sources
    ]
    scenarios = [entrant for entrant in entrants if isinstance(entrant, Scenario)]
    changes = [name for name in ("set", "games", "seed") if options.get(name) not in (None, (), [], {})]
    if not scenarios and (changes or precision):
        raise InputError(
            f"stored runs are compared as they are, so --{[*changes, 'precision'][0]} has no effect."
        )
    venue = request.venue(sources, precision=precision)
    return report_on(play_comparison(entrants, read_precision(precision, scenarios), venue))


def _is_stored(source: str | os.PathLike[str]) -> bool:
    from simkit.rulebooks.finder import installed_games

    return source not in installed_games() and Path(source).is_dir()
