"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simkit.cli.completion import complete_scenario

ScenarioArgument = Annotated[
    str,
    Argument(metavar="SCENARIO", help="A scenario file, or just a game.", autocompletion=complete_scenario),
]
FolderArgument = Annotated[Path, Argument(metavar="FOLDER", help="The folder of a stored run or study.")]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object.")]

PrecisionOption = Annotated[
    list[str] | None,
    Option(metavar="METRIC=WIDTH", help="Play until this half-width is reached, as in win_share=0.001."),
]

Command = Callable[..., None]


def _scenario_options(
    games: Annotated[str | None, Option(metavar="N", help="Games to play, such as 50000 or 1M.")] = None,
    seed: Annotated[str | None, Option(metavar="N", help="The same seed gives the same games.")] = None,
    set: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Override any key, such as rules.face_down=6. May be repeated."),
    ] = None,
) -> dict[str, Any]:
    return {"games": games, "seed": seed, "set": set or ()}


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
) -> dict[str, Any]:
    return {"out": out, "threads": threads, "engine": engine, "scheduler": scheduler, "overwrite": overwrite}


def _adding(group: Callable[..., dict[str, Any]]) -> Callable[[Command], Command]:
    """A decorator that gives a command the group's options, which it receives in its `**options`."""
    shared = inspect.signature(group).parameters

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def extended(**given: Any) -> None:
            values = group(**{name: given.pop(name) for name in shared})
            command(**given, **values)

        own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*shared.values(), *own)]
        extended.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        extended.__annotations__ = {p.name: p.annotation for p in parameters}
        return extended

    return decorate


with_scenario_options = _adding(_scenario_options)


def with_simulation_options(command: Command) -> Command:
    return with_scenario_options(_adding(_execution_options)(command))
