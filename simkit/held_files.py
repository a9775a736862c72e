"""Replacing and removing files that another program may hold open, which Windows then refuses.

A virus scanner or a syncing folder lets go within a moment. A spreadsheet does not.
"""

import errno
import time
from collections.abc import Callable, Sequence
from pathlib import Path

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0.5, 0.5, 1.0)  # seconds


class HeldOpen(PermissionError):
    """Its `strerror` says what to close, for whichever message reports it."""

    def __init__(self, files: Sequence[Path]) -> None:
        names = " and ".join(file.name for file in files)
        verb, them = ("is", "it") if len(files) == 1 else ("are", "them")
        super().__init__(
            errno.EACCES, f"{names} {verb} open in another program, or write-protected; close {them}"
        )


def replace_file(draft: Path, file: Path) -> None:
    _patiently(lambda: draft.replace(file), file)


def remove_file(file: Path) -> None:
    """It need not exist."""
    _patiently(lambda: file.unlink(missing_ok=True), file)


def _patiently(change: Callable[[], object], file: Path) -> None:
    for pause in (0, *_PAUSES):
        if pause:
            time.sleep(pause)
        try:
            change()
        except PermissionError:
            continue
        return
    raise HeldOpen([file])
