"""Lists that stand side by side on one sheet, and cards that stand outside every list."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.columns import Layout, heading_of
from simkit.scenario.deck_lists.rows import Row, column_letters
from simkit.scenario.deck_lists.selection import how_to_select
from simkit.scenario.deck_lists.tally import Tally
from simkit.scenario.reading.written import clipped

_MOST_NAMED = 8


def find_blocks(rows: list[Row], header: Row | None, names: CardNames) -> list[Layout]:
    """Empty unless there are several columns of counts, each with a column of cards of its own."""
    counts = [
        column for column, cell in enumerate(header.cells if header else ()) if words.heads_counts(cell)
    ]
    if not header or len(counts) < 2:
        return []
    body = [row for row in rows if row.number > header.number]
    used = {column for row in (header, *body) for column, cell in enumerate(row.cells) if cell}
    is_spaced = not used.issuperset(range(counts[0], counts[-1]))

    def holds_cards(column: int) -> bool:
        heading = header.at(column)
        cards = [cell for cell in {row.at(column) for row in body} if cell and names.find(cell)]
        if words.heads_names(heading) or not all(map(words.is_number, cards)):
            return bool(cards)
        # Numbers alone may as well be costs.
        may_name = words.heads_ranks(heading) or not words.heads_other_numbers(heading)
        return bool(cards) and is_spaced and may_name

    for edges in ([-1, *counts], [*counts, len(header.cells)]):  # names before their counts, or after
        found = [[c for c in range(a + 1, b) if c in used and holds_cards(c)] for a, b in pairwise(edges)]
        found = [[c for c in columns if words.heads_names(header.at(c))] or columns for columns in found]
        if all(len(columns) == 1 for columns in found):
            return [Layout(header, name, count) for (name,), count in zip(found, counts, strict=True)]
    return []


def require_distinct(rows: list[Row], blocks: Sequence[Layout], names: CardNames) -> None:
    """Lists that share a card may be two versions of the deck, which must not be added up."""
    header, name, count = blocks[0]
    first, *others = ({names.find(row.at(block.name)) or "" for row in rows} - {""} for block in blocks)
    seen = set(first)
    for cards in others:
        if header and count is not None and (both := seen & cards):
            only = set().union(*others) - first
            lost = f", which leaves out {_named(sorted(only))}" if only else ""
            choice = how_to_select(name=heading_of(header, name), count=heading_of(header, count))
            raise header.fault(
                f"more than one column lists {_named(sorted(both))}, so these may be two decks or two parts "
                f"of one. To add them up, move them into one list. To read the first alone, {choice}{lost}."
            )
        seen |= cards


def rows_by_block(rows: list[Row], blocks: Sequence[Layout]) -> list[list[Row]]:
    """Each block's own cells, in the columns where they stood."""
    starts = [min(block.name, block.copies or 0) for block in blocks[1:]]

    def cut(row: Row, start: int, stop: int | None) -> Row:
        cells = ["" if column < start else cell for column, cell in enumerate(row.cells[:stop])]
        while cells and not cells[-1]:
            cells.pop()
        return Row(row.number, tuple(cells))

    spans = zip([0, *starts], [*starts, None], strict=True)
    return [[part for row in rows if (part := cut(row, *span)).cells] for span in spans]


def account_for_strays(
    rows: list[Row],
    read: Sequence[Layout],
    unread: Collection[int],
    tally: Tally,
    names: CardNames,
    chosen: bool,
) -> None:
    """Notes each card that is named outside the columns read, and refuses if the deck would lack one.

    `unread` are the name columns of other lists. A user who has `chosen` the column is not refused.
    """
    header, find = read[0].header, cache(names.find)
    columns = {column for block in read for column in (block.name, block.copies)}
    missing: list[tuple[Row, int, str]] = []
    for row in rows:
        if (header and row.number <= header.number) or words.is_remark(row.filled[0]):
            continue
        own = {None, *(find(row.at(block.name)) for block in read)}
        for column, cell in enumerate(row.cells):
            if not cell or column in columns or (words.is_number(cell) and column not in unread):
                continue
            if (card := find(cell)) and (column in unread or not (card in own or tally.lists(card))):
                tally.skip(Row(row.number, (cell,)), f"column {column_letters(column)} is not read")
                missing += [] if tally.lists(card) else [(row, column, cell)]
    if missing and not chosen:
        row, column, _ = missing[0]
        listed = heading_of(header, read[0].name)
        raise row.fault(
            f"{_named(cell for _, _, cell in missing)} would be left out, as column {column_letters(column)} "
            f"is not read. Move every card into column `{listed}`, or if these are no part of the deck, "
            f"{how_to_select(name=listed)}."
        )


def _named(cards: Iterable[str]) -> str:
    names = [f"`{clipped(card)}`" for card in dict.fromkeys(cards)]
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")
