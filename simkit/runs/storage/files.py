"""Writing files so that each is whole or absent."""

import os
from pathlib import Path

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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
