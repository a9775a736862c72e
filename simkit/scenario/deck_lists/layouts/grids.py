"""Lists whose counts run across the sheet: cards along a row, or a grid of ranks and suits."""

from itertools import pairwise

from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.suits import either_way
from simkit.scenario.deck_lists.layouts.typed_lines import is_prose
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.tally import DeckList, Tally
from simkit.scenario.reading.written import clipped, quoted

_FEWEST_ACROSS = 3
_MOST_COLUMNS_TRIED = 20


def find_row_of_cards(rows: list[Row], names: CardNames) -> Row | None:
    """A row of cards with only numbers under them. Cards named by numbers alone need a label to be sure."""
    for row, below in pairwise(rows[: words.HEADER_WITHIN]):
        cards = [cell for cell in row.cells if names.find(cell)]
        labelled = words.heads_names(row.filled[0]) and words.heads_counts(below.filled[0])
        worded = {cell for cell in cards if not words.is_number(cell)}
        under = [below.at(column) for column, cell in enumerate(row.cells) if cell in worded]
        if cards and labelled and not any(map(words.heads_counts, row.cells)):
            return row
        if len(worded) > 1 and len(cards) >= _FEWEST_ACROSS and all(map(words.is_number, under)):
            return row
        if worded:
            break
    return None


def read_across(rows: list[Row], cards: Row, names: CardNames, blank: str) -> DeckList:
    start = cards.cells.index(cards.filled[0])
    start += words.heads_names(cards.filled[0])
    others = [row for row in rows if row is not cards]
    numbered = [r for r in others if r.number > cards.number and any(map(words.is_number, r.cells[start:]))]
    headed = [row for row in numbered if words.heads_counts(row.filled[0])]
    found = headed or [row for row in numbered if words.is_number(row.filled[0])]
    if len(found) != 1 or (not headed and len(numbered) > 1):
        raise cards.fault(
            "the cards run across this row, but it is not clear which row holds their counts; "
            "start that row, and no other, with `Count`."
        )
    counts, tally = found[0], Tally(names, blank)
    for column in range(start, max(len(cards.cells), len(counts.cells))):
        name, count = cards.at(column), counts.at(column)
        if words.is_total(name) and not names.find(name):
            tally.total(counts, name, count)
        elif name or count:
            tally.add(counts if names.find(name) else cards, name, count)
    for row in others:
        if row is not counts:
            _skip(row, tally, names, "neither cards nor counts")
    return tally.deck_list(
        None, None, False, f"cards across row {cards.number}, counts in row {counts.number}"
    )


def find_grid(rows: list[Row], names: CardNames) -> Row | None:
    """The header of a grid: two of its cells each make a card with the first cell of a row below."""
    top = rows[: words.HEADER_WITHIN]
    for place, header in enumerate(top):
        for row in top[place + 1 : place + 4]:
            label = row.filled[0]
            cells = list(zip(header.cells, row.cells, strict=False))[row.cells.index(label) + 1 :]
            counted = [heading for heading, cell in cells[:_MOST_COLUMNS_TRIED] if words.is_number(cell)]
            if len({either_way(label, heading, names) for heading in counted} - {None}) > 1:
                return header
    return None


def read_grid(rows: list[Row], header: Row, names: CardNames, blank: str) -> DeckList:
    tally, body = Tally(names, blank), [row for row in rows if row.number > header.number]
    labels = {row.filled[0] for row in body[: words.HEADER_WITHIN]}
    suited = {c for c, cell in enumerate(header.cells) if any(either_way(x, cell, names) for x in labels)}
    if len({header.at(column).casefold() for column in suited}) < len(suited):
        raise header.fault("two grids stand side by side; move one under the other, with one header.")
    total = next((column for column, cell in enumerate(header.cells) if words.is_total(cell)), None)
    for row in rows:
        label = row.filled[0]
        if row.number < header.number:
            _skip(row, tally, names, "title")
        elif row is header:
            continue
        elif words.is_remark(label) or (len(row.filled) == 1 and is_prose(label, names)):
            tally.skip(row, "remark")
        else:
            # A number under an unknown heading may be a misspelt suit's, so it is not passed over.
            columns = [
                column
                for column in range(row.cells.index(label) + 1, max(len(row.cells), len(header.cells)))
                if column != total
                and (
                    column in suited
                    or (words.is_number(row.at(column)) and not words.heads_other_numbers(header.at(column)))
                )
            ]
            _read_grid_row(row, [(header.at(c), row.at(c)) for c in columns], row.at(total), tally, names)
    return tally.deck_list(None, None, False, f"a grid of ranks and suits, headed by row {header.number}")


def _read_grid_row(
    row: Row, cells: list[tuple[str, str]], total: str, tally: Tally, names: CardNames
) -> None:
    label, counts = row.filled[0], [count for _, count in cells if count]
    in_all = sum(words.count_in(count) or 0 for count in counts)
    if words.is_total(label):
        tally.total(row, label, total or (str(in_all) if in_all else ""))
        return
    if names.find(label) and not any(either_way(label, heading, names) for heading, _ in cells):
        if len(counts) > 1:
            raise row.fault(f"`{clipped(label)}` has no suit, so give it one count, not one for each suit.")
        tally.add(row, label, counts[0] if counts else total)
    else:
        for heading, count in cells:
            tally.add(row, either_way(label, heading, names) or f"{label} of {heading}", count)
    if counts and words.count_in(total) not in (None, in_all):
        raise row.fault(f"the total says {total}, but the row adds up to {in_all}.")


def _skip(row: Row, tally: Tally, names: CardNames, reason: str) -> None:
    for cell in () if words.is_remark(row.filled[0]) else row.filled:
        if names.find(cell) and not words.is_number(cell):
            raise row.fault(f"{quoted(cell)} is outside the table, and would be left out; move it in.")
    tally.skip(row, reason)
