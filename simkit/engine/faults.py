"""Turn a failure in a game's code into a few lines about the designer's own file."""

import linecache
import traceback
from pathlib import Path

import numba
import numpy

from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.errors import RuleError, SimkitError

_NOT_THE_GAMES = tuple(
    str(folder)
    for folder in (Path(__file__).parent, Path(numba.__file__).parent, Path(numpy.__file__).parent, "<")
)


def quote_line(file: str, line: int) -> str:
    linecache.checkcache(file)
    return f"{file}, line {line}:\n    {linecache.getline(file, line).strip()}"


def is_game_code(file: str) -> bool:
    library = Path(traceback.__file__).parent
    in_simkit = Path(file).is_relative_to(Path(__file__).parents[1]) and "rulebooks" not in Path(file).parts
    in_python = Path(file).is_relative_to(library) and "site-packages" not in Path(file).parts
    return not (file.startswith(_NOT_THE_GAMES) or in_simkit or in_python)


def describe_failure(error: BaseException) -> str:
    """What went wrong, at the innermost line of the game's own code that it passed through."""
    what = str(error) if isinstance(error, SimkitError) else f"{type(error).__name__}: {error}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_game_code(frame.filename)]
    if not frames or not isinstance(frames[-1].lineno, int):
        return what
    return f"{quote_line(frames[-1].filename, frames[-1].lineno)}\n{what}"


def explain_fault(table: Table, seed: int, game: int, error: Exception) -> RuleError:
    """A kernel can say little of why it failed, so the game is played again uncompiled."""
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
    return RuleError(f"{table.book.title} failed {when} of game {game:,}, seed {seed}.\n{cause}")
