"""Playing a scenario until its figures are as precise as asked."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from simkit.analysis.headline import headline_estimates, headline_metrics
from simkit.analysis.precision import FIRST_LOOK, Precision
from simkit.errors import InputError, suggest
from simkit.runs.execution import Execution, execute
from simkit.runs.storage.folder import check_folder
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import typed_value
from simkit.scenario.reading.written import clipped, quoted

HalfWidths = Mapping[str, float] | Iterable[str] | str


def read_precision(asked: HalfWidths, scenarios: Iterable[Scenario]) -> Precision | None:
    """From {"win_share": 0.001}, or texts such as "win_share=0.001"."""
    if not isinstance(asked, Mapping):
        pairs = (text.partition("=") for text in ([asked] if isinstance(asked, str) else asked))
        asked = {metric.strip(): typed_value(width) for metric, _, width in pairs}
    if not asked:
        return None
    for metric, width in asked.items():
        if isinstance(width, bool) or not isinstance(width, int | float) or not 0 < width < math.inf:
            raise InputError(
                f"--precision takes METRIC=HALF_WIDTH above 0, such as `win_share=0.001`; "
                f"`{clipped(metric)}` has {quoted(width)}."
            )
    for scenario in scenarios:
        known = headline_metrics(new_manifest(scenario))
        for metric in asked.keys() - set(known):
            raise InputError(
                f"--precision: `{clipped(metric)}` is not measured on every game of {scenario.name}; "
                f"{suggest(metric, known)}"
            )
    return Precision(dict(asked))


def play_until_precise(
    scenario: Scenario, precision: Precision, play: Callable[[int], StoredRun]
) -> StoredRun:
    """`play(n)` gives the first n games. `scenario.games` is the most to play."""
    games: int | None = FIRST_LOOK
    while games is not None:
        games = min(games, scenario.games)
        run = play(games)
        games, rows = run.tally.games, headline_estimates(run)
        # With no game finished, or no roles to tell apart, more games are unlikely to measure these.
        rows = [row for row in rows if row.games or (run.tally.finished and row.metric != "role_gap")]
        games = None if games >= scenario.games else precision.next_look(rows, games)
    return run


def run_until_precise(
    scenario: Scenario, precision: Precision, folder: Path, execution: Execution, overwrite: bool
) -> StoredRun:
    """A folder that already holds more games than are needed keeps them all."""
    stored = check_folder(folder, new_manifest(scenario), overwrite)

    def play_first(games: int) -> StoredRun:
        nonlocal overwrite
        replacing, overwrite = overwrite, False
        return execute(replace(scenario, games=games), folder, execution, overwrite=replacing, in_study=True)

    games = play_until_precise(scenario, precision, play_first).manifest.scenario.games
    return execute(replace(scenario, games=max(games, stored.games_reached)), folder, execution)
