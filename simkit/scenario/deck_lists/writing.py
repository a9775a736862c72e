"""A deck as CSV to edit."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from simkit.errors import InputError
from simkit.new_files import write_new
from simkit.scenario.card_names import marked_as_text
from simkit.scenario.deck_lists import words


def deck_csv(cards: Mapping[str, int]) -> bytes:
    sink = io.StringIO()
    csv.writer(sink).writerows([("card", "count"), *((_cell(card), n) for card, n in cards.items())])
    text = sink.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def write_deck_list(cards: Mapping[str, int], file: Path) -> None:
    """Cards with no copies are listed too, so that they are easy to add."""
    if not any(cards.values()):
        raise InputError(f"{file} was not written: the scenario has no cards.")
    if file.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv"):
        raise InputError(f"{file}: a deck is written as CSV, so end the name with .csv.")
    write_new(file, deck_csv(cards))


def _cell(card: str) -> str:
    """Marks any name that a spreadsheet would run or change, or that could be taken for a total."""
    marked = marked_as_text(card)
    whole = card.isascii() and card.isdigit() and len(card) < 10 and str(int(card)) == card
    worded = card[:1].isalpha() and card.casefold() not in ("true", "false") and not words.is_total(card)
    suited = card[:-1].isdigit() and card[-1:].isalpha()
    return card if (whole or worded or suited) and marked[1:] == card else marked
