"""Reading a sheet's rows as cards: each is counted, skipped for a stated reason, or refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simkit.contract.attributes import AttributeInfo, Values
from simkit.contract.limits import MAX_KINDS
from simkit.errors import InputError
from simkit.plurals import counted
from simkit.scenario.card_names import CardNames, folded, unmarked
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.selection import how_to_select
from simkit.scenario.deck_lists.tally import DeckList, check_total, copies_in, refuse_error, total_stated
from simkit.scenario.reading.written import clipped, quoted
from simkit.scenario.sheets.cells import cell_text, read_cell
from simkit.scenario.sheets.columns import Columns, is_ruled_off, labels_a_total
from simkit.scenario.sheets.numbers import decimal_marks_in

LONGEST_NAME = 200
_FEWEST_WORDS_IN_A_NOTE = 6


@dataclass(frozen=True)
class CardSheet(DeckList):
    """A deck list, with the values that it gives. A card has none for a column that the sheet lacks."""

    values: Mapping[str, Values] = field(default_factory=dict)
    rows: Mapping[str, int] = field(default_factory=dict)  # where each card first stands
    attribute_columns: Mapping[str, str] = field(default_factory=dict)
    columns_not_read: tuple[str, ...] = ()
    unnamed: int = 0  # copies that were skipped for having no name

    def to_dict(self) -> dict[str, Any]:
        facts = {key: value for key, value in super().to_dict().items() if key not in ("values", "rows")}
        return facts | {"columns_not_read": list(self.columns_not_read)}

    def place_of(self, card: str, attribute: str) -> str:
        """Within the file, for a message."""
        sheet = f"sheet `{clipped(self.sheet)}`, " if self.sheet else ""
        return f"{sheet}row {self.rows[card]}, column `{self.attribute_columns[attribute]}`"


class Entry(NamedTuple):
    row: Row
    card: str
    copies: int


class CardRows:
    """Sorts a table's rows into `entries` and those that are skipped. `is_open` lets a row be a new card."""

    def __init__(
        self, rows: list[Row], columns: Columns, known: CardNames, is_open: bool, blank: str
    ) -> None:
        self.columns, self._known, self._is_open, self._blank = columns, known, is_open, blank
        self.entries: list[Entry] = []
        self._skipped: list[tuple[int, str, str]] = []
        self._spellings: dict[str, str] = {}
        self._totals: list[tuple[Row, int]] = []
        self._listed = self._unnamed = self._before_section = 0
        self._filled = {row.number for row in rows}
        self._last_full_row = max(
            (row.number for row in rows if len(row.filled) > 1), default=rows[-1].number
        )
        for row in rows:
            self._read(row)
        if not self._listed:
            raise InputError("the deck list has no cards.")
        for row, stated in self._totals:
            if stated != self._listed + self._unnamed:
                check_total(row, stated, self._listed)

    def sheet(self, attributes: Mapping[str, AttributeInfo], decimal_marks: str) -> CardSheet:
        columns, copies = self.columns, Counter[str]()
        marks = {
            name: decimal_marks + decimal_marks_in(entry.row.at(column) for entry in self.entries)
            for name, column in columns.attributes.items()
        }
        first: dict[str, tuple[Row, Values]] = {}
        for row, card, count in self.entries:
            values = {name: self._value(row, attributes[name], marks[name]) for name in columns.attributes}
            self._require_alike(card, first.setdefault(card, (row, values)), (row, values))
            copies[card] += count
        return CardSheet(
            copies=dict(copies),
            rows_read=len(self.entries),
            skipped=tuple(self._skipped),
            name_column=columns.heading(columns.name),
            count_column=columns.heading(columns.copies),
            row_per_card=columns.copies is None,
            layout="no names, so each card is named after its row" if columns.name is None else None,
            values={card: values for card, (_, values) in first.items()},
            rows={card: row.number for card, (row, _) in first.items()},
            attribute_columns={
                name: str(columns.heading(column)) for name, column in columns.attributes.items()
            },
            columns_not_read=tuple(str(columns.heading(column)) for column in columns.others),
            unnamed=self._unnamed,
        )

    def _read(self, row: Row) -> None:
        header, name = self.columns.header, row.at(self.columns.name)
        if row.number == header.number:
            return
        if row.number > header.number and self._known.find(name):
            self._add(row, name)
        elif self._is_total(row):
            return
        elif reason := self._reason_to_skip(row):
            self._skip(row, reason)
        elif name or self.columns.name is None:
            self._add(row, name or f"row {row.number}")
        else:
            self._skip_unnamed(row)

    def _is_total(self, row: Row) -> bool:
        count, name = self.columns.copies, row.at(self.columns.name)
        label, figure = name or row.filled[0], row.at(count)
        is_labelled = labels_a_total(label)
        is_bare_sum = not name and len(self.entries) > 2 and row.number >= self._last_full_row
        if not is_labelled and not (is_bare_sum and words.count_in(figure) == self._listed):
            return False
        stated = None if figure == label and is_labelled else total_stated(row, figure)
        if stated is not None and words.is_subtotal(label):
            check_total(row, stated, self._listed - self._before_section)
            self._before_section = self._listed
        elif stated is not None:
            self._totals.append((row, stated))
        self._skip(row, "total" if stated is None else "total, checked")
        return True

    def _reason_to_skip(self, row: Row) -> str | None:
        header, first, name = self.columns.header, row.filled[0], row.at(self.columns.name)
        if words.is_remark(first) and (len(row.filled) == 1 or first == name or row.cells[0] == first):
            return "remark"
        if row.number < header.number:
            if name and words.count_in(row.at(self.columns.copies)) is not None and len(row.filled) > 1:
                raise row.fault("this card is above the header; move the header to the top.")
            return "title"
        if row.cells == header.cells:
            return "repeated header"
        if is_ruled_off(row):
            return "rule"
        return self._kind_of_note(row) if len(row.filled) == 1 and not words.is_number(first) else None

    def _kind_of_note(self, row: Row) -> str | None:
        """A lone cell may also be a card whose other cells are blank."""
        text, place = row.filled[0], len(row.cells) - 1
        if words.is_section(text):
            return "heading"
        columns, last = self.columns, self._last_full_row
        is_set_apart = row.number > last and not self._filled.issuperset((last + 1, row.number - 1))
        if place != columns.name:
            is_value = columns.name is None and place in columns.attributes.values() and not is_set_apart
            return None if is_value else "footnote" if is_set_apart else "no card or count"
        is_wordy = len(text.split()) >= _FEWEST_WORDS_IN_A_NOTE or text.endswith(".") or ": " in text
        lacks_its_count = columns.copies is not None and not self._blank
        if is_set_apart and (is_wordy or lacks_its_count):
            return "footnote"
        if (is_set_apart or is_wordy) and len(columns.header.filled) > 1:
            raise row.fault(
                f"{quoted(text)} could be a card or a note. Start a note with `# `, or fill in another cell."
            )
        return None

    def _add(self, row: Row, name: str) -> None:
        card = self._known.find(name) or self._new_card(row, name)
        count = self.columns.copies
        copies = 1 if count is None else copies_in(row, name, row.at(count), self._blank)
        self.entries.append(Entry(row, card, copies))
        self._listed += copies

    def _new_card(self, row: Row, name: str) -> str:
        refuse_error(row, name, "the card's name")
        if not self._is_open:
            raise row.fault(self._known.unknown(name))
        name = unmarked(name) if name.startswith("'") else _tidied(name)
        if not 0 < len(name.strip()) <= LONGEST_NAME:
            raise row.fault(f"a card's name must be from 1 to {LONGEST_NAME} characters long.")
        card = self._spellings.setdefault(folded(name), name)
        if len(self._spellings) > MAX_KINDS:
            raise row.fault(
                f"a game may have at most {MAX_KINDS:,} kinds of card. To read only some rows, "
                f"{how_to_select(where='COLUMN:VALUE')}."
            )
        return card

    def _skip_unnamed(self, row: Row) -> None:
        copies = (
            1 if self.columns.copies is None else words.count_in(row.at(self.columns.copies) or self._blank)
        )
        self._unnamed += copies or 0
        self._skip(row, f"{counted(copies, 'card')} with no name" if copies else "no name")

    def _skip(self, row: Row, reason: str) -> None:
        self._skipped.append((row.number, reason, clipped(", ".join(row.filled))))

    def _value(self, row: Row, info: AttributeInfo, decimal_marks: str) -> Any:
        column = self.columns.attributes[info.name]
        try:
            return read_cell(row.at(column), info, decimal_marks)
        except InputError as fault:
            raise InputError(f"row {row.number}, column `{self.columns.heading(column)}`: {fault}") from None

    def _require_alike(self, card: str, first: tuple[Row, Values], again: tuple[Row, Values]) -> None:
        (earlier, before), (row, now) = first, again
        if not (differences := differences_between(before, now)):
            return
        columns = self.columns
        groups = [
            column
            for column in sorted({*columns.others, *columns.attributes.values()})
            if earlier.at(column) != row.at(column) and earlier.at(column)[:1].isalpha()
        ]
        where = f"{columns.heading(groups[0])}:{earlier.at(groups[0])}" if groups else "COLUMN:VALUE"
        raise row.fault(
            f"`{clipped(card)}` is also on row {earlier.number}, and has {differences}. Give each its own "
            f"name, or to read only some rows, {how_to_select(where=where)}."
        )


def _tidied(name: str) -> str:
    """A spreadsheet may show a card named 2 as 2.00."""
    return re.sub(r"\A(\d+)[.,]00?\Z", r"\1", " ".join(unicodedata.normalize("NFC", name).split()))


def differences_between(one: Values, other: Values) -> str:
    """As "`cost` both 2 and 5". Empty where they agree on all that both give."""
    pairs = ((name, cell_text(one[name]), cell_text(other[name])) for name in one if name in other)
    return ", and ".join(
        f"`{name}` both {clipped(first) or 'blank'} and {clipped(second) or 'blank'}"
        for name, first, second in pairs
        if folded(first) != folded(second)
    )
