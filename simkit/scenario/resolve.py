"""Checking written settings and filling in their defaults."""

import difflib
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from pydantic import ValidationError

from simkit.contract.game import Game
from simkit.contract.limits import MAX_GAMES, MAX_SEED
from simkit.contract.options import Group, Options, describe_options, option, options_from
from simkit.contract.rulebook import Rulebook
from simkit.engine.gaining import NOTHING_IS_GAINED
from simkit.errors import DealError, InputError, suggest
from simkit.failing_lines import describe_failure
from simkit.loading.finder import find_rulebook, installed_games
from simkit.loading.names import name_meant
from simkit.scenario.card_mix import mix_sheets
from simkit.scenario.decks import explained, mix_cards
from simkit.scenario.model import Scenario
from simkit.scenario.pace import Pace, pace_meant
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.written import SETTING_TABLES, TABLES, Setting, Written, clipped, layered, under
from simkit.scenario.roles import DEALT, read_roles
from simkit.scenario.strategies import read_lineup
from simkit.scenario.targets import read_targets

MAX_NAME = 200
MAX_DECKS = 50


class _RunSettings(Group):
    games: int = option(Scenario.games, "Games to play", min=1, max=MAX_GAMES)
    seed: int = option(Scenario.seed, "The same seed gives the same games", max=MAX_SEED)
    rotate: bool = option(
        Scenario.rotate, "Move the strategies one seat round the table with each game, and chosen roles too"
    )
    setup_minutes: float = option(Pace.setup_minutes, "Minutes before the first move", max=600)
    seconds_per_choice: float = option(
        Pace.seconds_per_choice, "The time of a move that has more than one option", min=0.01, max=3600
    )
    seconds_per_forced_move: float = option(
        Pace.seconds_per_forced_move, "The time of a move that has only one", min=0.01, max=3600
    )
    seconds_per_turn: float = option(
        Pace.seconds_per_turn,
        "The pace of a game's timers, and the time of every turn unless one of the two above is set",
        min=0.01,
        max=3600,
    )
    detail: int = option(Scenario.detail, "Games that are also traced move by move", max=MAX_GAMES)


RUN_SETTINGS = describe_options(_RunSettings)
_KEYS = ("name", "game", "players", "strategies", "roles", "decks", *RUN_SETTINGS)
_MAY_NAME_CARDS = ("strategies", "rules", "targets")
_COULD_BE_CARDS = ("seed", "game", "rotate", "detail")  # in a sheet that is yet to be read


@dataclass(frozen=True)
class Draft:
    """A scenario before it is resolved, so that a study can start from settings that cannot be dealt."""

    written: Written
    source: str  # names it in messages
    book: Rulebook | None = None  # where `game` has been looked up already

    def changed(self, changes: Written) -> "Draft":
        return Draft(layered(self.written, changes), self.source, None if "game" in changes else self.book)

    def resolved(self) -> Scenario:
        return resolve(self.written, self.source, self.book)


def resolve(written: Written, source: str, book: Rulebook | None = None) -> Scenario:
    """`source` names the scenario in messages about it as a whole. Without `book`, `game` is looked up."""

    def given(key: str, default: Any) -> Setting:
        return written.get(key) or Setting(key, default, source, Path())

    book = (book or find_book(written, source)).declared
    _check_keys(written, book)
    players = given("players", book.default_players).whole_number(
        book.game.min_players, book.game.max_players
    )
    decks = _decks_meant(given("decks", list(book.default_decks(players))), book)
    others = " ".join(
        f"{key} {_texts_in(each.value)}" for key, each in written.items() if key.startswith(_MAY_NAME_CARDS)
    )
    mix = mix_sheets(decks, under("cards", written), book, others) if book.reads_sheets else None
    book = mix.book if mix else book
    run = {key: given(key, info.default).checked(info) for key, info in RUN_SETTINGS.items()}
    pace = pace_meant(Pace(**{key: run.pop(key) for key in vars(Pace())}), written)
    scenario = Scenario(
        name=scenario_name(written, book),
        book=book,
        options=_options(under("rules", written), book, source),
        decks=tuple(decks.texts()),
        cards=MappingProxyType(mix.copies if mix else mix_cards(decks, under("cards", written), book)),
        mix=mix,
        lineup=read_lineup(given("strategies", book.default_strategy), book, players),
        roles=read_roles(given("roles", DEALT), book, players),
        targets=read_targets(written, book),
        written=MappingProxyType({key: decks if key == "decks" else each for key, each in written.items()}),
        pace=pace,
        **run,
    )
    try:
        scenario.table  # noqa: B018 (laying the table checks the deal)
    except DealError as fault:
        raise DealError(f"{source}: {explained(fault, scenario.deck_lists)}") from None
    except Exception as fault:  # from the game's own `prepare`
        raise InputError(describe_failure(fault), multiline=True) from None
    if any(player.ban for player in scenario.lineup) and not scenario.table.gaining_kinds:
        problem = f"nothing can be banned in {book.title}, since {NOTHING_IS_GAINED}"
        raise given("strategies", "").fault(f"`strategies`: {problem}.")
    return scenario


