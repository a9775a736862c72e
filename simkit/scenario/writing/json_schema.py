"""A JSON Schema of scenario files, from which editors complete and check keys."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simkit.contract.attributes import COPIES
from simkit.contract.limits import MAX_COPIES, MAX_SEATS
from simkit.contract.options import OptionInfo
from simkit.contract.rulebook import Rulebook
from simkit.players.registry import agents_of
from simkit.scenario.card_mix import all_own_cards
from simkit.scenario.reading.written import TABLES
from simkit.scenario.resolve import MAX_NAME, RUN_SETTINGS
from simkit.scenario.roles import DEALT
from simkit.scenario.space import NOT_THE_GAME
from simkit.scenario.targets import metrics_of

Schema = dict[str, Any]

_TEXT, _NUMBER = {"type": "string"}, {"type": "number"}
_TYPED_NUMBER = {"type": "string", "pattern": "^[0-9][0-9,._ eE+]*[kKmM]?$"}
_ABOUT = {
    "game": "An installed game, or the path of a .py file",
    "name": "The title of reports; by default, this file's name",
    "extends": "Another scenario file to start from",
    "players": "Seats at the table",
    "strategies": "One for all, or a list with one for each seat",
    "roles": 'One for all, a list with one for each seat, or "dealt"',
    "decks": "Deck names or deck-list files, mixed together",
    "rules": "The game's options",
    "cards": "Copies in the mixed deck, and any attributes, overriding `decks`",
    "sweep": "For `simkit sweep`: the values to try for each key",
    "targets": "For `simkit check` and `simkit tune`: what the game should achieve",
    "tune": "For `simkit tune`: what may change",
}


def schema_of_game(book: Rulebook) -> Schema:
    return _document(f"A simkit scenario for {book.title}", [book], _keys_of(book))


def schema_of_games(books: Sequence[Rulebook]) -> Schema:
    """Each game's own keys apply once the file names that game."""
    keys = {
        "players": _whole_number(1, MAX_SEATS),
        **{key: _one_or_list(_TEXT) for key in ("strategies", "roles", "decks")},
        **{table: {"type": "object"} for table in TABLES},
    }
    cases = [
        {
            "if": {"required": ["game"], "properties": {"game": {"pattern": _any_spelling(book.name)}}},
            "then": {"properties": _keys_of(book)},
        }
        for book in books
    ]
    return _document("A simkit scenario", books, keys) | ({"allOf": cases} if cases else {})


def _document(title: str, books: Sequence[Rulebook], own_keys: Mapping[str, Schema]) -> Schema:
    keys = {
        "game": _suggesting(book.name for book in books if not book.file),
        "name": {**_TEXT, "maxLength": MAX_NAME},
        "extends": _TEXT,
        **own_keys,
    }
    described = {key: {**schema, "description": _ABOUT[key]} for key, schema in keys.items()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        **_table(described | {key: _option(info) for key, info in RUN_SETTINGS.items()}),
        "patternProperties": {rf"^({'|'.join(TABLES)})\.": {}},
        "anyOf": [{"required": ["game"]}, {"required": ["extends"]}],
    }


