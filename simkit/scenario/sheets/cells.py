"""An attribute's value from the text of a cell, and back."""

import re
from functools import lru_cache
from typing import Any

from simkit.contract.attributes import AttributeInfo
from simkit.errors import InputError
from simkit.scenario.card_names import folded, unmarked
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import NO_VALUE
from simkit.scenario.reading.written import quoted
from simkit.scenario.sheets.numbers import TwoReadings, number_in

NONE = "-"
_NONE = {NONE, "--", "\u2013", "\u2014", "\u2212", "n/a", "n.a.", "na", "none"}
_TRUE = {"true", "yes", "y", "x", "\u2713", "\u2714", "wahr", "vrai", "verdadero", "vero", "waar", "ja"}
_FALSE = {"false", "no", "n", "falsch", "faux", "falso", "onwaar", "nein"}
# A list is split at the first of these that gives known words, since a word may hold a later one.
_LIST_SEPARATORS = tuple(map(re.compile, (r"[,;\n]", r"[/|+&]", r"[-\u2013\u2014]", r"\s")))
_MOST_WORDS_LISTED = 20


def says_none(cell: str) -> bool:
    return unmarked(cell).casefold() in _NONE


def truth_in(cell: str) -> bool | None:
    return True if cell.casefold() in _TRUE else False if cell.casefold() in _FALSE else None


def read_cell(cell: str, info: AttributeInfo, decimal_marks: str = "") -> Any:
    """An effect stays text. The caller says where the cell is, before an InputError's message."""
    if cell == NO_VALUE:
        raise InputError("this is a formula with no saved result; open the file and save it again.")
    if words.is_error(cell) and not _word_in(cell, info):
        raise InputError(f"this is the spreadsheet error {cell}.")
    if not cell:
        return info.blank
    if says_none(cell) and not _word_in(cell, info):
        return {"flag": False, "words": [], "effect": ""}.get(info.type, info.default)
    value: Any
    match info.type:
        case "number":
            value = _number(cell, info, decimal_marks)
        case "flag":
            value = {0: False, 1: True}.get(words.count_in(cell), truth_in(cell))  # type: ignore[arg-type]
        case "word":
            value = _word_in(cell, info)
        case "words":
            value = _words_in(unmarked(cell), info)
        case "effect":
            value = unmarked(cell)
    if value is None:
        raise InputError(f"`{info.name}` must be {_wanted(info)}, not {quoted(cell)}.")
    return value


def cell_text(value: Any) -> str:
    """What `read_cell` reads as this value, where the decimal mark is a point."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or NONE
    return "" if value is None else str(value)


def _number(cell: str, info: AttributeInfo, decimal_marks: str) -> int | float | None:
    try:
        number = number_in(cell, decimal_marks)
    except TwoReadings:
        raise InputError(
            f"{quoted(cell)} has a decimal mark in some countries, and a thousands mark in others; "
            "leave out a thousands mark, or give a fraction a fourth decimal place."
        ) from None
    if number is None or not info.min <= float(number) <= info.max:
        return None
    if number == int(number):
        return int(number)
    return float(number) if info.item is float else None


@lru_cache(maxsize=64)
def _spellings(known: tuple[str, ...]) -> dict[str, str]:
    return {folded(word): word for word in known}


def _word_in(cell: str, info: AttributeInfo) -> str | None:
    spellings = _spellings(info.words)
    as_number = str(words.count_in(cell)) if re.fullmatch(r"\d+[.,]0+", cell) else ""
    return next(
        filter(None, (spellings.get(folded(text)) for text in (cell, unmarked(cell), as_number))), None
    )


def _words_in(cell: str, info: AttributeInfo, depth: int = 0) -> list[str] | None:
    if word := _word_in(cell, info):
        return [word]
    if depth == len(_LIST_SEPARATORS):
        return None
    found: list[str] = []
    for piece in filter(None, map(str.strip, _LIST_SEPARATORS[depth].split(cell))):
        if (more := _words_in(piece, info, depth + 1)) is None:
            return None
        found += more
    return sorted(found, key=info.words.index) or None


def _wanted(info: AttributeInfo) -> str:
    if len(info.words) <= _MOST_WORDS_LISTED:
        return info.allowed
    return f"among the {len(info.words):,} words that `simkit games GAME` lists"