def _texts_in(value: Any) -> str:
    """A card may be called 7, but a number with thousands of digits cannot even be printed."""
    if isinstance(value, list):
        return " ".join(map(_texts_in, value))
    return str(value) if isinstance(value, str) or (isinstance(value, int) and abs(value) < 10**9) else ""


def _decks_meant(decks: Setting, book: Rulebook) -> Setting:
    typed = dict.fromkeys(decks.texts())
    if len(typed) > MAX_DECKS:
        raise decks.fault(f"`decks` may mix at most {MAX_DECKS} different decks.")
    meant = {name: name_meant(name, book.deck_names) or local_path(name, decks.folder) for name in typed}
    return replace(decks, value=[meant[name] for name in decks.texts()])


def find_book(written: Written, source: str) -> Rulebook:
    if "game" not in written:
        _check_keys(written, None)  # it may be there, misspelt
        raise InputError(f"{source}: `game` is missing; {suggest('', installed_games())}")
    game = written["game"]
    named = game.value if isinstance(game.value, Game) else local_path(game.text(), game.folder)
    try:
        return find_rulebook(named, game.folder)
    except InputError as fault:
        if game.origin == game.value or str(fault).startswith(game.origin):
            raise
        raise game.fault(f"`game`: {fault}", fault.multiline) from None


def _check_keys(written: Written, book: Rulebook | None) -> None:
    for key, setting in written.items():
        table, dot, name = key.partition(".")
        if key in TABLES:
            raise setting.must_be(f"a table: write [{key}] above its keys, or `{key}.KEY`")
        if key == "extends":
            raise setting.fault("`extends` works only in a scenario file; name that file as the scenario.")
        if key in _KEYS or (dot and table in TABLES and not (book and _is_misplaced(table, name, book))):
            continue
        if table in TABLES:
            raise setting.fault(f"`{name}` does not belong under [{table}]; put it above the first table.")
        raise setting.fault(f"unknown key `{clipped(key)}`; {_nearest_key(key, book)}")


def _is_misplaced(table: str, name: str, book: Rulebook) -> bool:
    """In TOML, a line added at the end of a file falls under the last table."""
    if table == "cards" and book.sheet_decides_cards and name in _COULD_BE_CARDS:
        return False
    own_names = book.options if table == "rules" else book.card_names
    return table in SETTING_TABLES and name in (*_KEYS, "extends") and name not in own_names


def _nearest_key(key: str, book: Rulebook | None) -> str:
    tables = {"rules": book.options, "cards": book.card_names} if book else {}
    nested = {name: f"{table}.{name}" for table, names in tables.items() for name in names}
    if key in nested:
        return f"did you mean `{nested[key]}`?"
    top = [*_KEYS, "extends", *TABLES]
    close = difflib.get_close_matches(clipped(key), [*top, *nested, *nested.values()], n=1)
    return f"did you mean `{nested.get(close[0], close[0])}`?" if close else suggest(key, top)


def scenario_name(written: Written, book: Rulebook) -> str:
    if not (setting := written.get("name")):
        return book.name
    name = setting.text()
    if len(name) > MAX_NAME:
        raise setting.must_be(f"at most {MAX_NAME} characters long")
    return name.encode(errors="replace").decode()  # a file's name may hold bytes that are not text


def _options(rules: Written, book: Rulebook, source: str) -> Options:
    values = {}
    for key, setting in rules.items():
        if key not in book.options:
            raise setting.fault(f"`rules`: unknown key `{clipped(key)}`; {suggest(key, book.options)}")
        values[key] = setting.checked(book.options[key])
    try:
        return options_from(book.game.options, values)
    except ValidationError as fault:  # from a validator of the game's own
        raise DealError(f"{source}: `rules`: {fault.errors()[0]['msg']}") from None
