"""Reading rows as a deck: each is counted, skipped for a stated reason, or refused."""

from dataclasses import replace

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.columns import Layout, find_header, find_layout, heading_of
from simkit.scenario.deck_lists.layouts.grids import find_grid, find_row_of_cards, read_across, read_grid
from simkit.scenario.deck_lists.layouts.side_by_side import (
    account_for_strays,
    find_blocks,
    require_distinct,
    rows_by_block,
)
from simkit.scenario.deck_lists.layouts.suits import rank_and_suit_columns, with_whole_names
from simkit.scenario.deck_lists.layouts.typed_lines import (
    entries_in,
    is_prose,
    names_a_card,
    read_typed,
    total_in,
)
from simkit.scenario.deck_lists.row_filter import rows_where
from simkit.scenario.deck_lists.rows import Row, column_letters
from simkit.scenario.deck_lists.selection import NO_COLUMN, Selection
from simkit.scenario.deck_lists.tally import DeckList, Tally
from simkit.scenario.reading.written import quoted


def read_rows(rows: list[Row], names: CardNames, selection: Selection) -> DeckList:
    rows, left_out = rows_where(rows, selection)
    return replace(_read_any_layout(rows, names, selection), rows_filtered_out=left_out)


def _read_any_layout(rows: list[Row], names: CardNames, selection: Selection) -> DeckList:
    if not rows:
        raise InputError("the deck list has no cards.")
    if all(len(row.filled) == 1 for row in rows):
        if selection.count_column.casefold() not in ("", NO_COLUMN):
            raise InputError("the list has only one column, so `count=` cannot name another.")
        return read_typed(rows, names, selection.blank)
    joined = []
    while parts := rank_and_suit_columns(rows, names):  # lists side by side each have their own
        header, rank, suit = parts
        joined.append(f"{heading_of(header, rank)} with {heading_of(header, suit)}")
        rows = with_whole_names(rows, *parts, names, header.at(rank) if selection.name else "Card")
    if joined:
        deck_list = _read_any_layout(rows, names, selection)  # with no counts, one column may be left
        return deck_list if selection.name else replace(deck_list, name_column=" and ".join(joined))
    if top := find_grid(rows, names):
        _refuse_columns(top, selection, "this heads a grid of ranks and suits")
        return read_grid(rows, top, names, selection.blank)
    if top := find_row_of_cards(rows, names):
        _refuse_columns(top, selection, "the cards run across this row")
        return read_across(rows, top, names, selection.blank)
    return _read_lists(rows, names, selection)


def _refuse_columns(row: Row, selection: Selection, layout: str) -> None:
    if selection.name or selection.count_column:
        raise row.fault(f"{layout}, so no one column holds the deck; leave out `name=` and `count=`.")


def _read_lists(rows: list[Row], names: CardNames, selection: Selection) -> DeckList:
    tally = Tally(names, selection.blank)
    blocks = find_blocks(rows, find_header(rows, names, selection), names)
    if blocks and not selection.name:
        require_distinct(rows, blocks, names)
        _check_count_chosen(blocks, selection)
        read = blocks
    else:
        read = [find_layout(rows, names, selection)]
    parts = dict(zip((block.name for block in blocks), rows_by_block(rows, blocks), strict=False))
    for layout in read:
        is_block = layout in blocks
        _Table(parts[layout.name] if is_block else rows, layout, names, tally).read()
        if is_block:
            tally.end_block()
    account_for_strays(rows, read, {block.name for block in blocks}, tally, names, bool(selection.name))
    header = read[0].header
    counts = [heading_of(header, layout.copies) for layout in read if layout.copies is not None]
    return tally.deck_list(
        " and ".join(heading_of(header, layout.name) for layout in read),
        " and ".join(counts) or None,
        row_per_card=not counts,
        layout=f"{len(read)} lists side by side" if len(read) > 1 else None,
    )


def _check_count_chosen(blocks: list[Layout], selection: Selection) -> None:
    header, chosen = blocks[0].header, selection.count_column.casefold()
    columns = [block.copies for block in blocks if block.copies is not None]
    if header and chosen:
        known = {text.casefold() for c in columns for text in (header.at(c), column_letters(c))}
        if chosen not in known:
            raise header.fault(
                f"{len(blocks)} lists stand side by side, each with its own counts; leave out `count=` to "
                "read them all, or give `name=` too to read one."
            )


class _Table:
    def __init__(self, rows: list[Row], layout: Layout, names: CardNames, tally: Tally) -> None:
        self._rows, self._names, self._tally = rows, names, tally
        header, self._name, self._count = layout
        self._header = next((row for row in rows if header and row.number == header.number), None)
        carded = [row for row in rows if names.find(row.at(self._name))] or rows
        self._first, self._last = carded[0].number, carded[-1].number
        self._width = len(self._header.cells) if self._header else None
        self._filled = {row.number for row in rows}

    def read(self) -> None:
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
