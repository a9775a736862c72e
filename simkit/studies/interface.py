"""What a study is. The help and shell completion read this, so it imports nothing slow."""

import ast
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simkit.reporting.document import Contents
    from simkit.reporting.publishing import Report
    from simkit.studies.shared.stored import StoredStudy

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Parameter:
    """The argument of a study's command, or an option of its own. Its function has one of the same name."""

    name: str
    metavar: str
    help: str
    repeated: bool = False  # the function gets a list
    default: float | None = None  # an option that has one takes a number, and any other takes text


@dataclass(frozen=True)
class Study:
    """A folder `studies/NAME/` that `registry.py` lists.

    Its `command.toml` has `help`, any `[[options]]`, and an `[argument]` if that is not one scenario.
    Its `__init__.py` has the public function `NAME`, and `report_contents`.
    """

    name: str  # of its folder, its command and its function, and the `kind` in its manifests
    help: str
    argument: Parameter | None
    options: Sequence[Parameter]  # beside those that every simulation takes

    @property
    def function(self) -> Callable[..., "Report"]:
        """Plays the study into a folder, and writes its report there."""
        return getattr(import_module(f"simkit.studies.{self.name}"), self.name)

    def report_contents(self, stored: "StoredStudy") -> "Contents":
        """The report, from the folder alone. The study may be partial, but has played at least one run."""
        return import_module(f"simkit.studies.{self.name}").report_contents(stored)


@cache
def registered_studies() -> dict[str, Study]:
    lines = ast.parse((_HERE / "registry.py").read_bytes()).body
    names = [line.names[0].name for line in lines if isinstance(line, ast.ImportFrom)]
    return {name: _read_study(name) for name in names}


def _read_study(name: str) -> Study:
    command = tomllib.loads((_HERE / name / "command.toml").read_text("utf-8"))
    argument = Parameter(**command["argument"]) if "argument" in command else None
    options = [Parameter(**option) for option in command.get("options", [])]
    return Study(name, command["help"], argument, options)
