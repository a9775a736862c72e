"""Reading a card sheet from a file of any format."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from simkit.contract.attributes import AttributeInfo
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.formats.text import declared_separator, split_at
from simkit.scenario.deck_lists.formats.workbooks import SIGNATURES, chosen_sheet
from simkit.scenario.deck_lists.layouts.typed_lines import entries_in
from simkit.scenario.deck_lists.reading import read_deck, read_once, text_in, with_encoding_advice
from simkit.scenario.deck_lists.row_filter import rows_where
from simkit.scenario.deck_lists.rows import Row, within
from simkit.scenario.deck_lists.selection import NO_COLUMN, Selection, how_to_select
from simkit.scenario.reading.written import clipped
from simkit.scenario.sheets.card_rows import CardRows, CardSheet
from simkit.scenario.sheets.columns import Columns, Wanted, find_columns, find_header
from simkit.scenario.sheets.splitting import check_shape, likeliest_separator

T = TypeVar("T")
_NO_HEADER = Row(0, ())


@dataclass(frozen=True)
class Grid:
    """The rows of a text file, or of one sheet of a workbook."""

    rows: list[Row]
    header: Row | None
    decimal_marks: str  # that its format vouches for
    facts: dict[str, Any]  # for `DeckList`


def read_card_sheet(
    path: Path, attributes: Mapping[str, AttributeInfo], known: CardNames, is_open: bool, selection: Selection
) -> CardSheet:
    """`is_open` lets a row be a card that is not `known`."""
    key = repr(attributes), known.cards, is_open, selection
    return read_once(path, key, lambda data: read_sheet(data, attributes, known, is_open, selection))


def read_sheet(
    data: bytes,
    attributes: Mapping[str, AttributeInfo],
    known: CardNames,
    is_open: bool,
    selection: Selection,
) -> CardSheet:
    wanted = Wanted(attributes, known, selection)

    def has_attributes(grid: Grid) -> bool:
        return grid.header is not None and any(map(wanted.attribute_headed, grid.header.filled))

    def as_sheet(grid: Grid) -> CardSheet:
        return replace(card_rows(grid, wanted, is_open).sheet(attributes, grid.decimal_marks), **grid.facts)

    if not known.cards or with_grid(data, wanted, has_attributes):
        return with_grid(data, wanted, as_sheet)
    # With no attributes in it, a list of known cards may have any of a deck list's layouts.
    try:
        plain = read_deck(data, known, selection)
    except InputError:
        if not is_open:
            raise
        return with_grid(data, wanted, as_sheet)
    with suppress(InputError):
        if (table := with_grid(data, wanted, as_sheet)).copies == plain.copies:
            return table  # which also says which columns were not read
    return CardSheet(**vars(plain))


def with_grid(data: bytes, wanted: Wanted, use: Callable[[Grid], T]) -> T:
    """What `use` makes of a file's rows. A refusal says which sheet it is about, or how text was decoded."""
    selection = wanted.selection
    if data.startswith(SIGNATURES):
        sheet, facts = chosen_sheet(data, selection, lambda rows: _could_hold_cards(rows, wanted))
        try:
            return use(_grid(sheet.rows, wanted, ".", facts))
        except InputError as fault:
            raise within(f"sheet `{clipped(sheet.name)}`", fault) from None
    decoded = text_in(data, selection)
    with with_encoding_advice(decoded, selection):
        separator, text = declared_separator(decoded.text)
        separator = separator or likeliest_separator(text, wanted.is_heading)
        kind, rows = split_at(text, separator)
        facts = {"format": kind, "encoding": decoded.encoding, "encoding_assumed": decoded.assumed}
        grid = _grid(rows, wanted, "." * (separator == ","), facts)
        if separator and grid.header:
            check_shape(text, separator, grid.header, grid.rows)
        return use(grid)


def card_rows(grid: Grid, wanted: Wanted, is_open: bool) -> CardRows:
    if not grid.rows:
        raise InputError("the deck list has no cards.")
    if all(len(row.filled) == 1 for row in grid.rows) and (typed := _typed_lines(grid)):
        rows, columns = typed, Columns(_NO_HEADER, 0, 1, {})
    elif grid.header:
        rows, columns = grid.rows, find_columns(grid.rows, grid.header, wanted)
    else:
        rows, columns = grid.rows, _unheaded_columns(grid.rows, wanted.selection)
    return CardRows(rows, columns, wanted.known, is_open, wanted.selection.blank)


def _grid(rows: list[Row], wanted: Wanted, decimal_marks: str, facts: dict[str, Any]) -> Grid:
    header = find_header(rows, wanted)
    rows, left_out = rows_where(rows, wanted.selection)
    return Grid(rows, header, decimal_marks, facts | {"rows_filtered_out": left_out})


def _could_hold_cards(rows: list[Row], wanted: Wanted) -> bool:
    header = find_header(rows, wanted)
    if header and any(map(wanted.is_heading, header.filled)):
        return True
    return any(wanted.known.find(cell) and not words.is_number(cell) for row in rows for cell in row.filled)


def _typed_lines(grid: Grid) -> list[Row]:
    """`6x Otter` as a name and a count. Empty where no line is written so."""
    rows = [row for row in grid.rows if row is not grid.header]
    counted = {row: entry for row in rows for entry in entries_in(row.filled[0]) if entry.mark == "plain"}
    if not counted:
        return []
    return [
        Row(r.number, (counted[r].name, counted[r].copies) if r in counted else (r.filled[0],)) for r in rows
    ]


def _unheaded_columns(rows: list[Row], selection: Selection) -> Columns:
    """Names alone, or a name and a count."""
    table = [row for row in rows if not words.is_remark(row.filled[0])] or rows
    used = sorted({column for row in table for column, cell in enumerate(row.cells) if cell})
    numeric = [c for c in used if all(words.count_in(row.at(c)) is not None for row in table if row.at(c))]
    says_no_counts = selection.count_column.casefold() == NO_COLUMN
    if len(used) == 1 and (says_no_counts or not any(entries_in(row.filled[0]) for row in table)):
        return Columns(_NO_HEADER, used[0], None, {})
    if len(used) == 1:
        raise next(row for row in table if entries_in(row.filled[0])).fault(
            f"this number could be a count or part of the name. If each row is one card, "
            f"{how_to_select(count=NO_COLUMN)}; otherwise write counts as in `6x Otter`."
        )
    if len(used) == 2 and len(numeric) == 1 and not (selection.name or selection.count_column):
        return Columns(_NO_HEADER, sum(used) - numeric[0], numeric[0], {})
    raise table[0].fault(
        "there is no header; add a first row that names the columns, such as `card,count,cost`."
    )
