"""The public functions, one for each command. Each imports the slow libraries only if it needs them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, overload

from simkit.errors import InputError
from simkit.outcomes.descriptions import GameDescription, GameList, NewFile, ScenarioDescription
from simkit.outcomes.stopwatch import Stopwatch
from simkit.rulebooks.finder import GameSource, find_rulebook, installed_games
from simkit.scenario.loading import Source, load_scenario
from simkit.scenario.model import Scenario
from simkit.scenario.naming import fingerprint, safe_name
from simkit.scenario.overrides import Overrides
from simkit.scenario.template import write_template

if TYPE_CHECKING:
    from simkit.outcomes.runs import Replay, Report, Run
    from simkit.outcomes.verification import Verification

PathLike = str | os.PathLike[str]


@overload
def games(game: None = None) -> GameList: ...
@overload
def games(game: GameSource) -> GameDescription: ...
def games(game: GameSource | None = None) -> GameList | GameDescription:
    """List the installed games, or one game's options, cards, strategies and assumptions."""
    if game is not None:
        return GameDescription(find_rulebook(game))
    found, faults = [], []
    for name in installed_games():
        try:
            found.append(GameDescription(find_rulebook(name)))
        except InputError as fault:
            faults.append(str(fault))
    return GameList(found, faults)


def init(game: str, *, out: PathLike | None = None) -> NewFile:
    """Write a commented scenario to `out`, by default GAME.toml. No file is ever replaced."""
    book = find_rulebook(game)
    file = Path(f"{safe_name(book.name)}.toml" if out is None else out)
    write_template(load_scenario(game), file)
    return NewFile(file)


def show(
    scenario: Source, *, set: Overrides = (), games: int | str | None = None, seed: int | str | None = None
) -> ScenarioDescription:
    """Validate a scenario, and give its rules and deck with every default filled in."""
    return ScenarioDescription(load_scenario(scenario, set=set, games=games, seed=seed))


def run(
    scenario: Source,
    *,
    set: Overrides = (),
    games: int | str | None = None,
    seed: int | str | None = None,
    out: PathLike | None = None,
    threads: int | None = None,
    engine: str = "auto",
    overwrite: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> "Run":
    """Play a scenario and store the run in `out`, resuming or extending a run that is already there.

    `scenario` is a TOML file, a game's name or a dict. `set` is a dict such as {"rules.face_down": 6},
    or a list of KEY=VALUE texts. `progress` is called with a label, the games done and the games wanted.
    """
    loaded = load_scenario(scenario, set=set, games=games, seed=seed)

    from simkit.analysis.headline import headline_estimates
    from simkit.outcomes.runs import Run
    from simkit.reporting.findings import headline_findings
    from simkit.runs.execution import Execution, execute

    folder = _default_folder(loaded) if out is None else Path(out)
    watch = Stopwatch(progress)
    stored = execute(loaded, folder, Execution(threads, engine, watch), overwrite=overwrite)
    estimates = headline_estimates(stored)
    findings = headline_findings(stored.manifest, estimates)
    return Run(stored, estimates, findings, watch.games, watch.seconds)


def report(folder: PathLike) -> "Report":
    """Write report.html and report.md into a run's folder, from its stored tables."""
    from simkit.outcomes.runs import Report
    from simkit.reporting.run_report import write_run_report
    from simkit.runs.stored import open_run

    stored = open_run(Path(folder))
    written = write_run_report(stored)
    return Report(stored, written.estimates, written.findings, written.html, written.markdown)


def replay(folder: PathLike, which: int | str, *, game: GameSource | None = None) -> "Replay":
    """Narrate one stored game: its number, or "longest", "shortest", "typical" or "unfinished"."""
    from simkit.outcomes.runs import Replay
    from simkit.runs.replaying import replay_game
    from simkit.runs.stored import open_run

    story = replay_game(open_run(Path(folder)), str(which), game)
    return Replay(**story.model_dump())


def new_game(name: str, *, based_on: str | None = None) -> NewFile:
    """Write NAME.py: a small working game to edit, or a copy of the installed game `based_on`."""
    from simkit.rulebooks.scaffolding import write_new_game

    return NewFile(write_new_game(name, based_on, Path()))


def verify(
    game: Source, *, set: Overrides = (), games: int | str = 40, seed: int | str | None = None
) -> "Verification":
    """Check that a game keeps the contract. The result is true if it does, and prints as the reason if not.

    `games` are checked move by move, across player counts, strategies and house rules.
    """
    from simkit.outcomes.verification import Verification
    from simkit.verifying.conformance import examine

    loaded = load_scenario(game, set=set, games=games, seed=seed)
    return Verification(loaded.book.title, examine(loaded, loaded.games))


def _default_folder(scenario: Scenario) -> Path:
    """runs/NAME, or a longer name where that holds a run which this one cannot continue."""
    from simkit.runs.manifest import MANIFEST

    plain = Path("runs", safe_name(scenario.name))
    marked = Path(f"{plain}-{fingerprint(scenario)}")
    choices = (plain, marked, Path(f"{marked}-{scenario.games}"))
    taken = [folder for folder in choices if (folder / MANIFEST).exists()]
    continued = (folder for folder in taken if _continues(scenario, folder))
    return next(continued, None) or next((folder for folder in choices if folder not in taken), choices[-1])


def _continues(scenario: Scenario, folder: Path) -> bool:
    from simkit.runs.folder import check_folder
    from simkit.runs.manifest import new_manifest

    try:
        check_folder(folder, new_manifest(scenario), overwrite=False)
    except InputError:
        return False
    return True
