"""Stepping through a game that the strategies played."""

import json
import math
from pathlib import Path
from typing import Any

from simkit.engine.results import MOVE
from simkit.errors import InputError
from simkit.runs.execution import Execution
from simkit.runs.replaying import require_same_ending, scenario_as_played, stored_game
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun, open_run
from simkit.scenario.model import Scenario
from simkit.web.jobs.job import Job
from simkit.web.jobs.tables import ShownMatch
from simkit.web.jobs.training import prepared
from simkit.web.jobs.variants import Variant, load_variant

_latest: dict[str, tuple[ShownMatch, int]] = {}


def watch(
    job: Job, variant: Variant | None, stored: str | None, game: int | str, seat: int | None, step: int | None
) -> dict[str, Any]:
    """The table after so many moves. With no `step`, the first table, and the whole log and standings."""
    key = json.dumps([variant, stored, game])
    if step is None or key not in _latest:
        _latest.clear()
        _latest[key] = (
            _stored(job, open_run(Path(stored)), game, variant) if stored else _live(job, variant, game)
        )
    match, number = _latest[key]
    table = match.table_at(min(max(step or 0, 0), match.moves_made), seat)
    if step is not None:
        return {"table": table}
    return {
        "table": table,
        "game": number,
        "legend": match.legend(),
        "strategies": _by_seat(match.scenario, number),
        "log": match.heard(seat),
        "standing": new_manifest(match.scenario).game.standing,
        "standings": [
            [n if n is None or math.isfinite(n) else None for n in row] for row in match.standings()
        ],
    }


def _live(job: Job, variant: Variant | None, game: int | str) -> tuple[ShownMatch, int]:
    if not variant or not isinstance(game, int):
        raise InputError("Choose a game to watch.")
    scenario = Execution(training_progress=job.progress).coach.seated(load_variant(variant))
    return _replayed(job, scenario, game)[0], game


def _stored(job: Job, run: StoredRun, which: int | str, variant: Variant | None) -> tuple[ShownMatch, int]:
    """A manifest might be anyone's, so the only code that runs is that of the scenario which is open."""
    facts, opened = run.manifest.game, None if variant is None else load_variant(variant)
    file = opened.book.file if opened and not facts.installed else None
    if not facts.installed and not (file and file.name == facts.file):
        raise InputError(
            f"That run was played from {facts.file or 'a game of its own'}. Open that game, to watch it."
        )
    strategies = [player.file for player in opened.lineup if player.file] if opened else []
    game, ending = stored_game(run, which)
    match, replayed = _replayed(job, scenario_as_played(run, file, strategies), game)
    require_same_ending(run, ending, replayed)
    return match, game


def _replayed(job: Job, scenario: Scenario, game: int) -> tuple[ShownMatch, Any]:
    match = ShownMatch(scenario, game=game)
    results, trace = prepared(job, scenario).play_traced(game, 1)
    for code in trace.moves[:, MOVE].tolist():
        job.pause()
        match.make(code)
    return match, results


def _by_seat(scenario: Scenario, game: int) -> list[str]:
    moved = game % scenario.players if scenario.rotate else 0
    return [scenario.strategies[(seat - moved) % scenario.players] for seat in range(scenario.players)]
