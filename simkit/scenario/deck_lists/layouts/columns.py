"""Finding a table's header, and its columns of names and of counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from simkit.errors import InputError, suggest
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.typed_lines import is_series
from simkit.scenario.deck_lists.rows import Row, column_at, column_letters
from simkit.scenario.deck_lists.selection import NO_COLUMN, Selection, how_to_select, selectors
from simkit.scenario.reading.written import clipped

_MOST_LISTED = 5
_LETTERS = re.compile("[A-Za-z]{1,2}")


class Layout(NamedTuple):
    header: Row | None
    name: int
    copies: int | None


def find_layout(rows: list[Row], names: CardNames, selection: Selection) -> Layout:
    columns = _Columns(rows, find_header(rows, names, selection), names)
    counts_chosen = selection.count_column.casefold() not in ("", NO_COLUMN)
    count = columns.chosen(selection.count_column) if counts_chosen else None
    name = columns.chosen(selection.name) if selection.name else columns.of_names(count)
    if not selection.count_column:
        count = columns.of_counts(name)
    if name == count:
        raise InputError("`name=` and `count=` must be different columns.")
    return Layout(columns.header, name, count)


def find_header(rows: list[Row], names: CardNames, selection: Selection) -> Row | None:
    chosen = {text.casefold() for text in (selection.name, selection.count_column) if text}

    def rank(row: Row) -> tuple[int, int, bool]:
        cells = row.filled
        known = any(map(words.heads_names, cells)) + any(map(words.heads_counts, cells))
        named = len(chosen & {cell.casefold() for cell in cells})
        has_data = any(names.find(cell) or words.is_number(cell) for cell in cells)
        if len(cells) == 1 or (has_data and known + named < 2):
            return 0, 0, False
        return named, known, bool(chosen) and not has_data and row.number <= first_card

    top = rows[: words.HEADER_WITHIN]
    first_card = next((row.number for row in top if any(map(names.find, row.filled))), 0)
    best = max(top, key=rank)
    return best if any(rank(best)) else None


def heading_of(header: Row | None, column: int) -> str:
    """A column as `name=` and `count=` take it."""
    heading = header.at(column) if header else ""
    unique = header and [cell.casefold() for cell in header.cells].count(heading.casefold()) == 1
    return heading if unique and heading == clipped(heading) and heading else column_letters(column)


def chosen_column(text: str, header: Row | None, top: Row, used: Collection[int]) -> int:
    """By its heading or its letter. A refusal names the row `top`."""
    found = [c for c, cell in enumerate(header.cells if header else ()) if cell.casefold() == text.casefold()]
    if len(found) > 1:
        raise top.fault(f"several columns are headed `{clipped(text)}`; give its letter instead.")
    if found:
        return found[0]
    if _LETTERS.fullmatch(text) and column_at(text) in used:
        return column_at(text)
    known = [heading_of(header, column) for column in sorted(used)[:100]]
    raise top.fault(f"there is no column `{clipped(text)}`; {suggest(text, known)}")


def no_count_column(header: Row | None, top: Row, doubtful: list[int], has_blanks: bool) -> InputError:
    listed = " or ".join(f"`{heading_of(header, column)}`" for column in doubtful[:_MOST_LISTED])
    choice = selectors(count=heading_of(header, doubtful[0]), **{"blank": "1"} if has_blanks else {})
    return top.fault(
        f"no column is headed `count`. If each row is one card, {how_to_select(count=NO_COLUMN)}. "
        f"But {listed} could hold the counts; if so, put `{choice}`"
        f"{', which takes a blank for one copy' * has_blanks}."
    )


class _Columns:
    def __init__(self, rows: list[Row], header: Row | None, names: CardNames) -> None:
        self.header, self._names = header, names
        self._top = header or next((row for row in rows if len(row.filled) > 1), rows[0])
        self._body = [
            row
            for row in rows
            if (row.number > header.number and row.cells != header.cells if header else len(row.filled) > 1)
            and not all(map(words.is_rule, row.filled))
        ]
        self._cells: dict[int, list[str]] = defaultdict(list)
        for row in self._body:
            if not any(words.is_total(cell) and not names.find(cell) for cell in row.filled[:2]):
                for column, cell in enumerate(row.cells):
                    if cell:
                        self._cells[column].append(cell)

    def chosen(self, text: str) -> int:
        return chosen_column(text, self.header, self._top, self._cells)

    def of_names(self, count: int | None) -> int:
        taken = {count} if count is not None else set(self._headed(words.heads_counts))
        headed = [column for column in self._headed(words.heads_names) if column not in taken]
        with_cards = [
            column
            for column, cells in sorted(self._cells.items())
            if column not in taken and any(map(self._names.find, cells))
        ]
        if headed:
            found = [column for column in headed if column in with_cards] or headed[:1]
        else:  # a column of numbers alone may hold cards, but one with a card's name in words does
            found = [column for column in with_cards if self._has_card_in_words(column)] or with_cards
        if not found:
            worded = [c for c, cells in sorted(self._cells.items()) if not all(map(words.is_number, cells))]
            if worded:
                return worded[0]  # reading it says which name is unknown
            raise self._top.fault(f"no column holds the names of cards of {self._names.title}.")
        return self._one_of(found, "name", "the cards' names", self._names.find)

    def of_counts(self, name: int) -> int | None:
        numeric = [c for c, cells in sorted(self._cells.items()) if c != name and _mostly_numbers(cells)]
        if headed := [column for column in self._headed(words.heads_counts) if column != name]:
            rivals = [column for column in self._headed(words.hints_at_counts) if column in numeric]
            return self._one_of(sorted({*headed, *rivals}), "count", "the counts", words.count_in)
        if self.header:
            other = self._headed(words.heads_other_numbers)
            doubtful = [c for c in numeric if c not in other and not is_series(self._cells[c])]
            doubtful = doubtful or [c for c in numeric if any(map(words.says_copies, self._cells[c]))]
            doubtful = doubtful or [c for c in self._headed(words.hints_at_counts) if c != name]
        elif not numeric:
            raise self._top.fault(
                "there is no header and no column of counts. If each row is one card, "
                f"{how_to_select(count=NO_COLUMN)}; otherwise add a header such as `card,count`."
            )
        elif is_series(self._cells[numeric[0]]) or self._has_unknown_header(name, numeric[0]):
            doubtful = numeric
        else:
            return self._one_of(numeric, "count", "the counts", words.count_in)
        if doubtful:
            has_blanks = any(not row.at(doubtful[0]) for row in self._body if self._names.find(row.at(name)))
            raise no_count_column(self.header, self._top, doubtful, has_blanks)
        return None

    def _has_unknown_header(self, name: int, count: int) -> bool:
        return not self._names.resembles(self._top.at(name)) and not words.is_number(self._top.at(count))

    def _has_card_in_words(self, column: int) -> bool:
        return any(self._names.find(cell) and not words.is_number(cell) for cell in self._cells[column])

    def _headed(self, test: Callable[[str], bool]) -> list[int]:
        return [column for column, cell in enumerate(self.header.cells if self.header else ()) if test(cell)]

    def _one_of(self, found: list[int], key: str, noun: str, meaning: Callable[[str], object]) -> int:
        """Columns that agree on every row leave no doubt, unless they may be two lists side by side."""
        first, *others = found
        headings = {self._top.at(column).casefold() for column in found}
        if others and (
            len(headings) < len(found)
            or any(meaning(row.at(c)) != meaning(row.at(first)) for c in others for row in self._body)
        ):
            choice = how_to_select(**{key: heading_of(self.header, first)})
            raise self._top.fault(
                f"more than one column could hold {noun}: {self._listed(found)}. To say which, {choice}."
            )
        return first

    def _listed(self, columns: list[int]) -> str:
        return " or ".join(f"`{heading_of(self.header, column)}`" for column in columns[:_MOST_LISTED])


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(words.is_number(cell) or words.is_error(cell) for cell in cells) >= len(cells)
