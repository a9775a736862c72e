"""Adding up a list's cards, checking its totals, and noting the rows that were left out."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from simkit.contract.limits import MAX_COPIES
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import NO_VALUE, Row
from simkit.scenario.reading.written import clipped, quoted


@dataclass(frozen=True)
class DeckList:
    """A deck, and how it was found in its file."""

    copies: Mapping[str, int]
    rows_read: int
    skipped: tuple[tuple[int, str, str], ...]  # row, reason and text; empty rows aside
    name_column: str | None
    count_column: str | None
    row_per_card: bool
    layout: str | None = None  # where it is not one list with a row for each card
    format: str = ""
    encoding: str | None = None
    encoding_assumed: bool = False
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()
    rows_filtered_out: int = 0  # by `where=`

    def to_dict(self) -> dict[str, Any]:
        facts = {name: value for name, value in vars(self).items() if name not in ("copies", "skipped")}
        return facts | {
            "other_sheets": list(self.other_sheets),
            "rows_skipped": [{"row": row, "reason": why, "text": text} for row, why, text in self.skipped],
            "total": sum(self.copies.values()),
        }


class Tally:
    def __init__(self, names: CardNames, blank: str = "") -> None:
        self._names, self._blank = names, blank
        self._copies: Counter[str] = Counter()
        self._entries: list[tuple[Row, str, int]] = []
        self._totals: list[tuple[Row, int]] = []
        self._skipped: list[tuple[int, str, str]] = []
        self._section = 0
        self._before_block = 0

    def add(self, row: Row, name: str, count: str | None) -> None:
        """Without a `count`, the row is one card."""
        card = self._names.find(name)
        if card is None and (span := words.range_in(name)) and all(map(self._names.find, span)):
            each = _count_of_each(row, name, count, len(span))
            for member in span:
                self.add(row, member, each)
            return
        if card is None:
            refuse_error(row, name, "the card's name")
            if not name:
                raise row.fault("the card's name is blank.")
            remark = "" if count else " If the row is a remark, start it with `# `."
            raise row.fault(self._names.unknown(name) + remark)
        copies = 1 if count is None else copies_in(row, name, count, self._blank)
        self._copies[card] += copies
        self._section += copies
        self._entries.append((row, name, copies))

    def lists(self, card: str) -> bool:
        return card in self._copies

    def end_block(self) -> None:
        """Under one of several lists, a total may be that list's or the whole deck's."""
        own = self._copies.total() - self._before_block
        self._totals = [(row, stated) for row, stated in self._totals if stated != own]
        self._before_block, self._section = self._copies.total(), 0

    def skip(self, row: Row, reason: str) -> None:
        self._skipped.append((row.number, reason, clipped(", ".join(row.filled))))

    def total(self, row: Row, label: str, figure: str) -> None:
        if (stated := total_stated(row, figure)) is None:
            return self.skip(row, "total without a figure")
        if words.is_subtotal(label):
            check_total(row, stated, self._section)
            self._section = 0
        else:
            self._totals.append((row, stated))
        self.skip(row, "total, checked")

    def adds_up_to(self, figure: str) -> bool:
        """Whether this is the sum so far, and of too many rows for that to be chance."""
        return len(self._entries) > 2 and words.count_in(figure) == self._copies.total()

    def deck_list(
        self, name_column: str | None, count_column: str | None, row_per_card: bool, layout: str | None = None
    ) -> DeckList:
        if not self._copies.total():
            raise InputError("the deck list has no cards.")
        for row, stated in self._totals:
            check_total(row, stated, self._copies.total())
        row, name, copies = self._entries[-1]
        could_be_total = words.is_total(name) and not (name.startswith("'") or row_per_card or self._totals)
        card = self._names.find(name) or name
        if could_be_total and (2 * copies == self._copies.total() or self._copies[card] > copies):
            raise row.fault(
                f"`{name}` could be the card of that name or the list's total. "
                f"Write `'{card}` for the card, or delete the row."
            )
        deck, skipped = MappingProxyType(dict(self._copies)), tuple(sorted(self._skipped))
        rows = len({row.number for row, _, _ in self._entries})
        return DeckList(deck, rows, skipped, name_column, count_column, row_per_card, layout)


def _count_of_each(row: Row, name: str, count: str | None, cards: int) -> str:
    """A count is surely of each card if it says so, or is too small to be of them all."""
    advice = f"`{name}` stands for {cards} cards"
    if count is None:
        raise row.fault(f"{advice}; give each a row of its own.")
    each = words.without_each(count)
    if (copies := copies_in(row, name, each)) >= cards and each == count:
        raise row.fault(
            f"{advice}, and {copies} could be the count of each or of them all; "
            "write the count of one with `each`, as in `4 each`, or give each a row of its own."
        )
    return each


def total_stated(row: Row, figure: str) -> int | None:
    if figure in ("", NO_VALUE):
        return None
    refuse_error(row, figure, "the total")
    stated = words.count_in(figure.replace(",", "") if re.fullmatch(r"[1-5],\d{3}", figure) else figure)
    if stated is None:
        raise row.fault(f"the total must be a whole number, not {quoted(figure)}.")
    return stated


def copies_in(row: Row, name: str, count: str, blank: str = "") -> int:
    subject, count = f"the count of `{clipped(name)}`", count or blank
    if not count:
        raise row.fault(
            f"{subject} is blank, which some tools take for 0 and others for 1; write it in, or add "
            "`blank=1` or `blank=0` after the file's name, as in `cards.csv#blank=1`."
        )
    refuse_error(row, count, subject)
    copies = words.count_in(count)
    if copies is None or copies > MAX_COPIES:
        raise row.fault(f"{subject} must be a whole number from 0 to {MAX_COPIES}, not {quoted(count)}.")
    return copies


def refuse_error(row: Row, cell: str, subject: str) -> None:
    if cell == NO_VALUE:
        raise row.fault(f"{subject} is a formula with no saved result; open the file and save it again.")
    if words.is_error(cell):
        raise row.fault(f"{subject} is the spreadsheet error {cell}.")


def check_total(row: Row, stated: int, found: int) -> None:
    if stated != found:
        raise row.fault(f"the total says {stated}, but the cards add up to {found}.")
