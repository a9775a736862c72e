"""Finding a game: in a file, or by name. Built-in games are entry points, like those of any other package."""

import os
import sys
from functools import cache
from pathlib import Path

from simkit.compiler.fingerprint import fingerprint
from simkit.contract.game import Game, Strategy
from simkit.contract.rulebook import STRATEGY_PARAMETERS, Rulebook, check_rule
from simkit.errors import InputError, suggest
from simkit.loading.names import game_entry_points, name_meant
from simkit.loading.source_files import SourceFile, digest_of, is_source_file, run_source_file

GameSource = str | os.PathLike[str] | Game


def installed_games() -> list[str]:
    """The names that `find_rulebook` knows. No game is imported."""
    return sorted(game_entry_points())


def find_rulebook(game: GameSource, folder: Path = Path()) -> Rulebook:
    """An installed game's name, the path of a .py file from `folder`, or the game itself."""
    if isinstance(game, Game):
        return _from_object(game)
    name = os.fspath(game)
    if is_source_file(name):
        return _from_file(run_source_file(folder / name))
    return _installed(name_meant(name, installed_games()) or name)


@cache
def _installed(name: str) -> Rulebook:
    entry = game_entry_points().get(name)
    if entry is None:
        known = [*installed_games(), *([f"{name}.py"] if os.path.lexists(f"{name}.py") else [])]
        raise InputError(f"there is no game called `{name[:100]}`; {suggest(name, known)}")
    try:
        game = entry.load()
        if not isinstance(game, Game):
            raise TypeError("it is not a `Game`")
        if game.name != name:
            # A stored run finds its game again by the name that the game gives itself.
            raise TypeError(f"it calls itself `{game.name}`; give its entry point the same name")
        return Rulebook(game, digest_of(map(Path.read_bytes, _source_files(entry.module))), installed=True)
    except Exception as fault:  # importing someone's package can raise anything
        raise InputError(f"the game `{name}` ({entry.value}) cannot be loaded: {fault}") from fault


@cache
def _from_file(source: SourceFile) -> Rulebook:
    game = getattr(source.module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(f"{source.path} holds no game: it must end with `GAME = Game(...)`.")
    try:
        return Rulebook(game, source.digest, file=source.path)
    except (TypeError, NameError) as fault:
        raise InputError(f"{source.path}: {fault}.") from None


@cache
def strategy_in(source: SourceFile, book: Rulebook) -> Strategy:
    declared = getattr(source.module, "STRATEGY", None)
    if declared is None:
        raise InputError(f"{source.path} holds no strategy: it must end with `STRATEGY = Strategy(...)`.")
    strategy = declared if isinstance(declared, Strategy) else Strategy(declared)
    try:
        check_rule(strategy.choose, "STRATEGY", STRATEGY_PARAMETERS)
        book.player_layout(known.parameters for known in (*book.strategies.values(), strategy))
    except TypeError as fault:
        raise InputError(f"{source.path}: {fault}.") from None
    return strategy


def _from_object(game: Game) -> Rulebook:
    try:
        book = Rulebook(game)
    except (TypeError, NameError) as fault:
        raise InputError(f"the game `{game.name}`: {fault}.") from None
    # There is no file to take a digest of, so it is taken of the code as loaded.
    functions = (*book.rule_functions().values(), game.prepare)
    book.digest = fingerprint(functions, book.state.dtype.descr, book.card_names, book.move_names)
    return book


def _source_files(module_name: str) -> list[Path]:
    """All of a package's Python files, or a module's only one."""
    module = sys.modules[module_name]
    if folders := getattr(module, "__path__", None):
        found = (file for folder in folders for file in Path(folder).rglob("[!.]*.py"))
        return sorted(found, key=Path.as_posix)
    return [Path(str(module.__file__))]
