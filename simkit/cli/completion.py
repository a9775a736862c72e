"""What the shell offers for an argument. It runs at every Tab, so it imports no game."""

import os
import re
from pathlib import Path

from simkit.loading.names import game_entry_points

_NEEDS_NO_QUOTES = re.compile(r"\w[\w.-]*")


def complete_game(incomplete: str) -> list[str]:
    return _games_and_files(incomplete, (".py",))


def complete_scenario(incomplete: str) -> list[str]:
    return _games_and_files(incomplete, (".toml", ".py"))


def _games_and_files(incomplete: str, suffixes: tuple[str, ...]) -> list[str]:
    """Given nothing, a shell completes paths by itself, and quotes them properly."""
    games = sorted(name for name in game_entry_points() if name.startswith(incomplete))
    if not games:
        return []
    nearby = (path for path in Path().glob(f"{incomplete}*") if _NEEDS_NO_QUOTES.fullmatch(path.name))
    return games + sorted(
        path.name + os.sep * path.is_dir() for path in nearby if path.is_dir() or path.suffix in suffixes
    )
