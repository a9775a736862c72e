"""The data files that a designer's code reads while it is loaded, such as a sheet of points."""

import hashlib
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

_CODE = (".py", ".pyc")
_SYSTEM = (sys.prefix, sys.base_prefix, "/dev", "/etc", "/proc", "/sys", "/usr")

# Each file that was opened, the module whose top level was running, and whether it was for writing.
Opened = list[tuple[Path, Path, bool]]
_opened: ContextVar[Opened | None] = ContextVar("opened", default=None)


@contextmanager
def noting_files_read() -> Iterator[Opened]:
    _listen()
    token = _opened.set(opened := Opened())
    try:
        yield opened
    finally:
        _opened.reset(token)


def data_read_by(modules: list[Path], opened: Opened) -> dict[Path, bytes]:
    """Only by these, since what a library reads for itself would differ between machines."""
    written = {file for file, _, writing in opened if writing}
    data = {}
    for file, module, _ in opened:
        if module in modules and file not in written and _is_data(file, modules[0].parent):
            with suppress(OSError, ValueError):
                if file.is_file():
                    data[file] = file.read_bytes()
    return data


def summaries(data: Mapping[Path, bytes]) -> list[bytes]:
    """A line for each file: the same wherever it lies, and whichever line ends a text was saved with."""
    return sorted(
        f"{hashlib.sha256(_with_plain_line_ends(content)).hexdigest()} {file.name!a}".encode()
        for file, content in data.items()
    )


def _with_plain_line_ends(content: bytes) -> bytes:
    is_text = content.translate(None, b"\t\n\r").decode("ascii", "ignore").isprintable()
    return content.replace(b"\r\n", b"\n") if is_text else content


@cache
def _listen() -> None:
    sys.addaudithook(_note)  # a hook cannot be removed, so there is one for good


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or (opened := _opened.get()) is None or isinstance(arguments[0], int):
        return
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame:
        # Links are not followed, so that a worker is sent the file under the name that the game uses.
        file = Path(os.path.abspath(os.fsdecode(arguments[0])))  # noqa: PTH100
        opened.append((file, Path(frame.f_code.co_filename), bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))))


def _is_data(file: Path, folder: Path) -> bool:
    beside = file.is_relative_to(folder)
    folders = (file.relative_to(folder) if beside else file).parts[:-1]
    if file.suffix in _CODE or any(name.startswith(".") or name.endswith("-packages") for name in folders):
        return False
    return beside or not any(map(file.is_relative_to, _SYSTEM))
