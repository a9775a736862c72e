"""`--set KEY=VALUE`: values typed without TOML's quotes."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.scenario.reading.spelling import COUNT_KEYS, whole_number_in
from simkit.scenario.reading.toml_text import parse_toml
from simkit.scenario.reading.written import Written, layered, quoted, written_from

Overrides = Mapping[str, Any] | Iterable[str] | str


def read_overrides(overrides: Overrides) -> Written:
    """Either values by key, or `KEY=VALUE` texts, of which later ones win."""
    if isinstance(overrides, Mapping):
        return written_from(overrides, "set", Path.cwd())
    texts = [overrides] if isinstance(overrides, str) else overrides
    return layered(*(written_from(_assignment(text), "--set", Path.cwd()) for text in texts))


def typed_value(text: str) -> Any:
    """The number, truth value or word that a user means by this text."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return _unquoted(text)


def _assignment(text: str) -> dict[str, Any]:
    key, equals, value = (part.strip() for part in str(text).partition("="))
    if not (key and equals):
        raise InputError(f"--set takes KEY=VALUE, such as `players=3`, not {quoted(text)}.")
    if key in ("decks", "strategies", "roles") and value.startswith("["):
        with suppress(InputError):
            return {key: parse_toml(f"list = {value}")["list"]}
        value = value[1:-1] if value.endswith("]") else value  # the shell took the quotes
    if key in COUNT_KEYS:
        return {key: value if (count := whole_number_in(value, key)) is None else count}
    if key == "decks":
        return {key: [_unquoted(name.strip()) for name in value.split(",")] if value else []}
    return {key: _unquoted(value) if key in ("name", "game", "strategies") else typed_value(value)}


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
