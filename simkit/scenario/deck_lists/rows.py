"""What every kind of file is read into, and the limits on it."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from simkit.errors import InputError

MAX_BYTES = 50_000_000
MAX_UNPACKED = 200_000_000
MAX_ROWS = 100_000
MAX_CELLS = 3_000_000
NO_VALUE = "#NO VALUE!"  # stands for a formula that was saved without its result
_PADDING = " \u200b\u200e\u200f\u2060\ufeff\x1a"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, problem: str) -> InputError:
        return InputError(f"row {self.number}: {problem}")


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[Row]


def filled_rows(records: Iterable[Iterable[str]]) -> list[Row]:
    """The rows that hold anything, without the space around cells or the empty cells at their ends."""
    rows, area = [], 0
    for number, record in enumerate(records, start=1):
        cells = [cell.strip().strip(_PADDING) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        area += len(cells)
        check_size(number, area)
        if cells:
            rows.append(Row(number, tuple(cells)))
    return rows


def check_size(rows: int, cells: int) -> None:
    if rows > MAX_ROWS + 1:  # the header is free
        raise InputError(f"a deck list may have at most {MAX_ROWS:,} rows, and this reaches row {rows:,}.")
    if cells > MAX_CELLS:
        raise InputError(f"a deck list may span at most {MAX_CELLS:,} cells; delete the stray columns.")


def within(place: object, fault: InputError) -> InputError:
    """The fault, with its file or sheet named first."""
    return InputError(f"{place}{', ' if str(fault).startswith(('row ', 'sheet ')) else ': '}{fault}")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@cache  # asked of every cell in a workbook
def column_at(letters: str) -> int:
    return sum(26**place * (ord(char) - ord("A") + 1) for place, char in enumerate(letters.upper()[::-1])) - 1
