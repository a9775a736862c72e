"""A look inside an xlsx or ods file before calamine opens it.

Calamine trusts the stated sizes, allocates a sheet's whole rectangle, and gives errors as empty cells.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath
from xml.parsers import expat

from simkit.errors import InputError
from simkit.scenario.deck_lists.sheets import MAX_CELLS, MAX_UNPACKED, NO_VALUE, check_size, column_at

PROTECTED = "the workbook is protected by a password; save a copy without one."
Attributes = dict[str, str]
Faults = dict[tuple[int, int], str]  # what to show, by row and column from 0
_CHUNK = 1 << 20
_ERROR = "#ERROR!"
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d+)")


def survey(data: bytes) -> tuple[str, dict[str, Faults]]:
    """The format, and each sheet's cells that have no usable value."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    _check_unpacked(archive)
    parts = archive.namelist()
    if "xl/workbook.xml" in parts:
        return "xlsx", _xlsx(archive)
    if "META-INF/manifest.xml" in parts and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(PROTECTED)
    if "content.xml" in parts:
        sheets = _OdsSheets()
        _walk(archive, "content.xml", sheets.start)
        return "ods", sheets.faults
    raise InputError("this is not an xlsx, xls or ods workbook; export it as one of those, or as CSV.")


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    too_large = InputError(f"a workbook may unpack to at most {MAX_UNPACKED // 1_000_000} MB.")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise too_large
    size = 0
    for part in archive.infolist():
        if part.flag_bits & 1:
            raise InputError(PROTECTED)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        part.file_size = 2 * MAX_UNPACKED  # or else zipfile stops at the stated size, which may be false
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                if size > MAX_UNPACKED:
                    raise too_large


def _walk(
    archive: zipfile.ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    text: Callable[[str], None] | None = None,
) -> None:
    """Calls `start` for each element, with the prefixes taken off all names."""
    elements = 0

    def element(tag: str, attributes: Attributes) -> None:
        nonlocal elements
        elements += 1
        if elements > 3 * MAX_CELLS:
            check_size(0, elements)
        start(tag.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in attributes.items()})

    def entity(*_: object) -> None:
        raise zipfile.BadZipFile  # no spreadsheet declares entities, which can expand without end

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = element, entity
    parser.CharacterDataHandler = text
    with archive.open(part) as stream:
        while chunk := stream.read(16 * _CHUNK):
            parser.Parse(chunk)
    parser.Parse(b"", True)


class _Extent:
    """The rectangle that holds a sheet's values."""

    def __init__(self, sheet: str) -> None:
        self._sheet, self._rows, self._columns = sheet, 0, 0

    def reach(self, rows: int, columns: int) -> None:
        if rows > self._rows or columns > self._columns:
            self._rows, self._columns = max(self._rows, rows), max(self._columns, columns)
            try:
                check_size(self._rows, self._rows * self._columns)
            except InputError as fault:
                raise InputError(f"sheet `{self._sheet}`: {fault}") from None


def _xlsx(archive: zipfile.ZipFile) -> dict[str, Faults]:
    listed: dict[str, list[Attributes]] = defaultdict(list)
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _walk(archive, part, lambda tag, attributes: listed[tag].append(attributes))
    targets = {link["Id"]: link["Target"] for link in listed["Relationship"]}
    parts = {part.casefold(): part for part in archive.namelist()}
    faults = {}
    for sheet in listed["sheet"]:
        path = str(PurePosixPath("/xl", targets.get(sheet.get("id", ""), ""))).lstrip("/").casefold()
        if part := parts.get(path) or parts.get(path.removeprefix("xl/"), ""):
            cells = _XlsxCells(sheet["name"])
            _walk(archive, part, cells.start, cells.text)
            faults[sheet["name"]] = cells.faults
    return faults


class _XlsxCells:
    def __init__(self, sheet: str) -> None:
        self.faults: Faults = {}
        self._extent = _Extent(sheet)
        self._row = self._column = -1
        self._type = self._tag = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "c":
            self._type, self._column = attributes.get("t", ""), self._column + 1
            if found := _REFERENCE.fullmatch(attributes.get("r", "")):
                self._row, self._column = int(found[2]) - 1, column_at(found[1])
        elif tag == "extLst":  # its formulas belong to no cell
            self._type = "str"
        elif tag in ("v", "is") or (tag == "f" and self._type != "str"):
            self._extent.reach(self._row + 1, self._column + 1)
            if tag == "f":
                self.faults[self._row, self._column] = NO_VALUE

    def text(self, text: str) -> None:
        if self._tag in ("v", "t") and text.strip():
            if self._type == "e":
                self.faults[self._row, self._column] = text if text.startswith("#") else _ERROR
            else:
                self.faults.pop((self._row, self._column), None)


class _OdsSheets:
    def __init__(self) -> None:
        self.faults: dict[str, Faults] = defaultdict(dict)
        self._begin("")

    def _begin(self, sheet: str) -> None:
        self._sheet, self._extent = sheet, _Extent(sheet)
        self._row = self._rows = self._columns = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self._begin(attributes.get("name", ""))
        elif tag == "table-row":
            self._row, self._columns = self._rows, 0
            self._rows += int(attributes.get("number-rows-repeated", 1))
        elif tag in ("table-cell", "covered-table-cell"):
            place = self._row, self._columns
            self._columns += int(attributes.get("number-columns-repeated", 1))
            if any(key == "formula" or "value" in key for key in attributes):
                self._extent.reach(self._rows, self._columns)
            if attributes.get("value-type") == "error":
                self.faults[self._sheet][place] = _ERROR
            elif "formula" in attributes and "value-type" not in attributes:
                self.faults[self._sheet][place] = NO_VALUE
