"""Workbooks, and which of their sheets is the deck."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from simkit.errors import InputError, suggest
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.columns import find_header
from simkit.scenario.deck_lists.layouts.grids import find_grid
from simkit.scenario.deck_lists.layouts.suits import rank_and_suit_columns
from simkit.scenario.deck_lists.layouts.tables import read_rows
from simkit.scenario.deck_lists.layouts.typed_lines import entries_in
from simkit.scenario.deck_lists.rows import Row, Sheet, within
from simkit.scenario.deck_lists.selection import Selection, how_to_select
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.reading.written import clipped

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_MOST_SECONDS = 60
_SAMPLE_ROWS = 300
_MOST_LISTED = 10


def read_workbook(data: bytes, names: CardNames, selection: Selection) -> DeckList:
    sheet, facts = chosen_sheet(data, selection, lambda rows: _could_be_deck(rows, names, selection))
    try:
        deck_list = read_rows(sheet.rows, names, selection)
    except InputError as fault:
        raise within(f"sheet `{clipped(sheet.name)}`", fault) from None
    return replace(deck_list, **facts)


def chosen_sheet(
    data: bytes, selection: Selection, could_be_deck: Callable[[list[Row]], bool], noun: str = "deck"
) -> tuple[Sheet, dict[str, Any]]:
    """With what a `DeckList` says of the workbook."""
    if selection.encoding:
        raise InputError("this is a workbook, which knows its own encoding; leave out `encoding=`.")
    kind, sheets = _unpack(data)
    sheet = _named(sheets, selection.sheet) if selection.sheet else _only_deck(sheets, could_be_deck, noun)
    others = tuple(other.name for other in sheets if other.rows and other is not sheet)
    return sheet, {"format": kind, "sheet": sheet.name, "other_sheets": others}


@lru_cache(maxsize=1)  # a card sheet may be looked at more than once
def _unpack(data: bytes) -> tuple[str, list[Sheet]]:
    """In a process of its own, since a damaged file can make a reader abort, hang or take all memory."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.workbook_process"],
            input=data,
            capture_output=True,
            check=True,
            timeout=_MOST_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
    except subprocess.SubprocessError:
        raise InputError(
            "the workbook is damaged, cut short or too large to open; save it again, or export it as CSV."
        ) from None
    if isinstance(answer := pickle.loads(done.stdout), InputError):
        raise answer
    return answer


def _named(sheets: list[Sheet], name: str) -> Sheet:
    for sheet in sorted(sheets, key=lambda sheet: sheet.name != name):
        if sheet.name.strip().casefold() == name.casefold():
            return sheet
    raise InputError(f"there is no sheet `{clipped(name)}`; {suggest(name, (s.name for s in sheets))}")


def _only_deck(sheets: list[Sheet], could_be_deck: Callable[[list[Row]], bool], noun: str) -> Sheet:
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise InputError("the deck list has no cards: " * (noun == "deck") + "every sheet is empty.")
    visible = [sheet for sheet in filled if not sheet.hidden]
    decks = [sheet for sheet in filled if could_be_deck(sheet.rows[:_SAMPLE_ROWS])]
    found = [sheet for sheet in decks if not sheet.hidden] or decks or visible or filled
    listed = ", ".join(f"`{clipped(sheet.name)}`" for sheet in found[:_MOST_LISTED])
    how = how_to_select(sheet=found[0].name)
    if found[0].hidden:
        raise InputError(f"only a hidden sheet could be the {noun}: {listed}. To read it, {how}.")
    if len(found) > 1:
        raise InputError(f"more than one sheet could be the {noun}: {listed}. To say which, {how}.")
    return found[0]


def _could_be_deck(rows: list[Row], names: CardNames, selection: Selection) -> bool:
    """A sheet with a mistake in it still counts, or else an older sheet would be read in its place."""
    cells = {cell for row in rows for cell in row.filled}
    cards = set(filter(names.find, cells))
    header = find_header(rows, names, selection)
    return (
        not all(map(words.is_number, cards))
        or bool(find_grid(rows, names) or rank_and_suit_columns(rows, names))
        or bool(header and (cards or any(map(words.heads_counts, header.cells))))
        or sum(all(map(words.is_number, row.filled)) and row.filled[0] in cards for row in rows) > 1
        or any(
            names.find(entry.name) and (entry.mark == "plain" or not words.is_number(entry.name))
            for row in rows
            for entry in entries_in(row.filled[0])
        )
    )
