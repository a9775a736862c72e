"""Tables as CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import fields

from simkit.analysis.estimates import Estimate, estimates_json
from simkit.reporting.wording import printable

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[-=+@－＝＋＠]")  # noqa: RUF001


def estimates_csv(rows: Iterable[Estimate]) -> bytes:
    """A missing figure or an open bound is empty, as `-inf` would be read as a formula."""
    return render_csv(
        [field.name for field in fields(Estimate)], (row.values() for row in estimates_json(rows))
    )


def render_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    sink = io.StringIO()
    writer = csv.writer(sink, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in (columns, *rows))
    text = sink.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text
