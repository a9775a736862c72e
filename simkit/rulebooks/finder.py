"""Finding a game by name. Built-in games are entry points, like those of any other package."""

import hashlib
import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from simkit.engine.game import Game
from simkit.engine.rulebook import Rulebook
from simkit.errors import InputError, suggest

ENTRY_POINT_GROUP = "simkit.games"


def installed_games() -> list[str]:
    """The names that `find_rulebook` knows. No game is imported."""
    return sorted(_entry_points())


@cache
def find_rulebook(name: str) -> Rulebook:
    entry = _entry_points().get(name)
    if entry is None:
        raise InputError(f"there is no game called `{name[:100]}`; {suggest(name, installed_games())}")
    try:
        game = entry.load()
        if not isinstance(game, Game):
            raise TypeError("it is not a `Game`")
        if game.name != name:
            # A stored run finds its game again by the name that the game gives itself.
            raise TypeError(f"it calls itself `{game.name}`; give its entry point the same name")
        return Rulebook(game, _digest(_source_files(entry.module)))
    except Exception as fault:  # importing someone's package can raise anything
        raise InputError(f"the game `{name}` ({entry.value}) cannot be loaded: {fault}") from fault


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def _source_files(module_name: str) -> list[Path]:
    """All of a package's Python files, or a module's only one."""
    module = sys.modules[module_name]
    if folders := getattr(module, "__path__", None):
        found = (file for folder in folders for file in Path(folder).rglob("[!.]*.py"))
        return sorted(found, key=Path.as_posix)
    return [Path(str(module.__file__))]


def _digest(files: list[Path]) -> str:
    """The same wherever the files lie, and whichever line ends their checkout gave them."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(b"\n".join(file.read_bytes().splitlines()) + b"\0")
    return digest.hexdigest()