def _keys_of(book: Rulebook) -> dict[str, Schema]:
    book = all_own_cards(book).book
    rules = {key: _option(info) for key, info in book.options.items()}
    copies = _whole_number(0, MAX_COPIES)
    one_card = _card(book) if book.reads_sheets else copies
    cards = {card.name: {**one_card, "description": card.description} for card in book.cards}
    spellings = {_any_spelling(name): one_card for card in book.cards for name in (card.name, *card.printed)}
    seating = {
        "players": _whole_number(book.game.min_players, book.game.max_players),
        "strategies": _one_or_list(_suggesting(agents_of(book))),
        "decks": _one_or_list(_suggesting(book.deck_names)),
    }
    if book.roles and book.roles.dealt:
        seating["roles"] = _one_or_list(_suggesting([DEALT, *book.role_names]))
    varied = {
        "game": _TEXT,
        **seating,
        **{key: _option(info) for key, info in RUN_SETTINGS.items()},
        **{f"rules.{key}": schema for key, schema in rules.items()},
        **{f"cards.{name}": copies for card in book.cards for name in (card.name, *card.printed)},
    }
    bounds = _table(dict.fromkeys(("min", "max", "step"), _NUMBER)) | {"required": ["min", "max"]}
    tuned = {key: {"anyOf": [_values(s), bounds]} for key, s in varied.items() if key not in NOT_THE_GAME}
    deck_size = {"anyOf": [{"type": "integer", "minimum": 1}, {"const": "same"}]}
    counts = {"anyOf": [seating["players"], _values(seating["players"])]}
    target = _table(
        {"min": _NUMBER, "max": _NUMBER, "of": {"type": ["string", "integer"]}, "players": counts}
    )
    keys = {
        **seating,
        "rules": _table(rules),
        "cards": _table(cards) | {"patternProperties": spellings},
        "sweep": _table({key: _values(schema) for key, schema in varied.items()}),
        "targets": _table({"players": counts, **dict.fromkeys(metrics_of(book), target)}),
        "tune": _table({"deck_size": deck_size, **tuned}),
    }
    if book.reads_sheets:  # a scenario's own sheet may bring any card, which an editor cannot know of
        keys["cards"]["patternProperties"][r"\."] = {}
        keys["cards"]["additionalProperties"] = book.sheet_decides_cards and one_card
        for table in (keys["sweep"], keys["tune"]):
            table["properties"]["cards"], table["patternProperties"] = {"type": "object"}, {r"^cards\.": {}}
    return keys


def _card(book: Rulebook) -> Schema:
    """Its copies, or a table of them and its attributes. Text is always allowed, as in a sheet's cell."""
    copies, attributes = _whole_number(0, MAX_COPIES), {}
    for name, info in book.attributes.items():
        word = _suggesting(info.words)
        typed = {
            "number": {
                "type": "integer" if info.item is int else "number",
                "minimum": info.min,
                "maximum": info.max,
            },
            "flag": {"type": "boolean"},
            "word": word,
            "words": {"type": "array", "items": word},
            "effect": {"type": "object"},  # its amounts, by verb
        }[info.type]
        about = f"{info.description.rstrip('.')}. Takes {info.allowed}"
        attributes[name] = {"description": about, "anyOf": [typed, _TEXT]}
    return {"anyOf": [copies, _table({COPIES: copies, **attributes})]}


def _table(keys: Mapping[str, Schema]) -> Schema:
    """A dotted key may stand in quotes, or as tables within tables."""
    groups: dict[str, dict[str, Schema]] = defaultdict(dict)
    for key, schema in keys.items():
        group, _, rest = key.partition(".")
        if group and rest:
            groups[group][rest] = schema
    nested = {group: _table(members) for group, members in groups.items()}
    return {"type": "object", "properties": {**nested, **keys}, "additionalProperties": False}


def _option(info: OptionInfo) -> Schema:
    ways: list[Schema] = [{"enum": list(info.choices)}] if info.choices else []
    if info.number is int:
        ways += _whole_number(info.min, info.max)["anyOf"]
    elif info.number:
        ways.append({**_NUMBER, "minimum": info.min, "maximum": info.max})
    default = {} if info.default is None else {"default": info.default}
    return {"description": f"{info.description.rstrip('.')}. Takes {info.allowed}", "anyOf": ways, **default}


def _whole_number(least: float, most: float) -> Schema:
    return {"anyOf": [{"type": "integer", "minimum": least, "maximum": most}, _TYPED_NUMBER]}


def _suggesting(names: Iterable[str]) -> Schema:
    """Any text, since it may be a path; editors offer the names."""
    return {"anyOf": [*({"const": name} for name in names), _TEXT]}


def _one_or_list(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _values(item: Schema) -> Schema:
    """A list of values to try, or a text such as "2..4"."""
    return {"anyOf": [{"type": "array", "items": item, "minItems": 1}, _TEXT]}


def _any_spelling(name: str) -> str:
    """JSON Schema's patterns have no flag for letter case."""

    def either_case(letter: str) -> str:
        if letter in " _-":
            return "[ _-]?"
        cases = dict.fromkeys(case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1)
        return f"[{''.join(cases)}]" if len(cases) > 1 else re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", letter)

    return f"^{''.join(map(either_case, name))}$"
