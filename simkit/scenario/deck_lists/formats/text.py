"""Text as rows: split at whichever separator shows the most cards, or left as typed lines."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.layouts.suits import either_way
from simkit.scenario.deck_lists.layouts.typed_lines import names_a_card
from simkit.scenario.deck_lists.rows import MAX_ROWS, Row, check_size, filled_rows

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*(?=[\r\n])', re.I)
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SAMPLE_LINES, _SAMPLE_WIDTH = 300, 5_000


def split_text(text: str, names: CardNames) -> tuple[str, list[Row]]:
    """The format, as `simkit show` names it, and the rows."""
    separator, text = declared_separator(text)
    separator = separator or _likeliest_separator(text, names)
    kind, rows = split_at(text, separator)
    for row in rows if separator else ():
        _check_quotes(row, separator, names)
    return kind, rows


def declared_separator(text: str) -> tuple[str, str]:
    """The one that a first line `sep=;` names, if any, and the text without it."""
    declared = _DECLARED.match(text)
    return (declared[1], text[declared.end() :]) if declared else ("", text)


def split_at(text: str, separator: str) -> tuple[str, list[Row]]:
    if not separator:
        return "plain text", filled_rows([_unquoted(line.strip())] for line in lines_of(text))
    check_size(0, text.count(separator))
    return f"text separated by {SEPARATORS.get(separator, separator)}", _split(text, separator)


def _likeliest_separator(text: str, names: CardNames) -> str:
    filled = filter(str.strip, islice(lines_of(text), MAX_ROWS))
    sample = [line[:_SAMPLE_WIDTH] for line in islice(filled, _SAMPLE_LINES)]
    lines = [line.strip() for line in sample]

    def score(separator: str) -> int:
        total, top = 0, list[str]()
        with suppress(csv.Error):
            for record in csv.reader((line.rstrip("\r\n") for line in sample), delimiter=separator):
                cells = [_unquoted(cell.strip()) for cell in record]
                if len(cells) > 1:
                    headings = any(map(words.heads_names, cells)) + any(map(words.heads_counts, cells))
                    suited = any(either_way(cells[0], other, names) for other in (cells[1], *top[1:3]))
                    has_card = suited or any(map(names.find, cells))
                    total += len(sample) if headings == 2 else bool(headings or has_card)
                    top = top or (cells if len(cells) > 2 and all(cells[1:3]) else [])
        return total

    best = max(SEPARATORS, key=score)
    return best if score(best) >= max(1, sum(names_a_card(line, names) for line in lines)) else ""


def _split(text: str, separator: str) -> list[Row]:
    padding = re.compile(rf'" +(?={re.escape(separator)}|\r|\n|\Z)')
    lines = (padding.sub('"', line) for line in lines_of(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    numbers = count(1)  # of rows: the reader's own count is of lines
    try:
        return filled_rows(record for record, _ in zip(reader, numbers, strict=False))
    except csv.Error as fault:
        if separator == "\t":  # many programs write tab-separated text without quoting
            return filled_rows(line.split("\t") for line in lines_of(text))
        cause = "a cell is too long" if "limit" in str(fault) else "a quotation mark is not closed properly"
        raise InputError(f"row {next(numbers)}: this is not valid CSV: {cause}.") from None


def _check_quotes(row: Row, separator: str, names: CardNames) -> None:
    """Two stray quotation marks make one cell of all the rows between them."""
    for column, cell in enumerate(row.cells):
        for line in cell.splitlines()[1:]:
            parts = [part.strip() for part in line.split(separator)]
            if len(parts) > max(column, 1) and any(map(names.find, parts)):
                raise row.fault("a quotation mark opens here and takes in the rows below; remove it.")


def lines_of(text: str) -> Iterator[str]:
    return (found[0] for found in _LINE.finditer(text))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"[^"]*(?:""[^"]*){0,9}"', cell) else cell
