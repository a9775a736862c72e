"""A sheet's text as rows. Its cards may all be new, so the separator is known by the shape that it gives."""

import csv
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.formats.text import SEPARATORS, lines_of
from simkit.scenario.deck_lists.rows import Row

_SAMPLE_ROWS = 300


def likeliest_separator(text: str, is_heading: Callable[[str], bool]) -> str:
    """Empty for a single column."""

    def score(separator: str) -> tuple[int, float]:
        records = [
            record for record in _records(text, separator, _SAMPLE_ROWS) if any(map(str.strip, record))
        ]
        split = [record for record in records if len(record) > 1]
        headings = (
            sum(is_heading(cell.strip()) for cell in record) for record in split[: words.HEADER_WITHIN]
        )
        alike = max(Counter(map(len, split)).values(), default=0)
        return max(headings, default=0), alike / max(len(records), 1)

    # Commas come last, since they also stand in prose, in lists and in numbers.
    scores = {separator: score(separator) for separator in sorted(SEPARATORS, key=lambda mark: mark == ",")}
    best = max(scores, key=lambda mark: (scores[mark][0] > 1, scores[mark][1], scores[mark][0]))
    headings, share = scores[best]
    return best if headings or share > 0.5 else ""


def check_shape(text: str, separator: str, header: Row, rows: list[Row]) -> None:
    """A stray separator shifts a row's cells, and two stray quotation marks swallow the rows between."""
    # A spreadsheet pads the header as far as any note beside the table, which `Row` does not keep.
    width = len((_records(text, separator, header.number) or [[]])[-1])
    for row in (row for row in rows if row.number > header.number and not words.is_remark(row.filled[0])):
        if len(row.cells) > max(width, len(header.cells)):
            raise row.fault(
                "there are more cells than headings. Put quotation marks round any cell that holds "
                f"`{separator}`, or give the last column a heading."
            )
        for line in (line for cell in row.cells for line in cell.splitlines()[1:]):
            parts = line.split(separator)
            if len(parts) >= len(header.cells) > 1 and not any(part.startswith(" ") for part in parts[1:]):
                raise row.fault("a quotation mark opens here and takes in the rows below; remove it.")


def _records(text: str, separator: str, most: int) -> list[list[str]]:
    records: list[list[str]] = []
    with suppress(csv.Error):
        for record in islice(csv.reader(lines_of(text), delimiter=separator, skipinitialspace=True), most):
            records.append(record)
    return records
