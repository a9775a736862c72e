"""`#where=Set:Base`: only some of a list's rows."""

from simkit.contract.attributes import attribute_name
from simkit.errors import InputError, suggest
from simkit.scenario.card_names import folded
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.reading.written import clipped, quoted


def rows_where(rows: list[Row], selection: Selection) -> tuple[list[Row], int]:
    """The header, what is above it and the rows that match; and how many were left out."""
    kept = rows
    for heading, values in selection.where if rows else ():
        header, column = _column_headed(heading, rows)
        body = [row for row in rows if row.number > header.number and row.cells != header.cells]
        found = {_plain(row.at(column)): row.at(column) for row in body}
        for value in values:
            if _plain(value) not in found:
                advice = suggest(value, filter(None, found.values()))
                raise InputError(f"no row has {quoted(value)} in column `{clipped(heading)}`; {advice}")
        _refuse_merged_cells(body, column, heading)
        wanted = set(map(_plain, values))
        kept = [row for row in kept if row.number <= header.number or _plain(row.at(column)) in wanted]
    return kept, len(rows) - len(kept)


def _plain(cell: str) -> str:
    return (
        str(words.count_in(cell)) if cell[:1].isdigit() and words.count_in(cell) is not None else folded(cell)
    )


def _column_headed(heading: str, rows: list[Row]) -> tuple[Row, int]:
    top = [row for row in rows[: words.HEADER_WITHIN] if len(row.filled) > 1] or rows[:1]
    for row in top:
        found = [
            c for c, cell in enumerate(row.cells) if cell and attribute_name(cell) == attribute_name(heading)
        ]
        if len(found) > 1:
            raise row.fault(f"several columns are headed `{clipped(heading)}`; rename all but one.")
        if found:
            return row, found[0]
    header = max(top, key=lambda row: len(row.filled))
    raise header.fault(f"there is no column `{clipped(heading)}`; {suggest(heading, header.filled)}")


def _refuse_merged_cells(body: list[Row], column: int, heading: str) -> None:
    """A value that is written once for a group of rows would bring only the first of them."""
    table = [row for row in body if len(row.filled) > 1 and not words.is_total(row.filled[0])]
    written = [row.at(column) for row in table if row.at(column)]
    if table and table[0].at(column) and len(set(written)) == len(written) < len(table):
        raise next(row for row in table if not row.at(column)).fault(
            f"column `{clipped(heading)}` is blank here, which may mean the same as above; "
            "fill it in on every row."
        )
