"""A key and the values that it takes, from `[sweep]`, `[tune]`, `[targets]` or `--vary`."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.scenario.reading.overrides import typed_value
from simkit.scenario.reading.spelling import whole_number_in
from simkit.scenario.reading.written import (
    COMMAND_TABLES,
    Setting,
    Written,
    clipped,
    plain,
    quoted,
    under,
    written_from,
)
from simkit.scenario.strategies import split_strategies

MAX_CELLS = 10_000

Vary = Mapping[str, Any] | Iterable[str] | str

LIST_KEYS = ("decks", "strategies", "roles")
_NUMBER = r"\s*(-?\d{1,19}(?:\.\d{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_RANGE_IN_TEXT = re.compile(rf"(?<=[ =]){_RANGE.pattern}(?![\d.])")  # `draw 2..4`, `basic:hold_at=15..25`
_RANGES_WITHIN_TEXT = ("cards.", "strategies")
_THOUSANDS = re.compile(r"\d,0\d\d\b")


@dataclass(frozen=True)
class Axis:
    key: str
    settings: tuple[Setting, ...]  # one for each value

    @property
    def values(self) -> list[Any]:
        """Each as one number, truth value or text: the parts of a list are joined with +."""
        return [_joined(setting.value) for setting in self.settings]

    @property
    def text(self) -> str:
        """As `--vary` takes it."""
        return f"{self.key}={','.join(map(spelt, self.values))}"


def spelt(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def cell_label(values: dict[str, Any]) -> str:
    return ", ".join(f"{key}={spelt(value)}" for key, value in values.items())


def table_axes(written: Written) -> list[Axis]:
    return _axes(under("sweep", written))


def given_axes(vary: Vary) -> list[Axis]:
    """From lists or ranges by key, or from `KEY=VALUES` texts."""
    if isinstance(vary, Mapping):
        return _axes(written_from(vary, "vary", Path.cwd()))
    given = {}
    for text in [vary] if isinstance(vary, str) else vary:
        key, equals, values = (part.strip() for part in str(text).partition("="))
        if not (key and equals):
            raise InputError(
                f"--vary takes KEY=VALUES, such as `players=2,3,4` or `players=2..6`, not {quoted(text)}."
            )
        if key in given:
            raise InputError(f"--vary: `{clipped(key)}` is given twice; list all its values at once.")
        given[key] = values
    return _axes(written_from(given, "--vary", Path.cwd()))


def _axes(written: Written) -> list[Axis]:
    axes: list[Axis] = []
    together = object()  # so that two names for one card are noticed
    for key, setting in written.items():
        axes.append(read_axis(replace(setting, key=key, layer=together)))
        if math.prod(len(axis.settings) for axis in axes) > MAX_CELLS:
            raise setting.fault(
                f"a sweep may have at most {MAX_CELLS:,} cells, and `{clipped(key)}` takes it past that; "
                "vary fewer keys or values, or give a range a step, as in 0..100:10."
            )
    return axes


def read_axis(setting: Setting) -> Axis:
    key, given = setting.key, setting.value
    if key == "name" or key.partition(".")[0] in COMMAND_TABLES:
        raise setting.fault(f"`{clipped(key)}` changes nothing in the games, so it cannot be varied.")
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise setting.must_be('a list of values to try, such as [2, 3, 4], or a range, such as "2..4"')
    found = _typed(setting) if isinstance(given, str) else given
    values = [_tidied(key, value) for value in islice(found, MAX_CELLS + 1)]
    if not values:
        raise setting.fault(f"`{clipped(key)}` has no values to try.")
    seen = set()
    for value in values:
        mix = sorted(map(str, value)) if key == "decks" and isinstance(value, list) else value
        if (text := spelt(_joined(mix))) in seen:
            raise setting.fault(f"`{clipped(key)}` has the value {quoted(_joined(value))} twice.")
        seen.add(text)
    return Axis(key, tuple(replace(setting, value=value) for value in values))


def _typed(setting: Setting) -> Iterator[Any]:
    key, text = setting.key, setting.value
    if _THOUSANDS.search(text):
        raise setting.fault(f"`{clipped(key)}`: commas part the values, so write 1000, not 1,000.")
    pieces = _strategies(text) if key == "strategies" else text.split(",")
    for piece in pieces if text.strip() else ():
        if not piece.strip():
            raise setting.fault(f"`{clipped(key)}` has an empty value in {quoted(text)}.")
        if bounds := _RANGE.fullmatch(piece):
            yield from _range(setting, bounds)
        elif key.startswith(_RANGES_WITHIN_TEXT) and _RANGE_IN_TEXT.search(piece):
            yield from _spelt_out(setting, piece)
        elif re.match(r"\s*-?[\d.]*\d\s*\.\.", piece):
            raise setting.fault(f"`{clipped(key)}`: write a range as 4..8 or 0..100:10, not {quoted(piece)}.")
        else:
            yield typed_value(piece)


def _strategies(text: str) -> list[str]:
    """In `basic:hold_at=15,20`, a number by itself is another value of the parameter before it."""
    specs: list[str] = []
    for spec in split_strategies(text):
        is_value = re.fullmatch(_NUMBER, spec) or _RANGE.fullmatch(spec)
        goes_on = is_value and specs and "=" in specs[-1].rpartition("+")[2]
        specs.append(f"{specs[-1].rpartition('=')[0]}={spec.strip()}" if goes_on else spec)
    return specs


def _spelt_out(setting: Setting, text: str) -> Iterator[str]:
    """Every combination of the ranges within it."""
    if not (bounds := _RANGE_IN_TEXT.search(text)):
        yield text.strip()
        return
    before, after = text[: bounds.start(1)], text[bounds.end(bounds.lastindex or 0) :]
    for number in _range(setting, bounds):
        yield from _spelt_out(setting, f"{before}{number}{after}")


def _range(setting: Setting, bounds: re.Match[str]) -> Iterator[int | float]:
    first, last, step = map(Decimal, bounds.groups("1"))
    if step <= 0 or last < first:
        raise setting.fault(
            f"`{clipped(setting.key)}`: the range {quoted(bounds[0])} is empty; "
            "it must run upwards, with a step above 0."
        )
    while first <= last:
        yield int(first) if first == int(first) else float(first)
        first += step


def _tidied(key: str, value: Any) -> Any:
    value = plain(value)
    if key in LIST_KEYS and isinstance(value, str):
        return [part.strip() for part in value.split("+")]
    if isinstance(value, str) and (number := whole_number_in(value, key)) is not None:
        return number
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _joined(value: Any) -> Any:
    return "+".join(map(str, value)) if isinstance(value, list) else value
