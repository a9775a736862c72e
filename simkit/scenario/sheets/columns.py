"""Finding a sheet's header, and which columns hold its names, its counts and a game's attributes."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from simkit.contract.attributes import attribute_name
from simkit.contract.limits import MAX_COPIES
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames, folded
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.columns import chosen_column, heading_of, no_count_column
from simkit.scenario.deck_lists.layouts.typed_lines import is_series
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.selection import NO_COLUMN, Selection, how_to_select
from simkit.scenario.sheets.numbers import looks_like_number

_BEST_FOR_NAMES = ("name", "card_name", "cardname", "card")  # where several headings would do
_IDENTIFIERS = ("id", "card_id", "index", "row", "")
_MAY_MEAN_COPIES = re.compile(
    r"(?:^|_)(?:repeats?|duplicat\w+|prints?|frequency|freq|times|num|number|no|n|x)$"
)
_REMARK_IN_HEADING = re.compile(r"\(.*\)|\[.*\]")
_LONGEST_NAME = 60
_MOST_TITLE_ROWS = 3


@dataclass(frozen=True)
class Columns:
    header: Row
    name: int | None  # without one, cards are named after their rows
    copies: int | None  # without one, each row is one card
    attributes: dict[str, int]

    @property
    def others(self) -> list[int]:
        """The headed columns that are not read."""
        read = {self.name, self.copies, *self.attributes.values()}
        return [column for column, cell in enumerate(self.header.cells) if cell and column not in read]

    def heading(self, column: int | None) -> str | None:
        return None if column is None else heading_of(self.header, column)


@dataclass(frozen=True)
class Wanted:
    """What a sheet is searched for. `attributes` is None while a game is being written to fit the sheet."""

    attributes: Collection[str] | None
    known: CardNames
    selection: Selection

    def attribute_headed(self, heading: str) -> str | None:
        """`Cost`, and failing that `Costs` or `Cost (coins)`."""
        exact, bare = attribute_name(heading), attribute_name(_REMARK_IN_HEADING.sub("", heading))
        spellings = (exact, bare, bare.removesuffix("s"), f"{bare}s") if bare else ()
        return next((name for name in spellings if name in (self.attributes or ())), None)

    def is_heading(self, cell: str) -> bool:
        selection = self.selection
        chosen = (selection.name, selection.count_column, *(column for column, _ in selection.where))
        return 0 < len(cell) <= _LONGEST_NAME and (
            words.heads_names(cell)
            or words.heads_counts(cell)
            or self.attribute_headed(cell) is not None
            or (len(cell) > 2 and cell.casefold() in map(str.casefold, chosen))
        )


def find_header(rows: list[Row], wanted: Wanted) -> Row | None:
    """The row with the most known headings, or else the first that is all words and as wide as the rest."""
    top = [row for row in rows[: words.HEADER_WITHIN] if not _is_remark(row)]
    widest = max((len(row.filled) for row in top), default=0)
    top = [row for row in top if len(row.filled) >= min(widest, 2)]

    def known(row: Row) -> int:
        headings = sum(map(wanted.is_heading, row.filled))
        return headings if headings > 1 or not any(map(looks_like_number, row.filled)) else 0

    if not top:
        return None
    best = max(top, key=known)
    above = [row for row in top if row.number < best.number and 2 * len(row.filled) > widest]
    # One known word far down the sheet is more likely a card's.
    if known(best) > 1 or (known(best) and len(above) < _MOST_TITLE_ROWS and (widest > 1 or not above)):
        return best
    first = next(row for row in top if 2 * len(row.filled) > widest)
    if widest == 1 or any(looks_like_number(cell) or wanted.known.find(cell) for cell in first.filled):
        return None
    return first


def _is_remark(row: Row) -> bool:
    """A column headed `#` numbers the rows."""
    return words.is_remark(row.filled[0]) and (row.filled[0] != "#" or len(row.filled) == 1)


def _tells_of_columns(row: Row, header: Row) -> bool:
    """Titles, totals, remarks and lone notes do not. A lone name may be a card with blank cells."""
    first = row.filled[0]
    if len(row.filled) < min(len(header.filled), 2):
        is_a_name = words.heads_names(header.at(len(row.cells) - 1)) and not words.is_section(first)
        if not is_a_name:
            return False
    return (
        row.number > header.number
        and row.cells != header.cells
        and not (is_ruled_off(row) or _is_remark(row) or labels_a_total(first))
    )


def is_ruled_off(row: Row) -> bool:
    """It holds only lines, or dashes."""
    return all(words.is_rule(cell) or not cell.strip("-\u2013\u2014") for cell in row.filled)


def labels_a_total(cell: str) -> bool:
    return (words.is_total(cell) or words.is_subtotal(cell)) and not cell.startswith("'")


def find_columns(rows: list[Row], header: Row, wanted: Wanted) -> Columns:
    return _Finder([row for row in rows if _tells_of_columns(row, header)], header, wanted).columns()


def numbers_the_rows(heading: str) -> bool:
    return attribute_name(heading) in _IDENTIFIERS


class _Finder:
    def __init__(self, body: list[Row], header: Row, wanted: Wanted) -> None:
        self._body, self._header, self._wanted = body, header, wanted
        self._attributes = self._of_attributes()
        self._free = [
            column
            for column, heading in enumerate(header.cells)
            if column not in self._attributes.values() and (heading or self._cells(column))
        ]

    def columns(self) -> Columns:
        selection = self._wanted.selection
        name, count = self._chosen(selection.name), self._chosen(selection.count_column)
        if name is not None and name == count:
            raise InputError("`name=` and `count=` must be different columns.")
        self._free = [column for column in self._free if column not in (name, count)]
        if not selection.count_column:
            count = self._headed_count()
        if not selection.name:
            name = self._of_names(count)
        if count is None and not selection.count_column:
            self._refuse_possible_counts(name)
        return Columns(self._header, name, count, self._attributes)

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self._body if (cell := row.at(column))]

    def _chosen(self, text: str) -> int | None:
        if text.casefold() in ("", NO_COLUMN):
            return None
        used = {
            column for row in (self._header, *self._body) for column, cell in enumerate(row.cells) if cell
        }
        return chosen_column(text, self._header, self._header, used)

    def _of_attributes(self) -> dict[str, int]:
        found = defaultdict(list)
        for column, heading in enumerate(self._header.cells):
            name = self._wanted.attribute_headed(heading)
            is_taken = words.heads_names(heading) or words.heads_counts(heading)
            if name and (name == attribute_name(heading) or not is_taken):
                found[name].append(column)
        chosen = {}
        for name, columns in found.items():
            exact = [column for column in columns if attribute_name(self._header.at(column)) == name]
            if not self._agree(exact or columns):
                raise self._header.fault(
                    f"more than one column could hold `{name}`: {self._listed(exact or columns)}. "
                    "Rename all but one."
                )
            chosen[name] = (exact or columns)[0]
        return chosen

    def _headed_count(self) -> int | None:
        found = [column for column in self._free if words.heads_counts(self._header.at(column))]
        found = [column for column in found if any(map(words.is_number, self._cells(column)))] or found
        if not self._agree(found):
            choice = how_to_select(count=heading_of(self._header, found[0]))
            raise self._header.fault(
                f"more than one column could hold the counts: {self._listed(found)}. To say which, {choice}."
            )
        return found[0] if found else None

    def _of_names(self, count: int | None) -> int | None:
        free = [column for column in self._free if column != count and self._cells(column)]
        labels = {column: attribute_name(self._header.at(column)) for column in free}
        headed = [column for column in free if words.heads_names(self._header.at(column))]
        if headed:
            ranks = {label: rank for rank, label in enumerate(_BEST_FOR_NAMES)}
            best = min(headed, key=lambda c: (not self._holds_words(c), ranks.get(labels[c], len(ranks))))
            twins = [column for column in headed if labels[column] == labels[best]]
            if not self._agree(twins):
                raise self._header.fault(
                    f"more than one column could hold the cards' names: {self._listed(twins)}. Move them "
                    f"into one list, or to read the first alone, {how_to_select(name=self._first(twins))}."
                )
            return best
        known = [
            c for c in free if self._holds_words(c) and any(map(self._wanted.known.find, self._cells(c)))
        ]
        worded = [column for column in free if self._holds_words(column) and self._tells_apart(column, count)]
        numbered = [c for c in free if numbers_the_rows(self._header.at(c)) and self._tells_apart(c, count)]
        ranked = [c for c in free if words.heads_ranks(self._header.at(c)) and self._are_known(c)]
        return next(iter([*known, *worded, *ranked, *numbered]), None)

    def _holds_words(self, column: int) -> bool:
        return any(
            not looks_like_number(cell) and any(map(str.isalpha, cell)) for cell in self._cells(column)
        )

    def _are_known(self, column: int) -> bool:
        return all(map(self._wanted.known.find, self._cells(column)))

    def _tells_apart(self, column: int, count: int | None) -> bool:
        """Whether every row has a short text there, and rows that share one are alike."""
        cells = self._cells(column)
        if len(cells) < len(self._body) or any(len(cell) > _LONGEST_NAME or "\n" in cell for cell in cells):
            return False
        compared = [
            c for c, cell in enumerate(self._header.cells) if c != count and not numbers_the_rows(cell)
        ]
        rows = {tuple(folded(row.at(c)) for c in (column, *compared)) for row in self._body}
        return len(rows) == len(set(map(folded, cells)))

    def _refuse_possible_counts(self, name: int | None) -> None:
        doubtful = [column for column in self._free if column != name and self._could_count(column)]
        if doubtful:
            doubtful.sort(key=lambda column: not self._hints_at_copies(column))
            has_blanks = len(self._cells(doubtful[0])) < len(self._body)
            raise no_count_column(self._header, self._header, doubtful, has_blanks)

    def _could_count(self, column: int) -> bool:
        cells, heading = self._cells(column), self._header.at(column)
        counts = [count for count in map(words.count_in, cells) if count is not None and count <= MAX_COPIES]
        if any(map(words.says_copies, cells)):
            return True
        if attribute_name(heading) in (attribute_name(each) for each, _ in self._wanted.selection.where):
            return False
        if not counts or 2 * len(counts) < len(cells) or is_series(cells):
            return False
        if self._wanted.attributes is None:  # any other column of numbers becomes an attribute
            return self._hints_at_copies(column)
        return not (words.heads_other_numbers(heading) or (heading and numbers_the_rows(heading)))

    def _hints_at_copies(self, column: int) -> bool:
        heading = self._header.at(column)
        return (
            not heading
            or words.hints_at_counts(heading)
            or bool(_MAY_MEAN_COPIES.search(attribute_name(heading)))
        )

    def _agree(self, columns: list[int]) -> bool:
        return all(len({row.at(column) for column in columns}) <= 1 for row in self._body)

    def _first(self, columns: list[int]) -> str:
        return heading_of(self._header, columns[0])

    def _listed(self, columns: list[int]) -> str:
        return " or ".join(f"`{heading_of(self._header, column)}`" for column in columns[:5])
