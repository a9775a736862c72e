"""A failure in a game's code, as a few lines about the designer's own file."""

import linecache
import traceback
from pathlib import Path

from simkit.errors import SimkitError
from simkit.source_tree import is_game_code


def quote_line(file: str, line: int) -> str:
    linecache.checkcache(file)
    path = Path(file).absolute()
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return f"{shown}, line {line}:\n    {linecache.getline(file, line).strip()}"


def at_line(place: tuple[str, int] | None, complaint: str) -> str:
    return f"{quote_line(*place)}\n{complaint}" if place else complaint


def describe_failure(error: BaseException) -> str:
    """What went wrong, at the innermost line of the game's own code that it passed through."""
    what = str(error) if isinstance(error, SimkitError) else f"{type(error).__name__}: {error}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_game_code(frame.filename)]
    if not frames or not isinstance(frames[-1].lineno, int):
        return what
    return f"{quote_line(frames[-1].filename, frames[-1].lineno)}\n{what}"
