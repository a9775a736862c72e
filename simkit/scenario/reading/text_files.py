"""A user's files, read within a limit on their size."""

import stat
from pathlib import Path

from simkit.errors import InputError, suggest

MEGABYTE = 1_000_000


def read_bytes(path: Path, noun: str, most_bytes: int) -> bytes:
    """`noun` says what the file should be, for messages."""
    try:
        if stat.S_ISDIR(mode := path.stat().st_mode):
            raise InputError(f"{path}: this is a folder, not a {noun}.")
        if not stat.S_ISREG(mode):  # it may never end, or never begin
            raise InputError(f"{path}: this is a pipe or a device, not a {noun}.")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such {noun}{_nearby(path)}") from None
    except PermissionError as fault:
        raise InputError(
            f"{path}: the {noun} cannot be read: {fault.strerror}. If another program has it open, close it."
        ) from None
    except (OSError, ValueError) as fault:
        reason = fault.strerror if isinstance(fault, OSError) else fault
        raise InputError(f"{path}: the {noun} cannot be read: {reason}.") from None
    if len(data) > most_bytes:
        raise InputError(f"{path}: a {noun} may be at most {most_bytes // MEGABYTE} MB.")
    return data


def _nearby(path: Path) -> str:
    try:
        names = sorted(other.name for other in path.parent.iterdir() if other.suffix == path.suffix)
    except (OSError, ValueError):
        names = []
    return f"; {suggest(path.name, names)}" if names and path.suffix else "."
