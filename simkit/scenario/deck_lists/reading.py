"""Reading a deck list, whatever its name says that it is."""

import hashlib
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.formats.text import split_text
from simkit.scenario.deck_lists.formats.workbooks import SIGNATURES, read_workbook
from simkit.scenario.deck_lists.layouts.tables import read_rows
from simkit.scenario.deck_lists.rows import MAX_BYTES, within
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.reading.decoding import Decoded, decode_text
from simkit.scenario.reading.text_files import read_bytes

_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.I)
_MOST_REMEMBERED = 64
_remembered: dict[object, Any] = {}  # a study resolves its scenario hundreds of times

T = TypeVar("T")


def read_deck_list(path: Path, names: CardNames, selection: Selection) -> DeckList:
    return read_once(path, (names.cards, selection), lambda data: read_deck(data, names, selection))


def read_once(path: Path, how: Hashable, read: Callable[[bytes], T]) -> T:
    """Until the file is edited. `how` stands for all else that `read` depends on."""
    data = read_bytes(path, "deck list", MAX_BYTES)
    key = hashlib.sha256(data).digest(), how
    if key not in _remembered:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        try:
            _remembered[key] = read(data)
        except InputError as fault:
            raise within(path, fault) from None
    return _remembered[key]


def read_deck(data: bytes, names: CardNames, selection: Selection) -> DeckList:
    if data.startswith(SIGNATURES):
        return read_workbook(data, names, selection)
    decoded = text_in(data, selection)
    with with_encoding_advice(decoded, selection):
        kind, rows = split_text(decoded.text, names)
        deck_list = read_rows(rows, names, selection)
    return replace(deck_list, format=kind, encoding=decoded.encoding, encoding_assumed=decoded.assumed)


def text_in(data: bytes, selection: Selection) -> Decoded:
    decoded = decode_text(data, selection.encoding)
    if _OTHER_DOCUMENT.match(decoded.text):
        raise InputError("this is a PDF, RTF, HTML or XML document; export it as CSV, xlsx or ods.")
    if selection.sheet:
        raise InputError("this is a text file, which has no sheets; leave out `sheet=`.")
    return decoded


@contextmanager
def with_encoding_advice(decoded: Decoded, selection: Selection) -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        if not decoded.assumed and (not selection.encoding or str(fault).isascii()):
            raise
        raise InputError(
            f"{fault} The file was read as {decoded.encoding}. If its letters look wrong, put `#encoding=` "
            "and the right one after its name: cp1252 (Western), mac-roman, cp1250 (Central European), "
            "cp1251 (Cyrillic), cp932 (Japanese), utf-8 or another."
        ) from None
