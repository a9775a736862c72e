"""Settings as users wrote them: unchecked, under dotted keys, each remembering where it came from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from simkit.contract.options import OptionInfo
from simkit.errors import InputError
from simkit.loading.names import name_meant
from simkit.scenario.reading.spelling import lookalike_in, whole_number_in

SETTING_TABLES = ("rules", "cards")
# Read by some commands; the others only check them, in `load_scenario`.
COMMAND_TABLES = ("sweep", "targets", "tune")
TABLES = (*SETTING_TABLES, *COMMAND_TABLES)
_MOST_KEY_PARTS = 10
_LONGEST_QUOTE = 80
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Setting:
    key: str
    value: Any
    origin: str  # the file or option, as messages name it
    folder: Path  # where its paths start
    layer: object = field(default_factory=object)  # shared by settings that were written together
    assumed_encoding: str = ""  # of a file that is not Unicode

    def fault(self, problem: str, multiline: bool = False) -> InputError:
        if self.assumed_encoding and not (self.key + quoted(self.value)).isascii():
            problem += f" {self.origin} was read as {self.assumed_encoding}; if wrongly, save it as UTF-8."
        return InputError(f"{self.origin}: {problem}", multiline)

    def must_be(self, wanted: str) -> InputError:
        shown = quoted(self.value)
        note = f" It has {lookalike}." if (lookalike := lookalike_in(shown)) else ""
        return self.fault(f"`{clipped(self.key)}` must be {wanted}, not {shown}.{note}")

    def checked(self, info: OptionInfo) -> Any:
        value = self.value
        if info.number is int and isinstance(value, float) and value.is_integer():
            value = int(value)  # 1e6 games
        if isinstance(value, str):
            value = self._meant(value, info)
        if not info.allows(value):
            raise self.must_be(info.allowed)
        return value

    def _meant(self, text: str, info: OptionInfo) -> Any:
        """One of the option's words in another spelling, or a number in quotes."""
        if word := name_meant(text, [choice for choice in info.choices if isinstance(choice, str)]):
            return word
        if info.number is int and (number := whole_number_in(text, self.key)) is not None:
            return number
        return float(text) if info.number is float and _DECIMAL.fullmatch(text) else text

    def whole_number(self, least: int, most: int) -> int:
        return self.checked(OptionInfo(self.key, least, "", int, least, most, (), False, ()))

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.must_be("some text in quotes")
        return self.value

    def texts(self) -> list[str]:
        values = [self.value] if isinstance(self.value, str) else self.value
        if not isinstance(values, list) or not all(isinstance(v, str) and v.strip() for v in values):
            raise self.must_be("a name in quotes, or a list of them")
        return values


Written = Mapping[str, Setting]


def written_from(values: Mapping[str, Any], origin: str, folder: Path, assumed_encoding: str = "") -> Written:
    """Nested tables and dotted keys mean the same."""
    written, layer = {}, object()
    for key, value in _flattened(values, ()):
        setting = Setting(key, plain(value), origin, folder, layer, assumed_encoding)
        if key in written:
            raise setting.fault(f"`{clipped(key)}` is given twice.")
        written[key] = setting
    return written


def layered(*layers: Written) -> Written:
    """Later layers win, and their keys come later, since a card can be written in several ways."""
    merged: dict[str, Setting] = {}
    for layer in layers:
        merged = {**{key: setting for key, setting in merged.items() if key not in layer}, **layer}
    return merged


def under(table: str, written: Written) -> dict[str, Setting]:
    """The settings of one table, without its name in their keys."""
    prefix = f"{table}."
    return {key.removeprefix(prefix): setting for key, setting in written.items() if key.startswith(prefix)}


def clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def quoted(value: Any) -> str:
    """A value as a message shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{clipped(value)}"'
    if isinstance(value, Mapping):
        return "a table"
    try:
        return clipped(str(value))
    except (ValueError, RecursionError):
        return "something too large to show"


def _flattened(values: Mapping[str, Any], parents: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        parts = (*parents, str(name))
        table = parts[0].partition(".")[0]
        # An empty target or range is kept, so that it is refused rather than lost.
        opens = isinstance(value, Mapping) and (value or not parents or table in SETTING_TABLES)
        if opens and table in TABLES and len(parts) < _MOST_KEY_PARTS:
            yield from _flattened(value, parts)
        else:
            yield ".".join(parts), value


def plain(value: Any) -> Any:
    """Scripts pass paths, tuples and numpy numbers where a file would have text, lists and numbers."""
    if isinstance(value, list | tuple):
        return [str(item) if isinstance(item, Path) else item for item in value]
    if isinstance(value, np.generic):
        return value.item()
    return str(value) if isinstance(value, Path) else value
