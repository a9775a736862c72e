"""Writing the file that a designer starts from: the starter game, or a copy of an installed one."""

import json
import re
import sys
from pathlib import Path

from simkit.errors import InputError
from simkit.loading.finder import find_rulebook
from simkit.loading.names import game_entry_points
from simkit.loading.new_game.joining import CannotJoin, joined_source
from simkit.new_files import write_new

_STARTER = "simkit.loading.new_game.starter"
_SAFE_NAME = re.compile(r"[^\W_][\w-]{0,49}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def write_new_game(name: str, based_on: str | None, folder: Path) -> Path:
    """Write NAME.py into `folder`. No file is ever replaced."""
    name = name.removesuffix(".py")
    _check_name(name)
    title = re.sub(r"[-_]+", " ", name).strip()
    names = {"name": name, "title": title[0].upper() + title[1:]}
    # A lane kernel would go on playing the old rules after an edit.
    arguments = {key: json.dumps(text, ensure_ascii=False) for key, text in names.items()} | {"lanes": None}
    source = joined_source(_STARTER, "GAME", arguments) if based_on is None else _copy(based_on, arguments)
    path = folder / f"{name}.py"
    write_new(path, source.encode(), "choose another name, or remove it")
    return path


def _check_name(name: str) -> None:
    if not _SAFE_NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise InputError(
            f"`{name[:100]}` cannot name a game's file; use up to 50 letters, digits, hyphens and "
            "underscores, starting with a letter or digit, such as `my-game`."
        )
    if name in {*sys.stdlib_module_names, "simkit", "numpy", "numba", "pandas"}:
        raise InputError(
            f"{name}.py would hide Python's own `{name}` from scripts beside it; try `my-{name}`."
        )


def _copy(game: str, arguments: dict[str, str | None]) -> str:
    if not (book := find_rulebook(game)).installed:
        raise InputError(f"{game} is a file already: copy it, and change the `name` in its `Game(...)`.")
    entry = game_entry_points()[book.name]
    try:
        return joined_source(entry.module, entry.attr, arguments)
    except CannotJoin as fault:
        raise InputError(f"the game `{game}` cannot be copied into one file: {fault}.") from None
