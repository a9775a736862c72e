"""The commented scenario that `init` writes."""

import json
import os
import textwrap
from pathlib import Path
from typing import Any

import tomli_w

from simkit.contract.attributes import COPIES
from simkit.contract.options import OptionInfo
from simkit.held_files import remove_file
from simkit.new_files import write_new
from simkit.players.registry import agents_of
from simkit.scenario.model import Scenario
from simkit.scenario.resolve import RUN_SETTINGS
from simkit.scenario.roles import DEALT
from simkit.scenario.writing.json_schema import schema_of_game
from simkit.scenario.writing.naming import safe_name
from simkit.scenario.writing.saving import one_line

_WIDTH = 100


def write_template(scenario: Scenario, file: Path) -> None:
    """The schema that it names for editors is written beside it, unless one is there."""
    schema = file.parent / f"{safe_name(scenario.game)}.schema.json"
    text = f"#:schema ./{schema.name}\n{_template(scenario, file.parent, schema.name)}"
    write_new(file, text.encode(), "choose another name with --out FILE")
    try:
        if not os.path.lexists(schema):
            write_new(schema, json.dumps(schema_of_game(scenario.book), indent=1).encode() + b"\n")
    except BaseException:
        remove_file(file)
        raise


def _template(scenario: Scenario, folder: Path, schema: str) -> str:
    """A game's defaults. Any line of the form `# key = value` still loads with its `#` removed."""
    book, game = scenario.book, scenario.book.game
    blocks = [
        _comment(
            "The line above lets an editor, such as VS Code with Even Better TOML, complete and check keys. "
            f"If the game's options change, renew it: simkit schema GAME > {schema}"
        ),
        _comment(f"A scenario for {book.title}. To change a setting, remove its # and edit the value."),
        _line("game", _seen_from(folder, book.file) if book.file else book.name),
        _suggestion("The title of reports; by default, this file's name", "name", f"My {book.title}"),
        _suggestion(f"From {game.min_players} to {game.max_players}", "players", scenario.players),
        _suggestion(
            f"One for all, or a list with one for each seat, from: {', '.join(agents_of(book))}",
            "strategies",
            book.default_strategy,
        ),
    ]
    if book.roles and book.roles.dealt:
        about = (
            f"Each seat's {book.roles.description}: dealt at random, one for all, or a list with one for "
            f"each seat, from: {', '.join(book.role_names)}"
        )
        blocks.append(_suggestion(about, "roles", DEALT))
    if book.deck_names:
        about = f"Mixed together, from: {', '.join(book.deck_names)}, or deck-list files"
        if book.reads_sheets:
            about += ". For a sheet of your own to edit: simkit show THIS_FILE --write-deck cards.csv"
        blocks.append(_suggestion(about, "decks", list(scenario.decks)))
    blocks += [*map(_option, RUN_SETTINGS.values()), "[rules]", *map(_option, book.options.values())]
    if scenario.attributes and book.attributes:
        blocks.append(_cards_with_attributes(scenario))
    elif scenario.cards:
        lines = [f"# {_line(card, copies)}" for card, copies in scenario.cards.items()]
        blocks.append(
            "\n".join(["[cards]", _comment("Copies in the mixed deck, overriding `decks`."), *lines])
        )
    return "\n\n".join(blocks) + "\n"


def _cards_with_attributes(scenario: Scenario) -> str:
    book = scenario.book
    about = "Changes to the mixed deck: a card's copies, or any of its attributes."
    about += " A new name with `copies` is a new card." * book.sheet_decides_cards
    lines = ["[cards]", _comment(about)]
    for name, info in book.attributes.items():
        takes = (
            f"{info.allowed}: `simkit games GAME` lists the verbs" if info.type == "effect" else info.allowed
        )
        lines.append(_comment(f"`{name}`: {info.description.rstrip('.')}. Takes {takes}."))
    for card, values in scenario.attributes.items():
        given = {name: value for name, value in values.items() if value != book.attributes[name].blank}
        pairs = [
            f"{_key(name)} = {_toml(value)}"
            for name, value in {COPIES: scenario.cards[card], **given}.items()
        ]
        lines.append(f"# {_key(card)} = {{ {', '.join(pairs)} }}")
    return "\n".join(lines)


def _key(name: str) -> str:
    return _line(name, 0).removesuffix(" = 0")


def _seen_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()


def _option(info: OptionInfo) -> str:
    about = (
        f"{info.description.rstrip('.')}{' (an assumption)' if info.assumed else ''}. Takes {info.allowed}"
    )
    if info.default is None:
        example = info.choices[0] if info.choices else info.min
        return _suggestion(f"{about}; unset by default", info.key, example)
    return _suggestion(about, info.key, info.default)


def _suggestion(about: str, key: str, value: Any) -> str:
    return f"{_comment(f'{about}.')}\n# {key} = {_toml(value)}"


def _comment(text: str) -> str:
    return textwrap.fill(
        one_line(text), _WIDTH, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False
    )


def _line(key: str, value: Any) -> str:
    return tomli_w.dumps({key: value}).strip()


def _toml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return _line("key", value).removeprefix("key = ")
