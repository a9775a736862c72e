"""A look inside an xlsx or ods file before calamine opens it.

Calamine trusts the stated sizes, allocates a sheet's whole rectangle, and gives errors as empty cells.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from simkit.errors import InputError
from simkit.scenario.deck_lists.rows import MAX_CELLS, MAX_UNPACKED, NO_VALUE, check_size, column_at, within

PROTECTED = "the workbook is protected by a password; save a copy without one."
Faults = dict[tuple[int, int], str]  # what to show, by row and column from 0
_Cell = tuple[str, int, int, str]  # sheet, row, column, and what to show if it has no usable value
_ERROR = "#ERROR!"
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d+)")


def check_workbook(data: bytes) -> tuple[str, dict[str, Faults]]:
    """The format, and each sheet's cells that have no usable value."""
    archive = ZipFile(io.BytesIO(data))
    _check_unpacked(archive)
    parts = archive.namelist()
    if "xl/workbook.xml" in parts:
        return "xlsx", _faults_among(_xlsx_cells(archive))
    if "META-INF/manifest.xml" in parts and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(PROTECTED)
    if "content.xml" in parts:
        return "ods", _faults_among(_ods_cells(archive))
    raise InputError("this is not an xlsx, xls or ods workbook; export it as one of those, or as CSV.")


def _check_unpacked(archive: ZipFile) -> None:
    stated, size = sum(part.file_size for part in archive.infolist()), 0
    for part in archive.infolist():
        if part.flag_bits & 1:
            raise InputError(PROTECTED)
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile
        part.file_size = 2 * MAX_UNPACKED  # or else zipfile stops at the stated size, which may be false
        with archive.open(part) as stream:
            while chunk := stream.read(1 << 20):
                size += len(chunk)
                if max(stated, size) > MAX_UNPACKED:
                    raise InputError(f"a workbook may unpack to at most {MAX_UNPACKED // 1_000_000} MB.")


def _faults_among(cells: Iterable[_Cell]) -> dict[str, Faults]:
    """Refuses a sheet if the rectangle that holds its values is too large."""
    faults: dict[str, Faults] = defaultdict(dict)
    heights, widths = defaultdict[str, int](int), defaultdict[str, int](int)
    for sheet, row, column, fault in cells:
        heights[sheet], widths[sheet] = max(heights[sheet], row + 1), max(widths[sheet], column + 1)
        try:
            check_size(heights[sheet], heights[sheet] * widths[sheet])
        except InputError as too_large:
            raise within(f"sheet `{sheet}`", too_large) from None
        if fault:
            faults[sheet][row, column] = fault
    return faults


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each as it ends, with no namespaces. The parser refuses entities that expand without end."""
    with archive.open(part) as stream:
        for count, (_, element) in enumerate(iterparse(stream)):
            if count > 3 * MAX_CELLS:
                check_size(0, count)
            element.tag = element.tag.rpartition("}")[2]
            if element.tag not in ("c", "v"):  # xlsx's cells are many, and their attributes have none
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
            if element.tag in tags:
                yield element
                element.clear()


def _xlsx_cells(archive: ZipFile) -> Iterator[_Cell]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    parts = {part.casefold(): part for part in archive.namelist()}
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        path = str(PurePosixPath("/xl", targets.get(sheet.get("id"), ""))).lstrip("/").casefold()
        part, row = parts.get(path) or parts.get(path.removeprefix("xl/")), -1
        for line in _elements(archive, part, "row") if part else ():
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                found = _REFERENCE.fullmatch(cell.get("r", ""))
                row, column = (int(found[2]) - 1, column_at(found[1])) if found else (row, column + 1)
                if len(cell):
                    yield sheet.attrib["name"], row, column, _xlsx_fault(cell)


def _xlsx_fault(cell: Element) -> str:
    kind, value = cell.get("t"), cell.findtext("v")
    if kind == "e" and value:
        return value if value.startswith("#") else _ERROR
    # An empty value is a result only where it is marked as text.
    has_result = value or (kind == "str" and value is not None) or cell.find("is") is not None
    return NO_VALUE if cell.find("f") is not None and not has_result else ""


def _ods_cells(archive: ZipFile) -> Iterator[_Cell]:
    cells, rows = list[tuple[int, int, str]](), 0
    for element in _elements(archive, "content.xml", "table-row", "table"):
        if element.tag == "table":  # which ends after its rows
            yield from ((element.get("name", ""), *cell) for cell in cells)
            cells, rows = [], 0
            continue
        row, rows, columns = rows, rows + int(element.get("number-rows-repeated", 1)), 0
        for cell in element:
            column, columns = columns, columns + int(cell.get("number-columns-repeated", 1))
            if fault := _ods_fault(cell):
                cells.append((row, column, fault))
            if any(key == "formula" or "value" in key for key in cell.attrib):
                cells.append((rows - 1, columns - 1, ""))  # the last place that it is repeated in


def _ods_fault(cell: Element) -> str:
    kind = cell.get("value-type")
    if kind == "error":
        return _ERROR
    # LibreOffice saves a result of empty text as an empty paragraph, with no type.
    is_text = kind == "string" or cell.findtext("p") == ""
    has_result = is_text or any(key.endswith("value") for key in cell.attrib)
    return NO_VALUE if "formula" in cell.attrib and not has_result else ""
