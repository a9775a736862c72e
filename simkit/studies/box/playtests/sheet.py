"""Reading a sheet of timed games, from any file that a deck list may be."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.plurals import counted
from simkit.scenario.axes import cell_label
from simkit.scenario.deck_lists import words
from simkit.scenario.deck_lists.formats.text import declared_separator, split_at
from simkit.scenario.deck_lists.formats.workbooks import SIGNATURES, chosen_sheet
from simkit.scenario.deck_lists.reading import text_in, with_encoding_advice
from simkit.scenario.deck_lists.row_filter import rows_where
from simkit.scenario.deck_lists.rows import MAX_BYTES, Row, within
from simkit.scenario.deck_lists.selection import Selection, split_selection
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import read_overrides
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.text_files import read_bytes
from simkit.scenario.reading.written import clipped, quoted
from simkit.scenario.sheets.numbers import decimal_marks_in, number_in
from simkit.scenario.sheets.splitting import check_shape, likeliest_separator
from simkit.studies.box.playtests.columns import (
    END,
    MINUTES,
    PLAYERS,
    START,
    WINNER,
    Columns,
    find_columns,
    find_header,
    is_heading,
)
from simkit.studies.box.playtests.durations import (
    UNITS,
    Column,
    Duration,
    duration_in,
    minutes_between,
    settled,
)
from simkit.studies.box.playtests.records import Playtest, Playtests
from simkit.studies.box.playtests.winners import read_winners

_NOUN = "sheet of playtests"
_MOST_TABLES, _MOST_GAMES, _MOST_MINUTES, _MOST_ROWS_NAMED = 100, 5_000, 48 * 60, 5
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SUMMARY = re.compile(r"(?:average|avg|mean|median|min|max|shortest|longest|std?dev|sd|count)\b.{0,20}", re.I)
_NOT_TIMED = re.compile(
    r"[-\u2013\u2014?x.]+|n/?an?|none|unknown|tb[dc]|dnf|abandoned|aborted|unfinished|forgot.*|not timed",
    re.I,
)
_TRUTHS = dict.fromkeys(["yes", "y", "on", "1", "x"], True) | dict.fromkeys(["no", "n", "off", "0"], False)


def read_playtests(named: str, base: Scenario) -> Playtests:
    """`named` is a file, with any of `#sheet=`, `#where=` and `#encoding=`."""
    file, selection = split_selection(named)
    path = Path(local_path(file, Path()))
    if selection.name or selection.count_column or selection.blank:
        raise InputError(f"{path}: a {_NOUN} takes only `sheet=`, `where=` and `encoding=`.")
    data = read_bytes(path, _NOUN, MAX_BYTES)
    try:
        games, notes = playtests_in(data, selection, base)
    except InputError as fault:
        raise within(path, fault) from None
    return Playtests(file=path.name.encode(errors="replace").decode(), games=games, notes=notes)


def playtests_in(data: bytes, selection: Selection, base: Scenario) -> tuple[list[Playtest], list[str]]:
    if data.startswith(SIGNATURES):
        sheet, _ = chosen_sheet(data, selection, lambda rows: bool(find_header(rows)), "playtests")
        try:
            return _read_rows(sheet.rows, selection, ".", base)
        except InputError as fault:
            raise within(f"sheet `{clipped(sheet.name)}`", fault) from None
    decoded = text_in(data, selection)
    with with_encoding_advice(decoded, selection):
        separator, text = declared_separator(decoded.text)
        separator = separator or likeliest_separator(text, is_heading)
        _, rows = split_at(text, separator)
        if separator and (header := find_header(rows)):
            check_shape(text, separator, header, rows)
        return _read_rows(rows, selection, "." * (separator == ","), base)


def _read_rows(
    rows: list[Row], selection: Selection, decimal_marks: str, base: Scenario
) -> tuple[list[Playtest], list[str]]:
    columns = find_columns(rows, base.book)
    units = _units_row(rows, columns)
    body = [row for row in _games(rows_where(rows, selection)[0], columns) if row != units]
    if len(body) > _MOST_GAMES:
        raise InputError(f"a {_NOUN} may have at most {_MOST_GAMES:,} games.")
    players = {row: _players(row, columns.places[PLAYERS], base) for row in body}
    minutes, notes = _minutes(body, columns, units, decimal_marks)
    if not minutes:
        raise InputError("no game here has a time; give each a row with its `players` and `minutes`.")
    if named_players := next((row for row in body if _names_in(row.at(columns.places[PLAYERS]))), None):
        notes.append(f"Lists of names were counted, as in row {named_players.number}.")
    if untimed := [str(row.number) for row in body if row not in minutes]:
        named = ", ".join(untimed[:_MOST_ROWS_NAMED]) + " and more" * (len(untimed) > _MOST_ROWS_NAMED)
        notes.append(f"No time was given for {counted(len(untimed), 'game')}: row {named}.")
    winners: dict[Row, str] = {}
    if WINNER in columns.places:
        winners, on_winners = read_winners(players, columns.places[WINNER], base.book)
        notes += on_winners
    if columns.settings:
        notes.append(f"Read as settings: {', '.join(columns.settings)}.")
    if columns.ignored:
        notes.append(f"Columns that were not used: {clipped(', '.join(columns.ignored))}.")
    tables = _Tables(base, columns)
    games = [
        Playtest(
            row=row.number,
            players=count,
            minutes=minutes.get(row),
            winner=winners.get(row, ""),
            settings=tables.settings(row, count),
        )
        for row, count in players.items()
    ]
    return games, notes


def _units_row(rows: list[Row], columns: Columns) -> Row | None:
    """Some sheets say `(min)` on a line of its own, under the heading."""
    row = next((row for row in rows if row.number > columns.header.number), None)
    unit = row.at(columns.places[MINUTES]) if row and MINUTES in columns.places else ""
    return (
        row
        if all(word in (*UNITS, "hh", "mm", "ss") for word in unit.casefold().strip("()[].").split(":"))
        else None
    )


def _games(rows: list[Row], columns: Columns) -> Iterator[Row]:
    """Without remarks, totals, repeated headings, and rows that hold only a date or a note."""
    header, places = columns.header, columns.places
    times = [places[kind] for kind in (MINUTES, START, END) if kind in places]
    for row in rows:
        first, players = row.filled[0], row.at(places[PLAYERS])
        if row.number <= header.number or players == header.at(places[PLAYERS]) or words.is_rule(first):
            continue
        is_summary = words.is_total(first) or words.is_subtotal(first) or _SUMMARY.fullmatch(first)
        # A tester may be called Max.
        if is_summary and (not _count_in(players) or first.casefold() not in ("max", "min")):
            continue
        if words.is_remark(first) or (
            len(row.filled) == 1 and not _count_in(players) and not first[0].isdigit()
        ):
            continue
        if _count_in(players) or any(map(row.at, times)):
            yield row


def _count_in(cell: str) -> int | None:
    """`4`, `4p`, `4 players`, `four`, or a list of their names."""
    text = re.sub(r"[ -]?(?:p|pl|ppl|players?|people)\.?\Z", "", cell.casefold())
    if text in (*_NUMBERS, "solo"):
        return _NUMBERS.index(text) + 1 if text in _NUMBERS else 1
    if names := _names_in(cell):
        return names
    number = number_in(text, ".,") if len(text) < 5 or text.endswith(".00") else None
    return int(number) if number and number == int(number) else words.count_in(text)


def _names_in(cell: str) -> int:
    """How many people it lists, or 0. `n/a` and `three/four` list nobody."""
    names = re.split(r" ?[,;/&+] ?(?:and )?| and ", cell.casefold())
    are_names = all(name[:1].isalpha() and len(name.split()) < 3 and name not in _NUMBERS for name in names)
    return len(names) if len(names) > 1 and are_names and not _NOT_TIMED.fullmatch(cell) else 0


def _players(row: Row, column: int, base: Scenario) -> int:
    game, cell = base.book.game, row.at(column)
    if not cell:
        raise row.fault("the number of players is blank; fill it in, or delete the row if it is no game.")
    if (count := _count_in(cell)) is None:
        raise row.fault(f"{quoted(cell)} is not a number of players.")
    if not game.min_players <= count <= game.max_players:
        raise row.fault(
            f"{base.book.title} is for {game.min_players} to {game.max_players} players, not {quoted(cell)}."
        )
    return count


def _minutes(
    body: list[Row], columns: Columns, units: Row | None, decimal_marks: str
) -> tuple[dict[Row, float], list[str]]:
    places = [columns.places[kind] for kind in (MINUTES, START, END) if kind in columns.places]
    heading = Column.headed((units or columns.header).at(places[0]))
    decimal_marks += decimal_marks_in(row.at(places[0]) for row in body)
    durations = {}
    for row in body:
        cells = [row.at(place) for place in places]
        if any(not cell or _NOT_TIMED.fullmatch(cell) for cell in cells):
            continue
        if len(cells) == 1:
            duration = duration_in(cells[0], heading, decimal_marks)
        else:
            duration = None if (between := minutes_between(*cells)) is None else Duration(between)
        shown = " to ".join(map(quoted, cells))
        if duration is None:
            forms = "`45`, `45 min` or `1:05`" if len(cells) == 1 else "`19:30`"
            raise row.fault(f"{shown} cannot be read as a time; write it like {forms}, or leave it blank.")
        if not 0 < duration.minutes <= _MOST_MINUTES * (60 if duration.may_be_seconds else 1):
            raise row.fault(f"a game cannot take {shown}; correct it, or leave it blank.")
        durations[row] = duration
    return settled(durations, places[0])


class _Tables:
    """Checks each row's settings, once for all the rows that share them."""

    def __init__(self, base: Scenario, columns: Columns) -> None:
        self._base, self._columns = base, columns
        self._known: dict[str, dict[str, Any]] = {}

    def settings(self, row: Row, players: int) -> dict[str, Any]:
        """Those that change the game. A blank cell leaves the scenario's own."""
        cells = {key: row.at(place) for key, place in self._columns.settings.items() if row.at(place)}
        if (label := cell_label({"players": players, **cells})) not in self._known:
            if len(self._known) == _MOST_TABLES:
                raise row.fault(
                    f"at most {_MOST_TABLES} different tables can be simulated; "
                    "rename any column that is not a setting."
                )
            try:
                self._known[label] = self._changes(players, cells)
            except InputError as fault:
                raise row.fault(
                    re.sub(rf"\A(?:set|{re.escape(self._base.name)}): ", "", str(fault))
                ) from None
        return self._known[label]

    def _changes(self, players: int, cells: dict[str, str]) -> dict[str, Any]:
        values = {key: self._value(key, cell) for key, cell in cells.items()}

        def played(settings: dict[str, Any]) -> dict[str, Any]:
            return vary(self._base, {"players": players, **settings}).to_dict()

        wanted = played(values)
        for key in cells:
            others = {other: value for other, value in values.items() if other != key}
            try:
                values = others if played(others) == wanted else values
            except InputError:  # it cannot be dealt without this one
                continue
        return values

    def _value(self, key: str, cell: str) -> Any:
        option = self._base.book.options.get(key.removeprefix("rules."))
        truth = _TRUTHS.get(cell.casefold())
        if option and not option.number and truth is not None and option.allows(truth):
            return truth
        text = re.sub(r"\A(\d+),(\d\d?)\Z", r"\1.\2", cell)
        return read_overrides(f"{key}={text}")[key].value
