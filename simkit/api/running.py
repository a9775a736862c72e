"""One run: playing it, reporting on it and replaying its games."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simkit.loading.finder import GameSource
from simkit.outcomes.stopwatch import Stopwatch
from simkit.scenario.loading import Source
from simkit.studies.shared.request import PathLike, Request, Simulating

if TYPE_CHECKING:
    from simkit.outcomes.reports import Report
    from simkit.outcomes.runs import Replay, Run
    from simkit.runs.storage.stored import StoredRun
    from simkit.studies.shared.precise import HalfWidths
    from simkit.studies.shared.stored import StoredStudy


def run(
    scenario: Source,
    *,
    precision: "HalfWidths" = (),
    tallies_only: bool = False,
    **options: Unpack[Simulating],
) -> "Run":
    """Play a scenario and store the run in `out`, resuming or extending a run that is already there.

    `scenario` is a TOML file, a game's name or .py file, or a dict. The options are those of the command:
    `set`, `games`, `seed`, `out`, `threads`, `engine`, `scheduler` and `overwrite`.
    With `precision`, such as
    {"win_share": 0.001}, it plays until those half-widths are reached, and `games` is the most to play.
    """
    from simkit.analysis.precision import DEFAULT_MOST_GAMES

    request = Request("run", options)
    loaded = replace(
        request.load(scenario, DEFAULT_MOST_GAMES if precision else None), tallies_only=tallies_only
    )

    from simkit.analysis.headline import headline_estimates
    from simkit.api.run_folders import default_folder
    from simkit.outcomes.runs import Run
    from simkit.reporting.findings import headline_findings, precision_findings
    from simkit.reporting.sections.shared_wins import Played, with_sharing
    from simkit.runs.execution import execute
    from simkit.studies.shared.precise import read_precision, run_until_precise

    wanted = read_precision(precision, [loaded])
    folder = request.out or default_folder(loaded)
    watch = Stopwatch(options.get("progress"))
    execution = replace(request.execution(), progress=watch)
    if wanted:
        stored = run_until_precise(loaded, wanted, folder, execution, request.overwrite)
    else:
        stored = execute(loaded, folder, execution, overwrite=request.overwrite)
    estimates = headline_estimates(stored)
    findings = headline_findings(stored.manifest, estimates, stored.tally)
    findings += precision_findings(wanted, estimates)
    if loaded.targets:
        from simkit.reporting.sections.targets import run_readings, run_target_findings

        findings += run_target_findings(run_readings(stored, estimates), stored.manifest.game)
    return Run(stored, estimates, with_sharing([Played(stored)], findings), watch.games, watch.seconds)


def report(folder: PathLike) -> "Report":
    """Write report.html, report.md and estimates.csv into a run's or study's folder, from its tables."""
    from simkit.studies.shared.stored import open_stored

    return report_on(open_stored(Path(folder)))


def report_on(stored: "StoredRun | StoredStudy") -> "Report":
    from simkit.outcomes.reports import Report
    from simkit.reporting.publishing import publish
    from simkit.studies.shared.reports import contents_of

    contents = contents_of(stored)
    return Report(stored.folder, *publish(contents, stored.folder), contents)


def replay(
    folder: PathLike, which: int | str, *, game: GameSource | None = None, strategies: Sequence[PathLike] = ()
) -> "Replay":
    """Narrate one stored game: its number, or "longest", "shortest", "typical" or "unfinished"."""
    from simkit.outcomes.runs import Replay
    from simkit.runs.replaying import replay_game
    from simkit.runs.storage.stored import open_run

    story = replay_game(open_run(Path(folder)), str(which), game, [Path(file) for file in strategies])
    return Replay(**story.model_dump())
