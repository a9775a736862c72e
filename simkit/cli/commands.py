"""The commands. Each calls the public function of its name and prints what comes back.

The help lists them in this order, which is the order in which a user meets them.
"""

import json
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
    ScenarioArgument,
    study_parameters,
    with_parameters,
    with_scenario_options,
    with_simulation_options,
)
from simkit.studies.interface import Study, registered_studies
from simkit.verifying.helper_process import helper_standing_by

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
    precision: Annotated[
        list[str] | None,
        Option(metavar="METRIC=WIDTH", help="Play until this half-width is reached, as in win_share=0.001."),
    ] = None,
    tallies_only: Annotated[
        bool, Option("--tallies-only", help="Store counts in place of rows, for billions of games.")
    ] = False,
    check_every_move: Annotated[
        bool, Option("--check-every-move", help="Check that each move of every game is legal.")
    ] = False,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Play a scenario, store the games and print the findings.

    Running again into the same folder resumes the run, or extends it to a larger --games.
    """
    with helper_standing_by(scenario), terminal.progress_bar() as progress:
        outcome = simkit.run(
            scenario,
            tallies_only=tallies_only,
            check_every_move=check_every_move,
            precision=precision or (),
            progress=progress,
            **options,
        )
    _print(outcome, run_views.run, as_json)


@app.command()
@with_simulation_options
def studio(
    scenario: Annotated[
        str | None,
        Argument(metavar="[SCENARIO]", help="A scenario or game to open.", autocompletion=complete_scenario),
    ] = None,
    port: Annotated[int | None, Option(metavar="N", help="By default, any that is free.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    as_json: JsonOption = False,
    **options: Any,
) -> None:
    """Tune, play and study a game in your browser."""
    with simkit.studio(scenario, port=port, browser=not no_browser, wait=False, **options) as running:
        print(json.dumps(running.to_dict()) if as_json else running.address, flush=True)
        terminal.complain("the studio is at the address above. Press Ctrl-C to stop it.")
        running.wait()
    terminal.complain("the studio has stopped. Your edits are kept for the next time.")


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


def _add_study(study: Study) -> None:
    argument, *_ = parameters = study_parameters(study)

    def command(as_json: bool, **options: Any) -> None:
        given = options.pop(argument.name)
        with terminal.progress_bar() as progress:
            outcome = study.function(
                *given if isinstance(given, list) else [given], progress=progress, **options
            )
        summary = outcome._contents.summary
        _print(outcome, lambda report: run_views.report(report, summary), as_json)
        raise typer.Exit(_VERDICT_CODES[summary.verdict or "met"])

    app.command(study.name, help=study.help)(with_simulation_options(with_parameters(command, parameters)))


for _study in registered_studies().values():
    _add_study(_study)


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
    sheet: Annotated[
        str | None, Option(metavar="FILE", help="Take the cards from this sheet, and declare its columns.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a small working game of your own to edit."""
    _print(simkit.new_game(name, based_on=based_on, sheet=sheet), description_views.new_game, as_json)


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
    outcome = simkit.verify(game, **options)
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
