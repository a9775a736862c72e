"""A deck as CSV to edit."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from unicodedata import normalize

from simkit.contract.attributes import COPIES, Values
from simkit.errors import InputError
from simkit.new_files import write_new
from simkit.scenario.card_names import marked_as_text
from simkit.scenario.deck_lists import words
from simkit.scenario.sheets.cells import cell_text

_NO_VALUES: Mapping[str, Values] = MappingProxyType({})
_PLAIN_TEXT = re.compile(r"[1-9]?[0-9]|(?!.*;\s*[-+=@])(?:[^\W\d]|\().*")


def deck_csv(cards: Mapping[str, int], values: Mapping[str, Values] = _NO_VALUES) -> bytes:
    attributes = list(next(iter(values.values()), ()))
    name = next(heading for heading in ("card", "name", "card_name", "title") if heading not in attributes)
    rows = [[_cell(card), n, *map(_value, values.get(card, {}).values())] for card, n in cards.items()]
    sink = io.StringIO()
    csv.writer(sink).writerows([[name, COPIES if "count" in attributes else "count", *attributes], *rows])
    text = sink.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def write_deck_list(cards: Mapping[str, int], file: Path, values: Mapping[str, Values] = _NO_VALUES) -> None:
    """Cards with no copies are listed too, so that they are easy to add."""
    if not any(cards.values()):
        raise InputError(f"{file} was not written: the scenario has no cards.")
    if file.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv"):
        raise InputError(f"{file}: a deck is written as CSV, so end the name with .csv.")
    write_new(file, deck_csv(cards, values))


def _value(value: object) -> str:
    """Text that a spreadsheet would run, or take for a date or a number, is marked."""
    text = cell_text(value)
    is_text = isinstance(value, str | list) and bool(value)
    return marked_as_text(text) if is_text and not _PLAIN_TEXT.fullmatch(text) else text


def _cell(card: str) -> str:
    """Marks any name that a spreadsheet would run or change, or that could be taken for a total."""
    marked = marked_as_text(card)
    whole = card.isascii() and card.isdigit() and len(card) < 10 and str(int(card)) == card
    worded = card[:1].isalpha() and card.casefold() not in ("true", "false") and not _is_total(card)
    suited = card[:-1].isdigit() and card[-1:].isalpha()
    return (
        card
        if (whole or worded or suited) and marked[1:] == card == " ".join(normalize("NFC", card).split())
        else marked
    )


def _is_total(card: str) -> bool:
    return words.is_total(card) or words.is_subtotal(card)
