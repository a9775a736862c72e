"""Reading rows as a deck: each is counted, skipped for a stated reason, or refused."""

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.columns import Layout, find_layout, heading_of
from simkit.scenario.deck_lists.selection import NO_COLUMN, Selection
from simkit.scenario.deck_lists.sheets import Row
from simkit.scenario.deck_lists.tally import Reading, Tally
from simkit.scenario.deck_lists.typed import entries_in, is_prose, names_a_card, read_typed, total_in
from simkit.scenario.written import quoted


def read_rows(rows: list[Row], names: CardNames, selection: Selection) -> Reading:
    if not rows:
        raise InputError("the deck list has no cards.")
    if any(len(row.filled) > 1 for row in rows):
        return _Table(rows, find_layout(rows, names, selection), names).read()
    if selection.count_column.casefold() not in ("", NO_COLUMN):
        raise InputError("the list has only one column, so `count=` cannot name another.")
    return read_typed(rows, names)


class _Table:
    def __init__(self, rows: list[Row], layout: Layout, names: CardNames) -> None:
        self._rows, self._names, self._tally = rows, names, Tally(names)
        self._header, self._name, self._count = layout
        carded = [row for row in rows if names.find(row.at(self._name))] or rows
        self._first, self._last = carded[0].number, carded[-1].number
        self._width = len(self._header.cells) if self._header else None
        self._filled = {row.number for row in rows}

    def read(self) -> Reading:
        for row in self._rows:
            if self._header and row.number < self._header.number:
                self._above_header(row)
            elif self._header and row.cells == self._header.cells:
                if row is not self._header:
                    self._tally.skip(row, "repeated header")
            elif self._names.find(row.at(self._name)):
                self._check_overflow(row)
                self._add(row)
            elif not self._total(row):
                self._without_card(row)
        count = None if self._count is None else heading_of(self._header, self._count)
        return self._tally.reading(heading_of(self._header, self._name), count, count is None)

    def _add(self, row: Row) -> None:
        self._tally.add(row, row.at(self._name), None if self._count is None else row.at(self._count))

    def _above_header(self, row: Row) -> None:
        name = row.at(self._name)
        if self._total(row):
            return
        typed = any(
            entry.mark == "plain" and self._names.find(entry.name) for entry in entries_in(row.filled[0])
        )
        listed = not words.is_number(name) or words.is_number(row.at(self._count))
        if typed or (listed and self._names.find(name)):
            raise row.fault("this card is above the header; move the header to the top.")
        self._tally.skip(row, "title")

    def _total(self, row: Row) -> bool:
        cells, figure = row.filled, row.at(self._count)
        name = row.at(self._name)
        label = name if name and not words.is_number(name) else cells[0]
        if words.is_total(label) or words.is_subtotal(label):
            if figure in ("", label):
                figure = next(filter(words.is_number, cells), "")
            self._tally.total(row, label, figure)
        elif len(cells) == 1 and (total := total_in(cells[0])):
            self._tally.total(row, total.name, total.copies)
        elif cells == [figure] and row.number > self._last and self._tally.adds_up_to(figure):
            self._tally.total(row, "", figure)
        else:
            return False
        return True

    def _without_card(self, row: Row) -> None:
        first, alone = row.filled[0], len(row.filled) == 1
        if all(map(words.is_rule, row.filled)):
            self._tally.skip(row, "rule")
        elif words.is_remark(first) and (alone or first == row.at(self._name)):
            self._tally.skip(row, "remark")
        elif alone and self._is_side_note(row):
            self._tally.skip(row, "no card or count")
        elif alone and (reason := self._place_for_prose(row)) and is_prose(first, self._names):
            self._tally.skip(row, reason)
        elif alone and names_a_card(first, self._names) and not words.is_number(first):
            raise row.fault(f"{quoted(first)} is not laid out in columns as the other rows are.")
        else:
            self._add(row)  # which says what is wrong

    def _is_side_note(self, row: Row) -> bool:
        if self._count is None or row.at(self._name) or row.at(self._count):
            return False
        return not names_a_card(row.filled[0], self._names)

    def _place_for_prose(self, row: Row) -> str | None:
        if words.is_section(row.filled[0]):
            return "heading"
        if self._count is None:  # it may be a card that the game lacks
            return None
        if not self._header and row.number < self._first:
            return "title"
        set_apart = any(number not in self._filled for number in (self._last + 1, row.number - 1))
        return "footnote" if row.number > self._last and set_apart else None

    def _check_overflow(self, row: Row) -> None:
        """A decimal comma, a shifted row or a second list leaves counts or cards under no heading."""
        for place, cell in enumerate(row.cells[self._width :] if self._width else ()):
            is_stray = (place == 0) if words.is_number(cell) else self._names.find(cell)
            if is_stray:
                raise row.fault(f"there are more cells than headings: {quoted(cell)} is under none.")
