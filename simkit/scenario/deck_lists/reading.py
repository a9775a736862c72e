"""Reading a deck list, whatever its name says that it is."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.delimited import split_text
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.deck_lists.sheets import MAX_BYTES
from simkit.scenario.deck_lists.tables import read_rows
from simkit.scenario.deck_lists.tally import Reading
from simkit.scenario.deck_lists.workbooks import SIGNATURES, read_workbook
from simkit.scenario.reading.decoding import decode_text
from simkit.scenario.reading.text_files import read_bytes

_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.I)
_MOST_REMEMBERED = 64
_remembered: dict[object, Reading] = {}  # a study resolves its scenario hundreds of times


def read_deck_list(path: Path, names: CardNames, selection: Selection) -> Reading:
    data = read_bytes(path, "deck list", MAX_BYTES)
    key = hashlib.sha256(data).digest(), names.cards, selection
    if key not in _remembered:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        try:
            _remembered[key] = read_deck(data, names, selection)
        except InputError as fault:
            joint = ", " if str(fault).startswith(("row ", "sheet ")) else ": "
            raise InputError(f"{path}{joint}{fault}") from None
    return _remembered[key]


def read_deck(data: bytes, names: CardNames, selection: Selection) -> Reading:
    if data.startswith(SIGNATURES):
        return read_workbook(data, names, selection)
    text = decode_text(data)
    if _OTHER_DOCUMENT.match(text):
        raise InputError("this is a PDF, RTF, HTML or XML document; export it as CSV, xlsx or ods.")
    if selection.sheet:
        raise InputError("this is a text file, which has no sheets; leave out `sheet=`.")
    kind, rows = split_text(text, names)
    return replace(read_rows(rows, names, selection), format=kind)
