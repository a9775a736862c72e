"""Deck lists made at test time."""

import io
import zipfile
from types import SimpleNamespace

import openpyxl
import xlwt
from odf import opendocument, table, text

from simkit.contract.game import Card
from simkit.loading.finder import find_rulebook
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.reading import read_deck
from simkit.scenario.deck_lists.selection import split_selection

NAMES = CardNames(find_rulebook("tough-luck"))


def names_of(*cards):
    return CardNames(SimpleNamespace(title="Mine", cards=[Card(card) for card in cards]))


def read(data, selection="", names=NAMES):
    data = data.encode() if isinstance(data, str) else data
    return read_deck(data, names, split_selection(f"deck{selection}")[1])


def saved(save):
    sink = io.BytesIO()
    save(sink)
    return sink.getvalue()


def xlsx(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.active.title = "Empty"
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def xls(hidden=(), **sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if value == "#REF!":
                    sheet.row(number).set_cell_error(column, value)
                else:
                    sheet.write(number, column, value)
    return saved(book.save)


def ods(**sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        book.spreadsheet.addElement(sheet)
        for row in rows:
            line = table.TableRow()
            sheet.addElement(line)
            for value in row:
                kind = (
                    {"valuetype": "string"}
                    if isinstance(value, str)
                    else {"valuetype": "float", "value": value}
                )
                cell = table.TableCell(**kind)
                cell.addElement(text.P(text=str(value)))
                line.addElement(cell)
    return saved(book.write)


def edited(workbook, old, new):
    """The workbook with some of its XML replaced."""
    sink, source = io.BytesIO(), zipfile.ZipFile(io.BytesIO(workbook))
    parts = {name: source.read(name) for name in source.namelist()}
    assert any(old.encode() in part for part in parts.values())
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old.encode(), new.encode()))
    return sink.getvalue()
