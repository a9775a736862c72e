"""Where simkit keeps what it can make again, and for how long."""

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from simkit.held_files import remove_file

_DAYS_KEPT_UNUSED = 30


def cache_folder() -> Path:
    return Path(os.environ.get("SIMKIT_CACHE_DIR") or platformdirs.user_cache_dir("simkit"))


def mark_used(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def forget_unused(entries: Iterable[Path]) -> None:
    """Every edit of a game leaves some behind."""
    for entry in entries:
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _DAYS_KEPT_UNUSED * 86_400:
                (shutil.rmtree if entry.is_dir() else remove_file)(entry)
