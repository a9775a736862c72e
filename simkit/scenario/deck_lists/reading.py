"""Reading a deck list, whatever its name says that it is."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.formats.text import split_text
from simkit.scenario.deck_lists.formats.workbooks import SIGNATURES, read_workbook
from simkit.scenario.deck_lists.layouts.tables import read_rows
from simkit.scenario.deck_lists.rows import MAX_BYTES, within
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.reading.decoding import decode_text
from simkit.scenario.reading.text_files import read_bytes

_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.I)
_MOST_REMEMBERED = 64
_remembered: dict[object, DeckList] = {}  # a study resolves its scenario hundreds of times


def read_deck_list(path: Path, names: CardNames, selection: Selection) -> DeckList:
    data = read_bytes(path, "deck list", MAX_BYTES)
    key = hashlib.sha256(data).digest(), names.cards, selection
    if key not in _remembered:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        try:
            _remembered[key] = read_deck(data, names, selection)
        except InputError as fault:
            raise within(path, fault) from None
    return _remembered[key]


def read_deck(data: bytes, names: CardNames, selection: Selection) -> DeckList:
    if data.startswith(SIGNATURES):
        return read_workbook(data, names, selection)
    text, encoding, assumed = decode_text(data, selection.encoding)
    if _OTHER_DOCUMENT.match(text):
        raise InputError("this is a PDF, RTF, HTML or XML document; export it as CSV, xlsx or ods.")
    if selection.sheet:
        raise InputError("this is a text file, which has no sheets; leave out `sheet=`.")
    try:
        kind, rows = split_text(text, names)
        deck_list = read_rows(rows, names, selection)
    except InputError as fault:
        if not assumed and (not selection.encoding or str(fault).isascii()):
            raise
        raise InputError(
            f"{fault} The file was read as {encoding}. If its letters look wrong, put `#encoding=` and the "
            "right one after its name: cp1252 (Western), mac-roman, cp1250 (Central European), "
            "cp1251 (Cyrillic), cp932 (Japanese), utf-8 or another."
        ) from None
    return replace(deck_list, format=kind, encoding=encoding, encoding_assumed=assumed)
