"""Writing the file that a designer starts from: the starter game, or a copy of an installed one."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path

from simkit.errors import InputError
from simkit.held_files import remove_file
from simkit.loading.finder import find_rulebook
from simkit.loading.names import game_entry_points
from simkit.loading.new_game.declaring import SheetColumns, literal, with_columns
from simkit.loading.new_game.joining import CannotJoin, joined_source
from simkit.new_files import write_new

_STARTER = "simkit.loading.new_game.starter"
_SHEET_STARTER = "simkit.loading.new_game.sheet_starter"
_SAFE_NAME = re.compile(r"[^\W_][\w-]{0,49}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def write_new_game(name: str, based_on: str | None, folder: Path) -> Path:
    """Write NAME.py into `folder`. No file is ever replaced."""
    name = name.removesuffix(".py")
    arguments = _arguments(name)
    if based_on is None:
        return _write(folder / f"{name}.py", joined_source(_STARTER, "GAME", arguments), {})
    return _write(folder / f"{name}.py", *_copy(based_on, name, arguments))


def write_sheet_game(name: str, sheet: str, columns: SheetColumns, folder: Path) -> Path:
    """The same, for a game that reads `sheet` where it lies, by its path from `folder`."""
    name = name.removesuffix(".py")
    arguments = _arguments(name) | {"sheets": literal({"standard": sheet})}
    source = with_columns(joined_source(_SHEET_STARTER, "GAME", arguments), columns)
    return _write(folder / f"{name}.py", source, {})


def _write(path: Path, source: str, sheets: dict[str, bytes]) -> Path:
    """All of the files, or none."""
    files = {path: source.encode(), **{path.with_name(name): data for name, data in sheets.items()}}
    with ExitStack() as undo:
        for file, data in files.items():
            write_new(file, data, "choose another name, or remove it")
            undo.callback(remove_file, file)
        undo.pop_all()
    return path


def _arguments(name: str) -> dict[str, str | None]:
    _check_name(name)
    title = re.sub(r"[-_]+", " ", name).strip()
    names = {"name": name, "title": title[0].upper() + title[1:]}
    # A lane kernel would go on playing the old rules after an edit.
    return {key: literal(text) for key, text in names.items()} | {"lanes": None}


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


def _copy(game: str, name: str, arguments: dict[str, str | None]) -> tuple[str, dict[str, bytes]]:
    """Its source, and a copy of each of its sheets, by the name of the file."""
    if not (book := find_rulebook(game)).installed:
        raise InputError(f"{game} is a file already: copy it, and change the `name` in its `Game(...)`.")
    entry = game_entry_points()[book.name]
    sheets, files = {}, {}
    try:
        for deck, text in book.game.sheets.items():
            file, *selectors = re.split(r"(?=#\w+=)", text, maxsplit=1)
            copy = f"{name}-{re.sub(r'[^A-Za-z0-9]+', '-', deck)}{Path(file).suffix}"
            sheets[deck], files[copy] = "".join([copy, *selectors]), Path(file).read_bytes()
        return joined_source(entry.module, entry.attr, arguments | {"sheets": literal(sheets)}), files
    except (CannotJoin, OSError) as fault:
        raise InputError(f"the game `{game}` cannot be copied into one file: {fault}.") from None
