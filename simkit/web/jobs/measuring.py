"""Playing the open variant, and sending its figures as they sharpen."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.errors import InputError, SimkitError
from simkit.runs.execution import Execution, execute
from simkit.runs.storage.stored import StoredRun, open_run
from simkit.verifying.conformance import verify_before_running
from simkit.web.jobs.figures import figures_of
from simkit.web.jobs.job import Job
from simkit.web.jobs.live_run import MOST_GAMES_WITH_ROWS, LiveRun
from simkit.web.jobs.training import ever_better_players, prepared
from simkit.web.jobs.variants import Variant, load_variant

_SECONDS_BEFORE_CHECKING = 1.5
_MOST_GAMES_BY_STAND_INS = 5000

_checked_code: set[tuple[str, ...]] = set()


def measure(job: Job, variant: Variant, pin: dict[str, Any] | None, **playing: Any) -> None:
    scenario = load_variant(variant)
    how = Execution(**playing, training_progress=job.progress)
    code = (scenario.book.digest, *sorted({player.digest for player in scenario.lineup}))
    if code not in _checked_code and not scenario.table.is_trusted:
        job.tell("compiling")
        verify_before_running(scenario)
        _checked_code.add(code)
    pinned, pin_fault = _pinned(job, pin, how) if pin else (None, "")

    for seated, is_trained in ever_better_players(job, scenario, how.workers):
        games = seated.games if is_trained else min(seated.games, _MOST_GAMES_BY_STAND_INS)
        run, engine = LiveRun(replace(seated, games=games)), how.engine_for(seated)
        simulator = prepared(job, seated, lanes=engine == "lanes")
        with job.stopped_by(simulator.stop):
            for is_whole in run.play(simulator, engine, how.workers):
                result = figures_of(run, pinned) | {"stand_ins": not is_trained, "pin_fault": pin_fault}
                stage = "done" if is_whole and is_trained else "playing"
                job.tell(
                    stage, done=run.tally.games, wanted=games, result=result | {"final": stage == "done"}
                )

    # A designer's code is checked under each setting. That takes a second, so it waits for a lull.
    if not scenario.table.is_trusted:
        job.pause(_SECONDS_BEFORE_CHECKING)
        verify_before_running(seated)


def _pinned(job: Job, pin: dict[str, Any], how: Execution) -> tuple[StoredRun | None, str]:
    """Its games are stored once, so it stays as it was when the game's files are edited."""
    folder = Path(pin["run"])
    try:
        if (run := open_run(folder)).manifest.complete:
            run.tally  # noqa: B018 (reading it proves that no part is damaged)
            return run, ""
    except SimkitError:
        pass
    try:
        scenario = load_variant(pin["variant"])
    except InputError as fault:
        return None, f"The pinned variant can no longer be played: {fault}"
    scenario = replace(scenario, games=min(scenario.games, MOST_GAMES_WITH_ROWS))
    job.tell("compiling")
    progress = lambda _, done, wanted: job.tell("pinning", done=done, wanted=wanted)  # noqa: E731
    return execute(scenario, folder, replace(how, progress=progress), overwrite=True, in_study=True), ""
