"""Playing one run, and what comes back."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from simkit.analysis.estimates import Estimate, estimates_frame, estimates_json
from simkit.analysis.headline import headline_estimates
from simkit.analysis.precision import DEFAULT_MOST_GAMES, Precision
from simkit.errors import InputError
from simkit.reporting.findings import Finding, headline_findings, precision_findings
from simkit.reporting.next_steps import run_next_step
from simkit.reporting.sections.left_out import with_left_out
from simkit.reporting.sections.players import trained_once_findings, with_no_bot_warning
from simkit.reporting.sections.shared_wins import Played, with_sharing
from simkit.reporting.sections.untested import unused_card_findings
from simkit.runs.continuing import with_steady_timer
from simkit.runs.execution import execute
from simkit.runs.storage.first_release import STEADY
from simkit.runs.storage.folder import check_folder, stored_in
from simkit.runs.storage.manifest import MANIFEST, new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.loading import Source
from simkit.scenario.model import Scenario
from simkit.scenario.writing.naming import safe_name
from simkit.studies.shared.precise import HalfWidths, read_precision, run_until_precise
from simkit.studies.shared.request import Request, Simulating

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Run(os.PathLike[str]):
    """A stored run. It stands for its folder wherever a path is wanted, as in `report(run(...))`.

    Attributes:
        games_played: By this call; a resumed run holds more.
        seconds: To play and store them, once the game was compiled.
    """

    _stored: StoredRun
    _estimates: Sequence[Estimate]
    _findings: Sequence[Finding]
    games_played: int
    seconds: float

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        # matplotlib and jinja2 are slow to import, and playing has no need of them.
        from simkit.reporting.formats.html import render_iframe
        from simkit.reporting.run_report.contents import run_contents

        return render_iframe(run_contents(self._stored).document)

    @property
    def folder(self) -> Path:
        """Where the games are stored."""
        return self._stored.folder

    @property
    def estimates(self) -> "DataFrame":
        """A row for each headline figure, with its 95% interval."""
        return estimates_frame(self._estimates)

    @property
    def findings(self) -> list[str]:
        """The headline in plain sentences."""
        return [finding.text for finding in self._findings]

    def table(self, name: str, columns: list[str] | None = None) -> "DataFrame":
        """A stored table, such as "games" or "seats", read whole into memory, or only these `columns`."""
        return self._stored.table(name, columns)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "folder": str(self.folder),
            **self._stored.manifest.summary(),
            "estimates": estimates_json(self._estimates),
            "findings": [finding.to_dict() for finding in self._findings],
            "games_played": self.games_played,
            "seconds": self.seconds,
        }


def run(
    scenario: Source,
    *,
    precision: HalfWidths = (),
    tallies_only: bool = False,
    check_every_move: bool = False,
    **options: Unpack[Simulating],
) -> Run:
    """Play a scenario and store its games, resuming or extending a run that is already in the folder.

    Args:
        scenario: A TOML file, a game's name or .py file, a `Game`, a dict with a scenario file's keys, or
            `show(...).scenario`.
        precision: Play until these half-widths of the 95% intervals are reached, as in
            `{"win_share": 0.001}`. `games` is then the most to play.
        tallies_only: Store counts in place of rows, for billions of games.
        check_every_move: Check each move of every game against the legal ones, which is slower.
        **options: Every study takes these too.
            set: Overrides of the scenario's keys: `{"rules.face_down": 6}`, or `KEY=VALUE` texts.
            games: How many to play, such as `50_000` or `"1M"`.
            seed: The same seed gives the same games.
            out: The folder for the results; by default one under `runs/`.
            threads: By default, one for each core.
            engine: `"auto"`, `"general"` or `"lanes"`. All give the same games.
            scheduler: A Dask scheduler's address or a `distributed.Client`, to play on its cluster.
            overwrite: Replace earlier results in the folder.
            progress: Called now and then with a label, the games done and the games wanted.

    Returns:
        The stored run, with its `findings`, `estimates` and tables.
    """
    request = Request("run", [scenario], options)
    loaded = request.load(scenario, DEFAULT_MOST_GAMES if precision else None)
    loaded = replace(loaded, tallies_only=tallies_only)
    wanted = read_precision(precision, [loaded])
    folder = request.out or _default_folder(loaded)
    loaded = loaded if request.overwrite else _going_on_in(folder, loaded)
    watch = _Stopwatch(request.execution.progress)
    execution = replace(request.execution, progress=watch, check_every_move=check_every_move)
    if wanted:
        stored = run_until_precise(loaded, wanted, folder, execution, request.overwrite)
    else:
        stored = execute(loaded, folder, execution, overwrite=request.overwrite)
    estimates = headline_estimates(stored)
    return Run(stored, estimates, run_findings(stored, estimates, wanted), watch.games, watch.seconds)


def run_findings(
    stored: StoredRun, estimates: Sequence[Estimate], wanted: Precision | None = None
) -> list[Finding]:
    findings = headline_findings(stored.manifest, estimates, stored.tally)
    findings += precision_findings(wanted, estimates)
    if stored.manifest.scenario.targets:
        # Imported here so that a run without targets starts sooner.
        from simkit.reporting.sections.targets import run_target_findings, run_target_results

        findings += run_target_findings(run_target_results(stored, estimates), stored.manifest.game)
    findings = with_left_out([Played(stored)], with_sharing([Played(stored)], findings))
    findings = with_no_bot_warning(stored.manifest, findings) + trained_once_findings([stored.manifest])
    findings += unused_card_findings(stored)
    return [*findings, run_next_step(stored.manifest, findings, estimates)]


class _Stopwatch:
    """A progress callback that passes each call on. It starts at the first, which follows compiling."""

    def __init__(self, progress: Callable[[str, int, int], None] | None) -> None:
        self.games, self.seconds = 0, 0.0
        self._progress = progress
        self._start: tuple[int, float] | None = None

    def __call__(self, label: str, done: int, wanted: int) -> None:
        now = time.perf_counter()
        done_before, started = self._start = self._start or (done, now)
        self.games, self.seconds = done - done_before, now - started
        if self._progress:
            self._progress(label, done, wanted)


def _default_folder(scenario: Scenario) -> Path:
    """runs/NAME, or a longer name where that holds a run which this one cannot continue."""
    plain = Path("runs", safe_name(scenario.name))
    marked = Path(f"{plain}-{new_manifest(scenario).identity[:8]}")
    choices = (plain, marked, Path(f"{marked}-{scenario.games}"))
    taken = [folder for folder in choices if (folder / MANIFEST).exists()]
    continued = (folder for folder in taken if _continues(scenario, folder))
    return next(continued, None) or next((folder for folder in choices if folder not in taken), choices[-1])


def _going_on_in(folder: Path, scenario: Scenario) -> Scenario:
    stored = stored_in(folder)
    return with_steady_timer(scenario) if stored and stored.timing == STEADY else scenario


def _continues(scenario: Scenario, folder: Path) -> bool:
    try:
        check_folder(folder, new_manifest(_going_on_in(folder, scenario)), overwrite=False)
    except InputError:
        return False
    return True
