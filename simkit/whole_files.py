"""Writing files so that each is whole or absent."""

import os
from contextlib import suppress
from pathlib import Path

from simkit.held_files import remove_file, replace_file

DRAFT_SUFFIX = ".draft"  # never `.parquet`: DuckDB's wildcards match hidden files too


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    """`durable` also waits for the disk, for a file that no checksum guards against a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}{DRAFT_SUFFIX}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace_file(draft, path)
    except BaseException:
        with suppress(OSError):
            remove_file(draft)
        raise
