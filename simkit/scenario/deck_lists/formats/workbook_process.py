"""A program: a workbook's bytes in, and its sheets or a refusal out, pickled."""

import io
import pickle
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from simkit.errors import InputError
from simkit.scenario.deck_lists.formats.workbook_checks import PROTECTED, Faults, check_workbook
from simkit.scenario.deck_lists.rows import MAX_BYTES, Sheet, check_size, filled_rows

_MOST_MEMORY = 700_000_000
_LONGEST_CELL = 1_000


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit stands
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        pickle.dump(_unpacked(sys.stdin.buffer.read()), sys.stdout.buffer)
    except InputError as fault:
        pickle.dump(fault, sys.stdout.buffer)


def _unpacked(data: bytes) -> tuple[str, list[Sheet]]:
    if data.startswith(b"PK"):
        kind, faults = check_workbook(data)
        found = _zipped_sheets(data, faults)
    else:
        kind, found = "xls", _xls_sheets(data)
    sheets, cells, letters = [], 0, 0
    for sheet in found:
        sheets.append(sheet)
        cells += sum(len(row.cells) for row in sheet.rows)
        letters += sum(len(cell) for row in sheet.rows for cell in row.cells)
        check_size(0, cells)
        if letters > MAX_BYTES:
            raise InputError(f"a workbook may hold at most {MAX_BYTES // 1_000_000} MB of text.")
    return kind, sheets


def _zipped_sheets(data: bytes, faults: dict[str, Faults]) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            grid = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            for (row, column), fault in faults.get(about.name, {}).items():
                grid.extend([] for _ in range(row + 1 - len(grid)))
                grid[row].extend([""] * (column + 1 - len(grid[row])))
                grid[row][column] = fault
            yield _sheet(about.name, about.visible != SheetVisibleEnum.Visible, grid)


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    """Unlike calamine, xlrd keeps error cells and allocates only the rows that are there."""
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    if "EncryptedPackage".encode("utf-16-le") in data:  # a protected xlsx comes in xls's container
        raise InputError(PROTECTED)
    try:
        book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=sys.stderr)
    except xlrd.XLRDError as fault:
        if "encrypted" in str(fault):
            raise InputError(PROTECTED) from None
        raise
    for sheet in book.sheets():
        yield _sheet(sheet.name, bool(sheet.visibility), (map(value, row) for row in sheet.get_rows()))


def _sheet(name: str, hidden: bool, grid: Iterable[Iterable[object]]) -> Sheet:
    return Sheet(name, hidden, filled_rows(map(_text, row) for row in grid))


def _text(value: object) -> str:
    """Numbers are cut to the digits that a spreadsheet shows, so that a formula's 5.999999999999999 is 6."""
    return f"{value:.14g}" if isinstance(value, float) else str(value)[:_LONGEST_CELL]


if __name__ == "__main__":
    main()
