"""The commands. Each calls the public function of its name and prints what comes back.

The help lists them in this order, which is the order in which a user meets them.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar

import typer
from typer import Argument, Option

import simkit
from simkit.cli import description_views, run_views, terminal
from simkit.cli.completion import complete_game, complete_scenario
from simkit.cli.options import (
    FolderArgument,
    JsonOption,
    PrecisionOption,
    ScenarioArgument,
    with_scenario_options,
    with_simulation_options,
)

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

_VERDICT_CODES = {"met": 0, "missed": 1, "undecided": 3}


class _Outcome(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=_Outcome)


def _print(outcome: T, view: Callable[[T], None], as_json: bool) -> None:
    if as_json:
        terminal.json_object(outcome.to_dict())
    else:
        view(outcome)


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"simkit {simkit.__version__}")
        raise typer.Exit


@app.callback(
    help="Play a card game millions of times, and learn whether it is fair and how long it takes.\n\n"
    f"Start with: simkit run {description_views.DEFAULT_GAME}"
)
def _simkit(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Holds the options that come before a command."""


@app.command()
def games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="The game to describe.", autocompletion=complete_game)
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games, or one game's options, cards and strategies."""
    if game is None:
        _print(simkit.games(), description_views.game_list, as_json)
    else:
        _print(simkit.games(game), description_views.game, as_json)


