"""What a function that simulates was asked for: the shared options, and the command that repeats it."""

import json
import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict, TypeVar

from simkit.errors import suggest
from simkit.runs.execution import Execution
from simkit.scenario.axes import spelt
from simkit.scenario.loading import Source, load_draft, load_scenario
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import Overrides, read_overrides
from simkit.scenario.resolve import Draft

PathLike = str | os.PathLike[str]
T = TypeVar("T")


class Simulating(TypedDict, total=False):
    """The options of every function that simulates. `simkit.run` documents them."""

    set: Overrides
    games: int | str | None
    seed: int | str | None
    out: PathLike | None
    threads: int | None
    engine: str
    scheduler: Any
    overwrite: bool
    progress: Callable[[str, int, int], None] | None


class Request:
    """`sources` are the command's arguments, and `own` its own options, as the command line spells them."""

    def __init__(self, command: str, sources: Sequence[Source], options: Simulating, **own: Any) -> None:
        for name in options.keys() - Simulating.__annotations__.keys():
            raise TypeError(
                f"{command}() has no option `{name}`; {suggest(name, Simulating.__annotations__)}"
            )
        self.command, self.sources, self.own, self.options = command, sources, own, options.copy()
        self.options["set"] = reusable(options.get("set", ()))
        self.out = None if (out := options.get("out")) is None else Path(out)
        self.overwrite = options.get("overwrite", False)
        threads, engine = options.get("threads"), options.get("engine", "auto")
        self.execution = Execution(
            threads,
            engine,
            options.get("progress"),
            scheduler=options.get("scheduler"),
            training_progress=options.get("progress"),
        )

    @property
    def gives_games(self) -> bool:
        return self.options.get("games") is not None or "games" in read_overrides(self.options["set"])

    def load(self, source: Source, most_games: int | None = None) -> Scenario:
        """`most_games` replaces the scenario's own number, where the command decides how many to play."""
        return load_scenario(source, **self._overrides(most_games))

    def draft(self, source: Source, most_games: int | None = None) -> Draft:
        return load_draft(source, **self._overrides(most_games))

    def _overrides(self, most_games: int | None) -> dict[str, Any]:
        options = self.options
        games = options.get("games") if self.gives_games else most_games
        return {"set": options["set"], "games": games, "seed": options.get("seed")}

    @property
    def command_line(self) -> str | None:
        """As it is stored; to show it, use `requoted`. None where Python objects were given."""
        paths = [os.fspath(source) for source in self.sources if isinstance(source, str | os.PathLike)]
        if len(paths) < len(self.sources):
            return None
        words = ["simkit", self.command, *paths]
        shared = {name: self.options.get(name) for name in ("games", "seed", "set")}
        for name, value in {**self.own, **shared}.items():
            flag = f"--{name.replace('_', '-')}"
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words += [word for text in _texts(value) for word in (flag, text)]
        return shlex.join(words)


def reusable(given: T) -> T | list[str]:
    """A generator of texts would be empty for all but the first to read it."""
    return list(given) if isinstance(given, Iterator) else given


def _texts(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{key}={_as_typed(setting.value)}" for key, setting in read_overrides(value).items()]
    return [str(item) for item in value] if _is_list(value) else [str(value)]


def _as_typed(value: Any) -> str:
    if _is_list(value):
        return ",".join(json.dumps(list(item)) if _is_list(item) else spelt(item) for item in value)
    return spelt(value)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)
