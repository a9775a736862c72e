"""The folder that the studio was started in. The page can name no file outside it."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from simkit.errors import InputError
from simkit.new_files import write_new

SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_BETWEEN_NAMES = re.compile(r"""[,=:;#+&\[\]"']""")  # in a strategy, a deck or a study's option
_UNSAFE_IN_A_NAME = re.compile(r"[^\w ()-]+")


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def holds(self, path: str | Path) -> bool:
        """Links are followed."""
        try:
            return Path(os.path.realpath(self.root / path)).is_relative_to(self.root)
        except (OSError, ValueError):
            return False

    def inside(self, path: str) -> Path:
        if not self.holds(path):
            raise InputError(
                f"`{path[:200]}` is outside the folder that the studio was started in. "
                "Copy it there, or start the studio in a folder that holds it."
            )
        return Path(os.path.realpath(self.root / path))

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def require_no_way_out(self, value: Any) -> None:
        """Several kinds of setting can name a file, so whatever could be a path is checked."""
        for each in value if isinstance(value, list) else ():
            self.require_no_way_out(each)
        while isinstance(value, str):
            for part in (value, *_BETWEEN_NAMES.split(value)):
                self.inside(part.strip().replace("\\", "/"))
            value = None if unquote(value) == value else unquote(value)

    def take_sheet(self, name: str, data: bytes) -> tuple[Path, bool]:
        """The file that now holds a dropped sheet, and whether it is new. No file is replaced."""
        dropped = PureWindowsPath(name)  # which knows both kinds of slash
        if (suffix := dropped.suffix.lower()) not in SHEETS:
            raise InputError(
                f"only a card sheet can be dropped here ({', '.join(SHEETS)}). "
                "To open a game or a scenario, put its file in the studio's folder."
            )
        stem = _UNSAFE_IN_A_NAME.sub("-", dropped.stem)[:50].strip(" -") or "cards"
        file = next(each for each in self.numbered(stem, suffix) if self._can_hold(each, data))
        is_new = not file.exists()
        if is_new:
            write_new(file, data)
        return file, is_new

    def numbered(self, stem: str, suffix: str = "") -> Iterator[Path]:
        return (self.root / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))

    def _can_hold(self, file: Path, data: bytes) -> bool:
        return not os.path.lexists(file) or (
            self.holds(file) and file.is_file() and file.read_bytes() == data
        )
