"""The process that compiles ahead. This module imports little, so it can start before numba loads."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from simkit.compiler.cache_folder import cache_folder

Helper = subprocess.Popen[bytes]

# Nearly all that its imports make lives until it ends.
_PROGRAM = "import gc; gc.disable(); import simkit.verifying.compiling_ahead as it; it.compile_as_ordered()"

_standing_by: list[Helper] = []


def verified_folder() -> Path:
    """It has an empty file for each check that was passed."""
    return cache_folder() / "verified"


@contextmanager
def helper_process() -> Iterator[Helper]:
    """It waits for an order on its standard input."""
    command = [sys.executable, "-P", "-c", _PROGRAM]
    if _standing_by:
        helper = _standing_by.pop()
    else:
        helper = subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)
    with helper:
        try:
            yield helper
        finally:
            helper.kill()


@contextmanager
def helper_standing_by(game: str) -> Iterator[None]:
    """If a game's file is newer than the last check, the helper does its imports while this process does."""
    with ExitStack() as stack:
        with suppress(OSError, ValueError):
            if _seems_edited(Path(game)):
                _standing_by.append(stack.enter_context(helper_process()))
                stack.callback(_standing_by.clear)
        yield


def _seems_edited(file: Path) -> bool:
    if file.suffix != ".py" or not file.is_file():
        return False
    checks = verified_folder()
    return not checks.exists() or file.stat().st_mtime > checks.stat().st_mtime
