"""Deck lists: CSV files with the columns `card` and `count`."""

import csv
import io
from collections import Counter
from pathlib import Path

from simkit.engine.limits import MAX_COPIES
from simkit.engine.rulebook import Rulebook
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.text_files import MEGABYTE, read_text
from simkit.scenario.written import quoted

MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 100_000
_COUNTS = {str(count): count for count in range(MAX_COPIES + 1)}


def read_deck_list(path: Path, book: Rulebook) -> Counter[str]:
    """Copies by card. Rows that name the same card add up."""
    rows = csv.reader(io.StringIO(read_text(path, "deck list", MAX_BYTES), newline=""), strict=True)
    names = CardNames(book)
    copies: Counter[str] = Counter()
    try:
        if [cell.strip().casefold() for cell in next(rows, [])] != ["card", "count"]:
            raise InputError(f"{path}: the first row of a deck list must be `card,count`.")
        for number, row in enumerate(rows, start=2):
            if number > MAX_ROWS + 1:
                raise InputError(f"{path}: a deck list may have at most {MAX_ROWS:,} rows.")
            if any(cells := [cell.strip() for cell in row]):
                card, count = _entry(cells, names, f"{path}, row {number}")
                copies[card] += count
    except csv.Error as fault:
        raise InputError(f"{path}, row {rows.line_num}: this is not valid CSV: {fault}.") from None
    if not copies.total():
        raise InputError(f"{path}: the deck list has no cards.")
    return copies


def _entry(cells: list[str], names: CardNames, place: str) -> tuple[str, int]:
    if len(cells) != 2:
        raise InputError(f"{place}: a row must have two cells, a card and its count, not {len(cells)}.")
    name, count = cells
    card = names.find(name)
    if card is None:
        raise InputError(f"{place}: {names.unknown(name)}")
    if count not in _COUNTS:
        raise InputError(
            f"{place}: the count must be a whole number from 0 to {MAX_COPIES}, not {quoted(count)}."
        )
    return card, _COUNTS[count]
