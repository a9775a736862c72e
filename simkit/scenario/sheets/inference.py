"""Attributes that fit a sheet's columns, for a game that is yet to be written."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from simkit.contract.attributes import COPIES, AttributeInfo, Words, attribute_name
from simkit.contract.limits import MAX_OPTION
from simkit.loading.new_game.declaring import SheetColumns
from simkit.scenario.card_names import CardNames, folded, unmarked
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.reading.written import quoted
from simkit.scenario.sheets.card_rows import CardRows
from simkit.scenario.sheets.cells import says_none, truth_in
from simkit.scenario.sheets.columns import Wanted, numbers_the_rows
from simkit.scenario.sheets.numbers import looks_like_number, number_in
from simkit.scenario.sheets.reading import Grid, card_rows, with_grid

_MOST_WORDS, _LONGEST_WORD, _MOST_PARTS_OF_A_WORD = 100, 40, 4
_LARGEST = 100_000_000
_ASKS_A_QUESTION = re.compile(r"(?:is|has|can)_")
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|pdf|psd|bmp|tiff?)\Z|://", re.I)
_LIST_OF_NUMBERS = re.compile(r"\d\d?(?:,\d\d?){2,}")
_SEPARATOR, _HYPHEN = re.compile(r"[,;/|]| [+&] "), re.compile(r"\s*[-\u2013\u2014]\s*")


def fit_columns(data: bytes, selection: Selection) -> SheetColumns:
    wanted = Wanted(None, CardNames.of("", ()), selection)
    return with_grid(data, wanted, lambda grid: _fit(grid, wanted))


def _fit(grid: Grid, wanted: Wanted) -> SheetColumns:
    table, fit = card_rows(grid, wanted, is_open=True), SheetColumns({}, {}, {})
    header, filters = table.columns.header, [attribute_name(column) for column, _ in wanted.selection.where]
    cells = {column: [entry.row.at(column) for entry in table.entries] for column in table.columns.others}
    _refuse_row_of_units(table, cells)
    # Beside `1,1,4`, a cell such as `3,4` is a list too.
    commas_list = any(_LIST_OF_NUMBERS.fullmatch(cell) for column in cells.values() for cell in column)
    for column, texts in cells.items():
        heading, name = header.at(column), attribute_name(header.at(column))
        given = [text for text in texts if text and not says_none(text) and not words.is_error(text)]
        info = None
        if name in fit.attributes:
            raise header.fault(f"two columns would both be the attribute `{name}`; rename one.")
        if numbers_the_rows(heading) or name == COPIES:
            fit.left_out[heading] = "it only numbers the rows" if name != COPIES else "it is not the count"
        elif name in filters and len(set(map(folded, texts))) == 1:
            fit.left_out[heading] = "it chooses the rows"
        elif not any(texts):
            fit.left_out[heading] = "it is empty"
        elif not (info := _flag(name, given) or _number(texts, given, commas_list) or _wording(given)):
            fit.left_out[heading] = "it holds free text"
        if info:
            fit.attributes[name] = replace(info, name=name, description=" ".join(heading.split()))
            odd = [text for text in given if not looks_like_number(text)]
            if (
                info.type == "word"
                and odd
                and 2 * sum(bool(re.search(r"\d", t)) for t in given) >= len(given)
            ):
                fit.remarks[name] = f"Read as words, since {quoted(odd[0])} is no plain number"
    return fit


def _refuse_row_of_units(table: CardRows, cells: dict[int, list[str]]) -> None:
    """Taken for a card, it would turn every column of numbers into words."""
    row = table.entries[0].row
    above_numbers = [
        first
        for first, *rest in cells.values()
        if any(rest) and all(map(looks_like_number, filter(None, rest)))
    ]
    units = [cell for cell in above_numbers if cell and not says_none(cell) and not re.search(r"\d", cell)]
    if len(units) == len(above_numbers) > 1 or (units and table.columns.name is None):
        raise row.fault(
            f"{quoted(units[0])} stands above a column of numbers, so this could be a second header row. "
            "If it is, start it with `# `; if it is a card, move it down."
        )


def _declared(item: type, default: object, known: Sequence[str] = ()) -> AttributeInfo:
    return AttributeInfo(default, "", 0, MAX_OPTION, tuple(known), item=item)


def _flag(name: str, given: list[str]) -> AttributeInfo | None:
    """A column of 0 and 1 may as well be an amount, unless its heading asks a question."""
    in_words = [text for text in given if truth_in(text) is not None]
    in_digits = [text for text in given if words.count_in(text) in (0, 1)]
    says_so = any(len(text) > 1 or text.casefold() not in "xn" for text in in_words) or not in_digits
    is_flag = len(in_words) + len(in_digits) == len(given) and (says_so or _ASKS_A_QUESTION.match(name))
    return _declared(bool, False) if given and is_flag else None


def _number(texts: list[str], given: list[str], commas_list: bool) -> AttributeInfo | None:
    numbers = [number_in(text, ".,") for text in given]
    found: list[Decimal] = [number for number in numbers if number is not None and abs(number) < _LARGEST]
    if len(found) < len(given) or (commas_list and any(re.fullmatch(r"\d+,\d+", text) for text in given)):
        return None
    # Where a sheet writes both `0` and `-`, it means two things.
    default = None if 0 in found and any(map(says_none, texts)) else 0
    limit = _LARGEST if any(abs(number) > MAX_OPTION for number in found) else MAX_OPTION
    item = int if all(number == int(number) for number in found) else float
    return replace(_declared(item, default), min=-limit if min(found, default=0) < 0 else 0, max=limit)


def _wording(given: list[str]) -> AttributeInfo | None:
    cells = list(dict.fromkeys(" ".join(unmarked(text).split()) for text in given))
    if any("\n" in text or "\\n" in text or _FILE_NAME.search(text) for text in given):
        return None
    alone = set(map(folded, cells))

    def parts(cell: str) -> list[str]:
        pieces = [piece.strip() for piece in _SEPARATOR.split(cell) if piece.strip()] or [cell]
        hyphened = [part for part in _HYPHEN.split(cell) if part]
        # `Action-Attack` is a list where `Action` also stands alone. `Half-elf` may be one word.
        joins_words = not any(map(looks_like_number, hyphened)) and not alone.isdisjoint(
            map(folded, hyphened)
        )
        return hyphened if len(pieces) == 1 and len(hyphened) > 1 and joins_words else pieces

    lists = [parts(cell) for cell in cells]
    known = list({folded(word): word for found in reversed(lists) for word in found}.values())
    if len(known) > _MOST_WORDS or any(map(_is_prose, known)):
        return None
    known.sort(key=lambda word: (not word.isdecimal(), int(word) if word.isdecimal() else 0, word.casefold()))
    has_lists = any(found != [cell] for found, cell in zip(lists, cells, strict=True))
    return _declared(Words, [], known) if has_lists else _declared(int, None, known)


def _is_prose(word: str) -> bool:
    parts = len(word.split())
    return (
        not 0 < len(word) <= _LONGEST_WORD
        or parts > _MOST_PARTS_OF_A_WORD
        or (parts > 1 and word[-1] in ".!?")
    )
