"""Lengths of time as people write them: `45`, `45 min`, `1:05`, `1h05`, `~1.5 hours`, `12m30s`."""

import math
import re
import unicodedata
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.reading.written import quoted
from simkit.scenario.sheets.numbers import TwoReadings, number_in

HOURS, MINUTES, SECONDS = 60.0, 1.0, 1 / 60
UNITS = {
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours", "std"], HOURS),
    **dict.fromkeys(["m", "mn", "min", "mins", "minute", "minutes", "minuten", "'"], MINUTES),
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds", '"', "''"], SECONDS),
}
_MARKS = str.maketrans("\u2018\u2019\u2032\u201c\u201d\u2013\u2014\u2044", "'''\"\"--/")
_ROUGHLY = re.compile(
    r"\A(?:[~\u2248]|about|around|roughly|approx\w*\.?|ca?\.|ca )|(?:-? ?ish|[+?.])\Z|\(.*\)\Z"
)
_AMOUNT = re.compile(r"""\s*(\d*[.,]?\d+)\s*([a-z]+|''?|"|)\.?\s*(?:,|and)?""")
_FRACTION = re.compile(r"(?:(\d+) +)?([13])/([24])")
_RANGE = re.compile(r"([\d.,]+) ?(?:-|to) ?([\d.,]+)( ?[a-z']*)")
# A spreadsheet gives a time as 01:05:00, with days before it from 24 hours on, or with its first date.
_COLONS = re.compile(
    r"(?:(?P<days>\d) days?, |(?P<date>1899-12-3[01]|190[04]-01-0\d)[ t])?"
    r"(?P<first>\d{1,3}):(?P<second>[0-5]\d)(?::(?P<third>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)?(?P<unit>[a-z]*)"
)
_DAYS_AT = {"1900-01-01": 1, "1900-01-02": 2, "1900-01-03": 3, "1904-01-02": 1, "1904-01-03": 2}
_LONGEST_CELL = 60
_MOST_HOURS = 6  # from which `6:30` is taken for minutes and seconds
_MOST_TIMES_THE_USUAL = 15  # and likewise, beside the sheet's other games
_DAY = 24 * 60


class Duration(NamedTuple):
    minutes: float
    may_be_seconds: bool = False  # `1:05` is this many minutes or this many seconds


class Column(NamedTuple):
    """What a heading such as `Length (h:mm)` says."""

    unit: float = MINUTES  # of a bare number
    colon_unit: float | None = None  # of what stands before a colon

    @classmethod
    def headed(cls, heading: str) -> "Column":
        text = heading.casefold()
        if colon := re.search(r"\b([hm])[a-z]*:[ms]", text):
            return cls(MINUTES, UNITS[colon[1]])
        units = {UNITS[word] for word in re.findall(r"(?<!['\u2019])\b[a-z]+", text) if word in UNITS}
        unit = units.pop() if len(units) == 1 else MINUTES
        return cls(unit, HOURS if unit == HOURS else None)


def duration_in(cell: str, column: Column, decimal_marks: str = "") -> Duration | None:
    if len(cell) > _LONGEST_CELL:
        return None
    try:
        if (number := number_in(cell, decimal_marks)) is not None:
            return Duration(float(number) * column.unit)
        text = _plain(cell)
        if colons := _COLONS.fullmatch(text):
            return _with_colons(colons, column)
        if span := _RANGE.fullmatch(text):
            ends = [_amounts(end + span[3], column, decimal_marks) for end in span.group(1, 2)]
            return Duration((ends[0] + ends[1]) / 2) if ends[0] and ends[1] and ends[0] < ends[1] else None
        minutes = _amounts(text, column, decimal_marks)
    except TwoReadings:
        return None
    return None if minutes is None else Duration(minutes)


def _plain(cell: str) -> str:
    spaced = re.sub("(?=[\xbc-\xbe])", " ", cell)  # or 1½ would become 11/2
    text = unicodedata.normalize("NFKC", spaced).casefold().translate(_MARKS).lstrip("'")
    text = _FRACTION.sub(lambda found: str(int(found[1] or 0) + int(found[2]) / int(found[3])), text)
    return _ROUGHLY.sub("", text.strip()).strip()


def _with_colons(found: re.Match[str], column: Column) -> Duration | None:
    if found["half"] or (found["unit"] and found["unit"] not in UNITS):
        return None
    first = int(found["first"]) + 24 * int(found["days"] or _DAYS_AT.get(found["date"], 0))
    minutes, third = 60 * first + int(found["second"]), float(found["third"] or 0)
    # Whatever is typed with one colon, a spreadsheet takes for hours and gives `:00` seconds.
    if third or (found["third"] and not first and column.colon_unit != MINUTES):
        return Duration(minutes + third / 60)
    # `1:05 min` is a minute and five seconds, but people write `1:05` for an hour under `Minutes` too.
    if unit := UNITS.get(found["unit"]) or column.colon_unit:
        return Duration(minutes * unit / 60)
    return Duration(minutes, may_be_seconds=True)


def _amounts(text: str, column: Column, decimal_marks: str) -> float | None:
    """Units fall from left to right, and the last may be left out: `1h05`."""
    minutes, last, place = 0.0, math.inf, 0
    while found := _AMOUNT.match(text, place):
        unit = UNITS.get(found[2], math.inf) if found[2] else last / 60 if place else column.unit
        number = number_in(found[1], decimal_marks)
        if number is None or not SECONDS <= unit < last or (place and number >= 60):
            return None
        minutes, last, place = minutes + float(number) * unit, unit, found.end()
    return minutes if text and place == len(text) else None


def settled(durations: Mapping[Row, Duration], column: int) -> tuple[dict[Row, float], list[str]]:
    """Minutes by row, and a note for each way that a colon was read. The sheet's other games decide."""
    longest = _MOST_HOURS * 60
    sure = [d.minutes for d in durations.values() if not d.may_be_seconds]
    sure = sure or [d.minutes / 60 for d in durations.values() if d.minutes >= longest]
    usual = median(sure) if sure else math.inf
    if not sure and durations and all(d.minutes >= 120 for d in durations.values()):
        row = next(iter(durations))
        raise row.fault(
            f"{quoted(row.at(column))} could be hours or minutes; add `(h:mm)` or `(m:ss)` to the heading."
        )
    minutes, notes = {}, dict[bool, str]()
    for row, (length, is_open) in durations.items():
        in_seconds = is_open and (length >= longest or length > _MOST_TIMES_THE_USUAL * usual)
        minutes[row] = length / 60 if in_seconds else length
        if is_open:
            units = "minutes and seconds" if in_seconds else "hours and minutes"
            notes.setdefault(
                in_seconds, f"Times such as {row.at(column)} (row {row.number}) were read as {units}."
            )
    return minutes, list(notes.values())


def minutes_between(start: str, end: str) -> float | None:
    """From two times of day, perhaps either side of midnight."""
    found = [_COLONS.fullmatch(_plain(re.sub(r"\A\d{4}-\d\d-\d\d[ T]", "", cell))) for cell in (start, end)]
    times = [time for time in found if time and not time["unit"] and int(time["first"]) <= 24]
    if len(times) < 2:
        return None
    since_midnight = [
        60 * (int(t["first"]) % 12 + 12 * (t["half"] == "pm") if t["half"] else int(t["first"]))
        + int(t["second"])
        + float(t["third"] or 0) / 60
        for t in times
    ]
    # No game takes half a day, so 12:40 to 1:10 is half an hour on any clock.
    return (since_midnight[1] - since_midnight[0]) % (_DAY / 2)