@app.command()
@with_simulation_options
def run(
    scenario: ScenarioArgument,
    precision: PrecisionOption = None,
    tallies_only: Annotated[
        bool, Option("--tallies-only", help="Store counts in place of rows, for billions of games.")
    ] = False,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Play a scenario, store the games and print the findings.

    Running again into the same folder resumes the run, or extends it to a larger --games.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.run(
            scenario, tallies_only=tallies_only, precision=precision or (), progress=progress, **options
        )
    _print(outcome, run_views.run, as_json)


@app.command()
def report(folder: FolderArgument, as_json: JsonOption = False) -> None:
    """Write report.html and report.md into a run's or study's folder."""
    _print(simkit.report(folder), run_views.report, as_json)


@app.command()
def replay(
    folder: FolderArgument,
    which: Annotated[
        str,
        Argument(metavar="N", help="A game's number from 0, or longest, shortest, typical or unfinished."),
    ],
    game: Annotated[
        Path | None, Option(metavar="FILE", help="The game's file, if the run was played from one.")
    ] = None,
    strategy: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A strategy's file, if the run used one. May be repeated."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Narrate one stored game, move by move."""
    _print(simkit.replay(folder, which, game=game, strategies=strategy or ()), run_views.replay, as_json)


@app.command()
def init(
    game: Annotated[
        str, Argument(metavar="GAME", help="A game that `simkit games` lists.", autocompletion=complete_game)
    ],
    out: Annotated[Path | None, Option(metavar="FILE", help="By default, GAME.toml.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a commented scenario to start from."""
    _print(simkit.init(game, out=out), description_views.new_scenario, as_json)


@app.command()
@with_scenario_options
def show(
    scenario: ScenarioArgument,
    write_deck: Annotated[
        Path | None, Option(metavar="FILE", help="Write the mixed deck to a new CSV file, to edit.")
    ] = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Check a scenario, and print its rules and deck."""
    _print(simkit.show(scenario, write_deck=write_deck, **options), description_views.scenario, as_json)


@app.command()
@with_simulation_options
def compare(
    entrants: Annotated[
        list[str],
        Argument(
            metavar="BASE OTHER...",
            help="Scenarios, games, or the folders of stored runs.",
            autocompletion=complete_scenario,
        ),
    ],
    precision: PrecisionOption = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Show how other scenarios or runs differ from the first."""
    with terminal.progress_bar() as progress:
        outcome = simkit.compare(*entrants, precision=precision or (), progress=progress, **options)
    _print(outcome, run_views.report, as_json)


@app.command()
@with_simulation_options
def sweep(
    scenario: ScenarioArgument,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUES",
            help="A key and its values, such as players=2,3,4, rules.face_down=4..8 or cards.clear=0..12:3. "
            "May be repeated. Replaces the scenario's [sweep].",
        ),
    ] = None,
    precision: PrecisionOption = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Show what some settings do, by playing every combination.

    --games is for each cell. Running again into the same folder resumes the sweep, or extends it.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.sweep(
            scenario, vary=vary or (), precision=precision or (), progress=progress, **options
        )
    _print(outcome, run_views.report, as_json)


@app.command()
@with_simulation_options
def cards(scenario: ScenarioArgument, as_json: JsonOption = False, **options: Any) -> None:
    """Show what each card is worth, and which are dead or dominant.

    It also tries more and fewer copies. --games is for each run, of which there are up to four for each card.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.cards(scenario, progress=progress, **options)
    _print(outcome, run_views.report, as_json)


@app.command()
@with_simulation_options
def skill(scenario: ScenarioArgument, as_json: JsonOption = False, **options: Any) -> None:
    """Show how much better play wins, and how much the deal decides.

    --games (default 100,000) is for each cheap run. A run with search gets 1.5 times that, divided by the
    worlds searched at its table.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.skill(scenario, progress=progress, **options)
    _print(outcome, run_views.report, as_json)


@app.command()
@with_simulation_options
def audit(
    scenario: ScenarioArgument,
    minutes: Annotated[float, Option(metavar="N", help="The time to take, compiling aside.")] = 3,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Examine a whole game: player counts, skill and cards.

    It also shows which findings survive other guesses at the rules. --games is the most for each run.
    Running again into the same folder resumes the audit, or extends it to a larger --minutes.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.audit(scenario, minutes=minutes, progress=progress, **options)
    _print(outcome, run_views.audit, as_json)


@app.command()
@with_simulation_options
def check(
    scenario: ScenarioArgument,
    max_games: Annotated[
        str | None, Option(metavar="N", help="Without --games, the most to play; by default 16 million.")
    ] = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Test a scenario's [targets]. Exits 0 if met, 1 if missed, 3 if undecided."""
    with terminal.progress_bar() as progress:
        outcome = simkit.check(scenario, max_games=max_games, progress=progress, **options)
    _print(outcome, run_views.verdict, as_json)
    raise typer.Exit(_VERDICT_CODES[outcome.verdict])


@app.command()
@with_simulation_options
def tune(
    scenario: ScenarioArgument,
    budget: Annotated[str | None, Option(metavar="N", help="The most games to play in all.")] = None,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Find the smallest change that meets a scenario's [targets].

    It changes only what [tune] lists, and writes best.toml. --games is the most that one candidate gets in
    the search; by default a million.
    """
    with terminal.progress_bar() as progress:
        outcome = simkit.tune(scenario, budget=budget, progress=progress, **options)
    _print(outcome, run_views.tuning, as_json)
    raise typer.Exit(_VERDICT_CODES[outcome.verdict])


@app.command()
def new_game(
    name: Annotated[str, Argument(metavar="NAME", help="The game is written to NAME.py.")],
    based_on: Annotated[
        str | None,
        Option(
            "--from",
            metavar="GAME",
            help="Start from a copy of this installed game.",
            autocompletion=complete_game,
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a small working game of your own to edit."""
    _print(simkit.new_game(name, based_on=based_on), description_views.new_game, as_json)


@app.command()
@with_scenario_options
def verify(
    game: Annotated[
        str,
        Argument(
            metavar="GAME", help="A game's name or .py file, or a scenario.", autocompletion=complete_scenario
        ),
    ],
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Check a game's rules and strategies for mistakes."""
    outcome = simkit.verify(game, **{name: value for name, value in options.items() if value is not None})
    _print(outcome, lambda found: terminal.lines(found.lines()), as_json)
    raise typer.Exit(0 if outcome.passed else 1)


@app.command()
def schema(
    game: Annotated[
        str | None,
        Argument(metavar="[GAME]", help="By default, every installed game.", autocompletion=complete_game),
    ] = None,
    as_json: Annotated[bool, Option("--json", hidden=True)] = True,
) -> None:
    """Print the JSON Schema of scenario files, for editors."""
    terminal.json_object(simkit.schema(game))
