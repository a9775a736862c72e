"""`cells.csv`: a sweep's grid, with a column for each key that it varies."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simkit.errors import RunError
from simkit.reporting.csv_format import _cell
from simkit.runs.files import write_atomically


def publish_cells(cells: Sequence[Mapping[str, Any]], folder: Path) -> None:
    sink, path = io.StringIO(), folder / "cells.csv"
    writer = csv.writer(sink, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in [cells[0], *(cell.values() for cell in cells)])
    text = sink.getvalue()
    try:
        write_atomically(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"))
    except OSError as error:
        raise RunError(f"Cannot write {path}: {error.strerror}.") from error
