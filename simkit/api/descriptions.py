"""Games and scenarios, described before anything is played."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.analysis.estimates import data_frame
from simkit.contract.options import Group, describe_options
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Declared
from simkit.players.learned.training import Training
from simkit.players.registry import agents_of
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.model import Scenario

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class GameDescription:
    """What one game declares."""

    _book: Rulebook

    def __repr__(self) -> str:
        return f"GameDescription({self._book.name!r})"

    def _repr_html_(self) -> str:
        return _tables(self._book.title, self.options, self.cards, self.moves, self.strategies)

    @property
    def options(self) -> "DataFrame":
        """What `[rules]` may set, with each default, and whether it is a guess."""
        return data_frame(self.to_dict()["options"], "option", "default", "allowed", "assumed", "description")

    @property
    def cards(self) -> "DataFrame":
        """Each kind of card, how it is printed, and what it does."""
        return data_frame(self.to_dict()["cards"], "card", "printed", "description")

    @property
    def decks(self) -> "DataFrame":
        """The copies of each card in each of the game's own decks."""
        decks = self._book.game.decks
        rows = [(deck, card, copies) for deck in decks for card, copies in decks[deck].items()]
        return data_frame(rows, "deck", "card", "copies")

    @property
    def moves(self) -> "DataFrame":
        """Each kind of move, how it reads, and the words that may fill its `{word}`."""
        return data_frame(self.to_dict()["moves"], "move", "reads", "words")

    @property
    def strategies(self) -> "DataFrame":
        """The players that can play it, with their parameters."""
        return data_frame(self.to_dict()["strategies"], "strategy", "description", "parameters")

    @property
    def assumptions(self) -> list[str]:
        """Guesses that no option can change. `options` marks the others."""
        return list(self._book.game.assumptions)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        book, game = self._book, self._book.game
        return {
            "game": book.name,
            "title": book.title,
            "description": game.description,
            "topic": game.topic,
            "min_players": game.min_players,
            "max_players": game.max_players,
            "default_players": book.default_players,
            "goal": game.goal,
            "low_score_wins": game.low_score_wins,
            "cooperative": game.cooperative,
            "sides": list(book.side_names),
            "secret_sides": _is_secret(book.sides),
            "roles": list(book.role_names),
            "role_noun": book.roles.description if book.roles else "role",
            "secret_roles": _is_secret(book.roles),
            "moves": [
                {"move": move.name, "reads": move.reads or move.name, "words": list(move.words)}
                for move in book.moves
            ],
            "options": _option_rows(game.options),
            "cards": [
                {"card": card.name, "printed": list(card.printed), "description": card.description}
                for card in book.cards
            ],
            "decks": {name: dict(deck) for name, deck in game.decks.items()},
            "decks_assumed": game.decks_assumed,
            "strategies": [
                {
                    "strategy": name,
                    "description": s.description,
                    "parameters": _option_rows(Training if s.learns else s.parameters),
                }
                for name, s in agents_of(book).items()
            ],
            "assumptions": self.assumptions,
        }


@dataclass(frozen=True)
class GameList:
    """The installed games, by topic. `faults` says why any other cannot be loaded."""

    _games: list[GameDescription]
    faults: list[str]

    def _repr_html_(self) -> str:
        return _tables("Games", self.games)

    @property
    def games(self) -> "DataFrame":
        """A row for each game, with its player counts and its topic."""
        return data_frame(self.to_dict()["games"], *_SUMMARY)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        described = [game.to_dict() for game in self._games]
        described.sort(key=lambda game: (not game["topic"], game["topic"].casefold(), game["topic"]))
        return {"games": [{key: game[key] for key in _SUMMARY} for game in described], "faults": self.faults}


@dataclass(frozen=True)
class NewFile(os.PathLike[str]):
    """The `file` that was written. It stands for that path, as in `run(new_game(...))`."""

    file: Path

    def __fspath__(self) -> str:
        return str(self.file)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"file": str(self.file)}


@dataclass(frozen=True)
class ScenarioDescription:
    """A scenario with every default filled in.

    Attributes:
        scenario: Any function that takes a scenario takes this.
        deck_file: The deck list that `write_deck` asked for.
    """

    scenario: Scenario
    _readings: Mapping[str, DeckList] = field(repr=False)
    deck_file: Path | None = None

    def _repr_html_(self) -> str:
        return _tables(self.scenario.name, self.rules, self.cards)

    @property
    def rules(self) -> "DataFrame":
        """Each option, with its value here and its default."""
        return data_frame(self.rule_rows(), "option", "value", "default", "assumed", "description")

    @property
    def cards(self) -> "DataFrame":
        """The copies of each card in the mixed deck."""
        return data_frame(self.scenario.cards.items(), "card", "copies")

    def rule_rows(self) -> list[dict[str, Any]]:
        """The rows of `rules`, as dicts."""
        values = self.scenario.rules
        return [
            {**row, "value": values[row["option"]]} for row in _option_rows(self.scenario.book.game.options)
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.scenario.to_dict() | {
            "deck_lists": [{"file": file, **reading.to_dict()} for file, reading in self._readings.items()],
            "assumed_encodings": {
                s.origin: s.assumed_encoding for s in self.scenario.written.values() if s.assumed_encoding
            },
            "deck_file": self.deck_file and str(self.deck_file),
        }


_SUMMARY = ("game", "title", "min_players", "max_players", "description", "topic")


def _is_secret(declared: Declared | None) -> bool:
    return declared is not None and declared.seen_by != "all"


def _option_rows(model: type[Group]) -> list[dict[str, Any]]:
    return [
        {
            "option": key,
            "default": info.default,
            "allowed": info.allowed,
            "assumed": info.assumed,
            "description": info.description,
        }
        for key, info in describe_options(model).items()
    ]


def _tables(title: str, *frames: "DataFrame") -> str:
    shown = [frame.to_html(index=False, escape=True) for frame in frames if not frame.empty]
    return "\n".join([f"<h4>{escape(title)}</h4>", *shown])
