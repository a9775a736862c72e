"""Looking at games and scenarios, and starting new ones."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from simkit.api.descriptions import GameDescription, GameList, NewFile, ScenarioDescription
from simkit.errors import InputError
from simkit.loading.finder import GameSource, find_rulebook, installed_games
from simkit.scenario.deck_lists.writing import write_deck_list
from simkit.scenario.decks import deck_list_readings
from simkit.scenario.loading import Source, load_scenario
from simkit.scenario.reading.overrides import Overrides
from simkit.scenario.writing.json_schema import schema_of_game, schema_of_games
from simkit.scenario.writing.naming import safe_name
from simkit.scenario.writing.template import write_template
from simkit.studies.shared.request import PathLike

if TYPE_CHECKING:
    from simkit.api.verifying import Verification


@overload
def games(game: None = None) -> GameList: ...
@overload
def games(game: GameSource) -> GameDescription: ...
def games(game: GameSource | None = None) -> GameList | GameDescription:
    """List the installed games, or one game's options, cards, strategies and assumptions."""
    if game is not None:
        return GameDescription(find_rulebook(game))
    found, faults = [], []
    for name in installed_games():
        try:
            found.append(GameDescription(find_rulebook(name)))
        except InputError as fault:
            faults.append(str(fault))
    return GameList(found, faults)


def init(game: str, *, out: PathLike | None = None) -> NewFile:
    """Write a commented scenario to `out`, by default GAME.toml, and its schema. No file is replaced."""
    book = find_rulebook(game)
    file = Path(f"{safe_name(book.name)}.toml" if out is None else out)
    write_template(load_scenario(game), file)
    return NewFile(file)


def schema(game: GameSource | None = None) -> dict[str, Any]:
    """The JSON Schema of scenario files: for one game, or for every installed game that loads."""
    if game is not None:
        return schema_of_game(find_rulebook(game))
    books = []
    for name in installed_games():
        with suppress(InputError):
            books.append(find_rulebook(name))
    return schema_of_games(books)


def show(
    scenario: Source,
    *,
    set: Overrides = (),
    games: int | str | None = None,
    seed: int | str | None = None,
    write_deck: PathLike | None = None,
) -> ScenarioDescription:
    """Validate a scenario, and give its rules and deck with every default filled in.

    `write_deck` names a new CSV file for the mixed deck. No file is ever replaced.
    """
    loaded = load_scenario(scenario, set=set, games=games, seed=seed)
    readings = deck_list_readings(loaded.written, loaded.book)
    deck_file = None if write_deck is None else Path(write_deck)
    if deck_file:
        write_deck_list(loaded.cards, deck_file)
    return ScenarioDescription(loaded, readings, deck_file)


def new_game(name: str, *, based_on: str | None = None) -> NewFile:
    """Write NAME.py: a small working game to edit, or a copy of the installed game `based_on`."""
    from simkit.loading.new_game.scaffolding import write_new_game

    return NewFile(write_new_game(name, based_on, Path()))


def verify(
    game: Source, *, set: Overrides = (), games: int | str = 40, seed: int | str | None = None
) -> "Verification":
    """Check that a game keeps the contract. The result is true if it does, and prints as the reason if not.

    `games` are checked move by move, across player counts, strategies and house rules.
    """
    from simkit.api.verifying import Verification
    from simkit.verifying.conformance import examine

    loaded = load_scenario(game, set=set, games=games, seed=seed)
    return Verification(loaded.book.title, examine(loaded, loaded.games))
