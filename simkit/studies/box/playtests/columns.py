"""Which column of a playtest sheet is which, by its heading."""

import re
from dataclasses import dataclass

from simkit.contract.attributes import attribute_name
from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.words import HEADER_WITHIN
from simkit.scenario.reading.written import clipped
from simkit.studies.box.playtests.durations import UNITS

PLAYERS, MINUTES, WINNER, START, END = "players", "minutes", "winner", "start", "end"
_FILLERS = frozenset(["no", "nr", "num", "number", "n", "of", "count", "total", "game", "play", "playing"])
_FILLERS |= {"in", "the", "at", "s", "hh", "mm", "ss"}
# The surest first. A heading with nothing but a unit, such as `Minutes`, has the empty name.
_HEADINGS = {
    PLAYERS: ("players", "playercount", "player", "people", "seats", "table size", "group size"),
    MINUTES: ("", "duration", "length", "playtime", "time taken", "elapsed", "elapsed time", "time"),
    WINNER: (
        *("winner seat", "winners seat", "winning seat", "seat winner", "winner position", "winning side"),
        *(
            "winning team",
            "winner",
            "winners",
            "won by",
            "who won",
            "seat",
            "result",
            "outcome",
            "won",
            "win",
        ),
    ),
    START: ("start time", "start", "started", "began"),
    END: ("end time", "finish time", "end", "ended", "finish", "finished"),
}
_OWN_KEYS = ("decks", "roles")
_IN_BRACKETS = re.compile(r"[(\[].*")


@dataclass(frozen=True)
class Columns:
    header: Row
    places: dict[str, int]  # by what they hold
    settings: dict[str, int]  # by key

    @property
    def ignored(self) -> list[str]:
        used = {*self.places.values(), *self.settings.values()}
        return [cell for place, cell in enumerate(self.header.cells) if cell and place not in used]


def _meaning(heading: str) -> tuple[str, int] | None:
    """What the column holds, and its place among the names for that."""
    words = attribute_name(_IN_BRACKETS.sub("", clipped(heading))).split("_")
    name = " ".join(word for word in words if word not in _FILLERS and word not in UNITS)
    if not name and not any(len(word) > 1 and word in UNITS for word in words):
        return None
    return next(((kind, names.index(name)) for kind, names in _HEADINGS.items() if name in names), None)


def is_heading(cell: str) -> bool:
    return _meaning(cell) is not None


def find_header(rows: list[Row]) -> Row | None:
    def kinds(row: Row) -> set[str]:
        return {meaning[0] for meaning in map(_meaning, row.filled) if meaning}

    def is_header(row: Row) -> bool:
        return PLAYERS in (found := kinds(row)) and (MINUTES in found or {START, END} <= found)

    return next(filter(is_header, rows[:HEADER_WITHIN]), None)


def find_columns(rows: list[Row], book: Rulebook) -> Columns:
    if not (header := find_header(rows)):
        first = max(rows[:HEADER_WITHIN], key=lambda row: sum(map(is_heading, row.filled)), default=None)
        found = f" Row {first.number} has: {clipped(', '.join(first.filled))}." if first else ""
        raise InputError(f"a sheet of playtests needs a row of headings with `players` and `minutes`.{found}")
    ranked: dict[str, list[tuple[int, int]]] = {}
    for place, cell in enumerate(header.cells):
        if meaning := _meaning(cell):
            ranked.setdefault(meaning[0], []).append((meaning[1], place))
    places = {kind: _surest(kind, sorted(found), header) for kind, found in ranked.items()}
    if MINUTES in places:
        places = {kind: place for kind, place in places.items() if kind not in (START, END)}
    settings: dict[str, int] = {}
    for place, cell in enumerate(header.cells):
        key = None if place in (places[PLAYERS], places.get(MINUTES)) else _key(cell, book)
        if key and settings.setdefault(key, place) != place:
            raise header.fault(f"two columns are headed `{clipped(cell)}`; rename one.")
    places = {kind: place for kind, place in places.items() if place not in settings.values()}
    return Columns(header, places, settings)


def _surest(kind: str, found: list[tuple[int, int]], header: Row) -> int:
    if len(found) > 1 and found[0][0] == found[1][0] and kind in (PLAYERS, MINUTES, WINNER):
        one, other = (clipped(header.at(place)) for _, place in found[:2])
        raise header.fault(f"both `{one}` and `{other}` could hold the {kind}; rename one.")
    return found[0][1]


def _key(heading: str, book: Rulebook) -> str | None:
    """No column may name a game or a strategy, since those can be files of code."""
    name = attribute_name(heading)
    for key in book.options:
        if name in (attribute_name(key), attribute_name(f"rules.{key}")):
            return f"rules.{key}"
    table, dot, rest = heading.partition(".")
    if dot and rest[:1].strip() and table.casefold() in ("rules", "cards"):
        return f"{table.casefold()}.{rest}"
    return name if name in _OWN_KEYS else None
