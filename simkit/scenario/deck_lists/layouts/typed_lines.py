"""Lists typed a card to a line: `6x Reverse`, `Reverse x6`, `Reverse: 6`, `6 Reverse` or just `Reverse`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.tally import DeckList, Tally
from simkit.scenario.reading.written import clipped

_LONGEST_LINE = 300
_FEWEST_IN_A_SERIES = 4
_NAME, _COUNT = r"(?P<name>\S.*?)", r"(?P<count>-?\d+(?:[.,/]\d+)?)"
_TIMES, _GAP = "[x*\N{MULTIPLICATION SIGN}]", r"(?: ?[,;:=|] ?| [-\u2013\u2014] | ?\.{2,} ?| )"
_FORMS = [  # the mark, whether the count comes first, and the pattern
    (mark, pattern.startswith(_COUNT), re.compile(pattern, re.I))
    for mark, pattern in (
        ("plain", rf"{_COUNT}(?:{_TIMES}| copies(?: of)?| copy(?: of)?) {_NAME}"),
        ("plain", rf"{_NAME}{_GAP}{_TIMES}{_COUNT}"),
        ("plain", rf"{_NAME}{_GAP}{_COUNT}(?:{_TIMES}| copies| copy| cards)"),
        ("plain", rf"{_NAME} ?[(\[]{_TIMES}?{_COUNT}(?:{_TIMES}| copies| cards)?[)\]]"),
        ("times", rf"{_COUNT}(?: {_TIMES} |{_TIMES}(?! )){_NAME}"),
        ("times", rf"{_NAME}(?: {_TIMES} |(?<! ){_TIMES}){_COUNT}"),
        ("gap", rf"{_COUNT}{_GAP}{_NAME}"),
        ("gap", rf"{_NAME}{_GAP}{_COUNT}"),
    )
]
_DECORATION = re.compile(r"\A[-*\u2022] | (?:#|//) .*|[,;]\Z")


class Entry(NamedTuple):
    name: str
    copies: str
    mark: str  # only a plain one says which side is the count
    count_first: bool


def entries_in(text: str) -> list[Entry]:
    """Every way to take this text as a name and a count."""
    line = _undecorated(text)
    matches = ((mark, first, form.fullmatch(line)) for mark, first, form in _FORMS)
    return [Entry(found["name"], found["count"], mark, first) for mark, first, found in matches if found]


def names_a_card(text: str, names: CardNames) -> bool:
    return bool(_bare(text, names)) or any(names.find(entry.name) for entry in entries_in(text))


def is_prose(text: str, names: CardNames) -> bool:
    """Whether this cannot be a card's row, even a mistyped one."""
    if words.is_error(text) or words.is_number(text) or names.resembles(text):
        return False
    return not entries_in(text) and not words.is_number(text.split()[0] if text.split() else "")


def total_in(text: str) -> Entry | None:
    totals = (e for e in entries_in(text) if words.is_total(e.name) or words.is_subtotal(e.name))
    return next(totals, None)


def is_series(counts: Sequence[str]) -> bool:
    """Whether these only number the rows."""
    numbers = [words.count_in(count) for count in counts]
    start = 0 if numbers[:1] == [0] else 1
    return len(numbers) >= _FEWEST_IN_A_SERIES and numbers == list(range(start, start + len(numbers)))


def read_typed(rows: list[Row], names: CardNames, blank: str) -> DeckList:
    tally = Tally(names, blank)
    texts = {row.filled[0] for row in rows}
    readings = {text: [entry for entry in entries_in(text) if names.find(entry.name)] for text in texts}
    counted = any(found and not _bare(text, names) for text, found in readings.items())
    orders = _orders(readings)
    unmarked: list[tuple[Row, str]] = []
    begun = False
    for row in rows:
        text = row.filled[0]
        if bare := _bare(text, names):
            tally.add(row, bare, "" if counted else None)
        elif readings[text]:
            entry = _only_entry(row, readings[text], orders)
            tally.add(row, entry.name, entry.copies)
            unmarked += [(row, entry.copies)] if entry.mark == "gap" and entry.count_first else []
        elif total := total_in(text):
            tally.total(row, total.name, total.copies)
            continue
        elif reason := _reason_to_skip(text, names, titles=counted and not begun, begun=begun):
            tally.skip(row, reason)
            continue
        else:
            _refuse(row, tally, orders)
        begun = True
    if is_series([count for _, count in unmarked]):
        raise unmarked[0][0].fault("1, 2, 3 could be counts or only number the lines; write 1x, 2x, 3x.")
    return tally.deck_list(None, None, row_per_card=not counted)


def _orders(readings: dict[str, list[Entry]]) -> dict[str, set[bool]]:
    """Which side the count is on, for each mark, in the lines that leave no doubt."""
    orders = defaultdict(set)
    for text, found in readings.items():
        if len(found) == 1 and not words.is_number(found[0].name):
            orders[found[0].mark].add(found[0].count_first)
        elif (order := _header_order(text)) is not None:
            orders["gap"].add(order)
    return orders


def _only_entry(row: Row, found: list[Entry], orders: dict[str, set[bool]]) -> Entry:
    if all(entry.mark != "plain" and words.is_number(entry.name) for entry in found):
        found = [e for e in entries_in(row.filled[0]) if e.mark != "plain" and words.is_number(e.name)]
    if len({(entry.name, entry.copies) for entry in found}) == 1:
        return found[0]
    usual = [entry for entry in found if orders[entry.mark] == {entry.count_first}]
    if len(usual) == 1:
        return usual[0]
    ways = " or ".join(f"`{entry.copies}x {clipped(entry.name)}`" for entry in found)
    raise row.fault(f"it is not clear which number is the count; write {ways}.")


def _reason_to_skip(text: str, names: CardNames, titles: bool, begun: bool) -> str | None:
    if words.is_remark(text) or words.is_rule(text):
        return "remark"
    if not begun and (words.heads_names(text) or _header_order(text) is not None):
        return "header"
    if (titles or words.is_section(text)) and is_prose(text, names):
        return "heading" if begun else "title"
    return None


def _refuse(row: Row, tally: Tally, orders: dict[str, set[bool]]) -> None:
    """Has the tally say what is wrong with the likeliest reading of a line that names no card."""
    text = row.filled[0]
    found = entries_in(text)
    usual = [entry for entry in found if entry.mark == "plain" or entry.count_first in orders[entry.mark]]
    tally.add(row, (usual or found)[0].name if found else text, None)


def _header_order(text: str) -> bool | None:
    first, _, rest = text.partition(" ")
    start, _, last = text.rpartition(" ")
    if words.heads_counts(first) and words.heads_names(rest):
        return True
    return False if words.heads_names(start) and words.heads_counts(last) else None


def _bare(text: str, names: CardNames) -> str | None:
    return next((name for name in (text, _undecorated(text)) if names.find(name)), None)


def _undecorated(text: str) -> str:
    return _DECORATION.sub("", " ".join(text.split())) if len(text) <= _LONGEST_LINE else ""
