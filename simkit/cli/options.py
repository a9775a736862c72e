"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simkit.cli.completion import complete_scenario
from simkit.studies.interface import Study

ScenarioArgument = Annotated[
    str,
    Argument(metavar="SCENARIO", help="A scenario file, or just a game.", autocompletion=complete_scenario),
]
FolderArgument = Annotated[Path, Argument(metavar="FOLDER", help="The folder of a stored run or study.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object.")]


Command = Callable[..., None]


def _scenario_options(
    games: Annotated[str | None, Option(metavar="N", help="Games to play, such as 50000 or 1M.")] = None,
    seed: Annotated[str | None, Option(metavar="N", help="The same seed gives the same games.")] = None,
    set: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Override any key, such as rules.face_down=6. May be repeated."),
    ] = None,
) -> None:
    """The options that change a scenario."""


def _execution_options(
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where to store the results; by default under runs/.")
    ] = None,
    threads: Annotated[int | None, Option(metavar="N", help="By default, one for each core.")] = None,
    engine: Annotated[
        str, Option(metavar="auto|general|lanes", help="All give the same games; auto takes the fastest.")
    ] = "auto",
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace earlier results in the folder.")] = False,
) -> None:
    """The options that say where and how it is played."""


def _adding(*groups: Callable[..., None]) -> Callable[[Command], Command]:
    """A decorator that gives a command the groups' options. Its `**options` gets those that have a value."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def extended(**given: Any) -> None:
            command(**{name: value for name, value in given.items() if value is not None})

        declared = [p for source in (*groups, command) for p in inspect.signature(source).parameters.values()]
        return with_parameters(extended, [p for p in declared if p.kind is not p.VAR_KEYWORD])

    return decorate


with_scenario_options = _adding(_scenario_options)
with_simulation_options = _adding(_scenario_options, _execution_options)


def with_parameters(command: Command, parameters: Sequence[inspect.Parameter]) -> Command:
    """typer reads a command's arguments and options from its signature."""
    by_keyword = [p.replace(kind=p.KEYWORD_ONLY) for p in parameters]
    command.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in parameters}
    return command


def study_parameters(study: Study) -> list[inspect.Parameter]:
    """Its argument, its own options, and --json."""
    declared: dict[str, tuple[Any, Any]] = {}
    if own := study.argument:
        argument = Argument(metavar=own.metavar, help=own.help, autocompletion=complete_scenario)
        declared[own.name] = Annotated[list[str] if own.repeated else str, argument], inspect.Parameter.empty
    else:
        declared["scenario"] = ScenarioArgument, inspect.Parameter.empty
    for own in study.options:
        kind = list[str] if own.repeated else str if own.default is None else float
        declared[own.name] = Annotated[kind, Option(metavar=own.metavar, help=own.help)], own.default
    declared["as_json"] = JsonOption, False
    return [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
        for name, (annotation, default) in declared.items()
    ]
