"""Cards that a list names in two parts: a rank and a suit."""

from itertools import product

from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import Row

_RANKS = {"j": "jack", "q": "queen", "k": "king", "a": "ace"}
_SUITS = {
    spelling: suit
    for suit, signs in {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡", "spades": "♠♤"}.items()
    for spelling in (suit[0], suit[:-1], *signs)
}
_NO_SUIT = ("", "-", "none", "n/a", "any")
_LONGEST_PART = 50
_MOST_COLUMNS = 16


def suited_card(rank: str, suit: str, names: CardNames) -> str | None:
    """The spelling of the two together that the game knows, if it knows them as one card."""
    if not (0 < len(rank) <= _LONGEST_PART and 0 < len(suit) <= _LONGEST_PART) or words.is_number(suit):
        return None
    ranks = dict.fromkeys([rank, _RANKS.get(rank.casefold(), rank)])
    suits = dict.fromkeys([suit, _SUITS.get(suit.casefold(), suit)])
    spellings = (
        text for r, s in product(ranks, suits) for text in (f"{r} of {s}", f"{r} {s}", f"{s} {r}", r + s)
    )
    found = {card: text for text in spellings if (card := names.find(text))}
    return found.popitem()[1] if len(found) == 1 else None


def either_way(one: str, other: str, names: CardNames) -> str | None:
    return suited_card(one, other, names) or suited_card(other, one, names)


def rank_and_suit_columns(rows: list[Row], names: CardNames) -> tuple[Row, int, int] | None:
    """The header and the two columns, unless one column names the suited cards by itself."""
    for place, header in enumerate(rows[: words.HEADER_WITHIN]):
        ranks, suits = (
            [column for column, cell in enumerate(header.cells) if heads(cell)]
            for heads in (words.heads_ranks, words.heads_suits)
        )
        pairs = product(ranks[:_MOST_COLUMNS], suits[:_MOST_COLUMNS])
        for rank, suit in sorted(pairs, key=lambda pair: abs(pair[0] - pair[1]))[:_MOST_COLUMNS]:
            for row in rows[place + 1 : place + 1 + words.HEADER_WITHIN]:
                if name := suited_card(row.at(rank), row.at(suit), names):
                    return None if names.find(name) in map(names.find, row.cells) else (header, rank, suit)
    return None


def with_whole_names(
    rows: list[Row], header: Row, rank: int, suit: int, names: CardNames, heading: str
) -> list[Row]:
    """The rows with each card's whole name in place of its rank, under `heading`."""

    def rewritten(row: Row) -> Row:
        is_prose = len(row.filled) == 1 or words.is_remark(row.filled[0])
        if row.number < header.number or (is_prose and row is not header):
            return row
        cells = [*row.cells, *[""] * (max(rank, suit) + 1 - len(row.cells))]
        one, other = cells[rank], cells[suit]
        if row.cells == header.cells:
            name = heading
        elif not one or other.casefold() in _NO_SUIT:
            name = one or other
        else:
            name = suited_card(one, other, names) or f"{one} of {other}"
        cells[rank], cells[suit] = name, ""
        return Row(row.number, tuple(cells))

    return [row for row in map(rewritten, rows) if row.filled]
