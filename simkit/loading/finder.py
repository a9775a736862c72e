"""Finding a game, in a file or by name, and a strategy in a file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from simkit.contract.complaints import WrongDeclaration
from simkit.contract.game import Game, Strategy
from simkit.contract.rulebook import STRATEGY_PARAMETERS, Rulebook, check_rule
from simkit.errors import InputError, suggest
from simkit.failing_lines import at_line
from simkit.loading.declaration_lines import line_of
from simkit.loading.identity import digest_of_installed, digest_of_object
from simkit.loading.names import game_entry_points, name_meant
from simkit.loading.source_files import SourceFile, is_source_file, run_source_file
from simkit.loading.undeclared import undeclared_uses
from simkit.players.agent import Agent
from simkit.players.registry import agents_of
from simkit.players.scripted import Scripted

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
        with _at_its_line("its declaration", game):
            return _checked(Rulebook(game, digest_of_installed(game, entry), installed=True))
    except Exception as fault:  # importing someone's package can raise anything
        raise InputError(
            f"the game `{name}` ({entry.value}) cannot be loaded: {fault}", getattr(fault, "multiline", False)
        ) from fault


@cache
def _from_file(source: SourceFile) -> Rulebook:
    game = getattr(source.module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(f"{source.path} holds no game: it must end with `GAME = Game(...)`.")
    with _at_its_line(str(source.path), game):
        return _checked(Rulebook(game, source.digest, file=source.path))


@cache
def agent_in(source: SourceFile, book: Rulebook) -> Agent:
    declared = getattr(source.module, "STRATEGY", None)
    if declared is None:
        raise InputError(f"{source.path} holds no strategy: it must end with `STRATEGY = Strategy(...)`.")
    strategy = declared if isinstance(declared, Strategy) else Strategy(declared)
    with _at_its_line(str(source.path)):
        check_rule(strategy.choose, "STRATEGY", STRATEGY_PARAMETERS)
        _check_seatable(book, strategy)
    _check_uses(book, [strategy.choose])
    return Scripted(strategy)


def _from_object(game: Game) -> Rulebook:
    with _at_its_line(f"the game `{game.name}`", game):
        book = _checked(Rulebook(game))
    book.digest = digest_of_object(book)
    return book


@contextmanager
def _at_its_line(origin: str, game: Game | None = None) -> Iterator[None]:
    """Refuse a wrong declaration. Where its line cannot be found, the message names its `origin`."""
    try:
        yield
    except WrongDeclaration as fault:
        if place := line_of(fault, game):
            raise InputError(at_line(place, str(fault)), multiline=True) from None
        raise InputError(f"{origin}: {fault}") from None
    except TypeError as fault:
        raise InputError(f"{origin}: {fault}.") from None


def _checked(book: Rulebook) -> Rulebook:
    _check_seatable(book)
    _check_uses(book, book.rule_functions().values())
    return book


def _check_uses(book: Rulebook, rules: Iterable[Any]) -> None:
    for place, cause in undeclared_uses(book, rules):
        raise InputError(at_line(place, cause), multiline=True)


def _check_seatable(book: Rulebook, *others: Strategy) -> None:
    """Players share a record, so their parameters must not clash."""
    book.player_layout([*(a.parameters for a in agents_of(book).values()), *(s.parameters for s in others)])
