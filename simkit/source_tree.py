"""Where simkit's own code lies, and whose code any other file is. No other module names a folder."""

import hashlib
import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
RULEBOOKS = PACKAGE / "rulebooks"
GENERATED = "<simkit "  # how the file name of generated code starts

_KERNEL_LAYERS = ("contract", "compiler", "kit", "players", "engine")
# These games are tested with every check on, so they may run without. Any other folder keeps the checks.
_TESTED_GAMES = tuple(
    RULEBOOKS / name for name in ("deck_builder", "palace", "royal_hush", "tough_luck", "trump_the_loser")
)


def digest_of(sources: Iterable[bytes]) -> str:
    """The same wherever the files lie, and whichever line ends they were saved with."""
    return hashlib.sha256(b"".join(b"\n".join(text.splitlines()) + b"\0" for text in sources)).hexdigest()


def python_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("[!.]*.py"), key=Path.as_posix)


@cache
def folder_digest(folder: Path) -> str:
    """Of every Python file at any depth, as it was when this process first asked."""
    if not (files := python_files(folder)):
        raise FileNotFoundError(f"{folder} holds no Python source")
    return digest_of(map(Path.read_bytes, files))


@cache
def kernel_source_digest() -> str:
    """Of all that any kernel is built from, but for its game."""
    shared = [file.read_bytes() for file in sorted(PACKAGE.glob("*.py"))]
    return digest_of([*shared, *(folder_digest(PACKAGE / layer).encode() for layer in _KERNEL_LAYERS)])


@cache
def game_folder(file: str) -> Path | None:
    """The folder of the built-in game that a file belongs to."""
    return next((folder for folder in Path(file).resolve().parents if folder.parent == RULEBOOKS), None)


@cache
def is_simkits(file: str) -> bool:
    """Whether a file is part of simkit itself. A game is not, even a built-in one."""
    in_package = Path(file).resolve().is_relative_to(PACKAGE) and not file.startswith("<")
    return file.startswith(GENERATED) or (in_package and not game_folder(file))


def is_trusted(function: Callable[..., Any]) -> bool:
    """Whether simkit's tests vouch for a rule. Where it lies decides, not its module's name."""
    file = function.__code__.co_filename
    return is_simkits(file) or game_folder(file) in _TESTED_GAMES


@cache
def is_game_code(file: str) -> bool:
    """Whether a file holds a game or a strategy, and not simkit, Python or a library that they build on."""
    path = Path(file).resolve()
    if (
        file.startswith(("<", "unknown location"))
        or path.parent.name.startswith("kernel_")
        or is_simkits(file)
    ):
        return False
    if any(map(path.is_relative_to, _library_folders())):
        return False
    return not path.is_relative_to(Path(os.__file__).resolve().parent) or "site-packages" in path.parts


@cache
def _library_folders() -> list[Path]:
    specs = map(find_spec, ("numba", "numpy", "pydantic"))
    return [Path(spec.origin).resolve().parent for spec in specs if spec and spec.origin]
