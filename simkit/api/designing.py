"""Looking at games and scenarios, and starting new ones."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, overload

from simkit.api.descriptions import GameDescription, GameList, NewFile, ScenarioDescription, attribute_rows
from simkit.errors import InputError
from simkit.loading.finder import GameSource, find_rulebook, installed_games
from simkit.loading.new_game.scaffolding import write_new_game
from simkit.scenario.card_mix import all_own_cards
from simkit.scenario.deck_lists.writing import write_deck_list
from simkit.scenario.loading import Source, load_scenario
from simkit.scenario.reading.overrides import Overrides
from simkit.scenario.sheets.new_game import write_game_for_sheet
from simkit.scenario.writing.json_schema import schema_of_game, schema_of_games
from simkit.scenario.writing.naming import safe_name
from simkit.scenario.writing.template import write_template

PathLike = str | os.PathLike[str]


@overload
def games(game: None = None) -> GameList: ...
@overload
def games(game: GameSource) -> GameDescription: ...
def games(game: GameSource | None = None) -> GameList | GameDescription:
    """List the installed games, or describe one.

    Args:
        game: A game's name, its .py file, or a `Game`.

    Returns:
        That game's goal, sides, roles, options, cards, attributes, verbs, moves, strategies and
        assumptions; without `game`, the list, by topic.
    """
    if game is not None:
        return GameDescription(all_own_cards(find_rulebook(game)))
    found, faults = [], []
    for name in installed_games():
        try:
            found.append(GameDescription(all_own_cards(find_rulebook(name))))
        except InputError as fault:
            faults.append(str(fault))
    return GameList(found, faults)


def init(game: str, *, out: PathLike | None = None) -> NewFile:
    """Write a commented scenario to start from, and its schema for editors. No file is replaced.

    Args:
        game: A game's name or .py file.
        out: The file to write; by default GAME.toml.

    Returns:
        The new scenario file.
    """
    book = find_rulebook(game)
    file = Path(f"{safe_name(book.name)}.toml" if out is None else out)
    write_template(load_scenario(game), file)
    return NewFile(file)


def schema(game: GameSource | None = None) -> dict[str, Any]:
    """Describe what a scenario file may hold, for editors.

    Args:
        game: A game's name, its .py file, or a `Game`; by default every installed game that loads.

    Returns:
        The JSON Schema.
    """
    if game is not None:
        return schema_of_game(find_rulebook(game))
    books = []
    for name in installed_games():
        with suppress(InputError):
            books.append(all_own_cards(find_rulebook(name)).book)
    return schema_of_games(books)


def show(
    scenario: Source,
    *,
    set: Overrides = (),
    games: int | str | None = None,
    seed: int | str | None = None,
    write_deck: PathLike | None = None,
) -> ScenarioDescription:
    """Check a scenario without playing it.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        set: As for `simkit.run`.
        games: As for `simkit.run`.
        seed: As for `simkit.run`.
        write_deck: A new CSV file for the mixed deck, with its attributes. No file is replaced.

    Returns:
        Its rules and deck, with every default filled in.
    """
    loaded = load_scenario(scenario, set=set, games=games, seed=seed)
    deck_file = None if write_deck is None else Path(write_deck)
    if deck_file:
        write_deck_list(loaded.cards, deck_file, loaded.attributes)
    return ScenarioDescription(loaded, loaded.deck_lists, deck_file)


def new_game(name: str, *, based_on: str | None = None, sheet: PathLike | None = None) -> NewFile:
    """Write a small working game to edit.

    Args:
        name: The game is written to NAME.py, in the current folder.
        based_on: An installed game to copy instead, with its sheets.
        sheet: A card sheet, with any selectors. The game takes its cards from it, and declares its columns.

    Returns:
        The new game's file.
    """
    if sheet is None:
        return NewFile(write_new_game(name, based_on, Path()))
    if based_on is not None:
        raise InputError(
            f"a new game starts from a game or from a sheet, not both. To play {based_on} with your sheet, "
            "name the sheet in a scenario's `decks`."
        )
    file, cards, columns = write_game_for_sheet(name, os.fspath(sheet), Path())
    facts = {
        "sheet": {"file": os.fspath(sheet), **cards.to_dict(), "kinds": len(cards.copies)},
        "attributes": attribute_rows(columns.attributes),
        "remarks": columns.remarks,
    }
    return NewFile(file, facts)
