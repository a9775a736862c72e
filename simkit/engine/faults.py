"""Turn a failure in a game's code into a few lines about the designer's own file."""

import linecache
import traceback
from pathlib import Path

import numba
import numpy
import pydantic

from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.errors import RuleError, SimkitError
from simkit.players.random import SEARCH

_SIMKIT = Path(__file__).resolve().parents[1]
_LIBRARIES = [Path(str(module.__file__)).resolve().parent for module in (numba, numpy, pydantic)]
_PYTHON = Path(traceback.__file__).resolve().parent


class GameFault(RuleError):
    def __init__(self, message: str, game: int = 0) -> None:
        super().__init__(message, multiline=True)
        self.game = game


def quote_line(file: str, line: int) -> str:
    linecache.checkcache(file)
    path = Path(file).absolute()
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return f"{shown}, line {line}:\n    {linecache.getline(file, line).strip()}"


def is_game_code(file: str) -> bool:
    path = Path(file).resolve()
    if file.startswith(("<", "unknown location")) or path.parent.name.startswith("kernel_"):
        return False
    if any(path.is_relative_to(library) for library in _LIBRARIES):
        return False
    if path.is_relative_to(_SIMKIT):
        return path.parent.is_relative_to(_SIMKIT / "rulebooks") and path.parent.name != "rulebooks"
    return not path.is_relative_to(_PYTHON) or "site-packages" in path.parts


def describe_failure(error: BaseException) -> str:
    """What went wrong, at the innermost line of the game's own code that it passed through."""
    what = str(error) if isinstance(error, SimkitError) else f"{type(error).__name__}: {error}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_game_code(frame.filename)]
    if not frames or not isinstance(frames[-1].lineno, int):
        return what
    return f"{quote_line(frames[-1].filename, frames[-1].lineno)}\n{what}"


def explain_fault(table: Table, seed: int, game: int, error: Exception) -> GameFault:
    """A kernel can say little of why it failed, so the game is played again uncompiled."""
    if any(contender.strategy is SEARCH for contender in table.lineup):
        # Uncompiled, a search player would take hours.
        return GameFault(
            f"{table.book.title} failed in game {game:,}, seed {seed}, or in one that `search` imagined "
            f"({error}).\nTo find the line, try `simkit verify` with more --games, or a run of `random`.",
            game,
        )
    cause, moves = f"{type(error).__name__}: {error} (only when compiled)", 0
    try:
        playthrough = Playthrough(table, seed, game)
        while not playthrough.state.over:
            moves += 1
            playthrough.apply(playthrough.choose())
        playthrough.check_result()
    except Exception as found:
        cause = describe_failure(found)
    when = f"at move {moves:,}" if moves else "in the set-up"
    return GameFault(f"{table.book.title} failed {when} of game {game:,}, seed {seed}.\n{cause}", game)
