"""Games and scenarios, described before anything is played."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.analysis.estimates import data_frame
from simkit.contract.attributes import AttributeInfo
from simkit.contract.options import Group, describe_options
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Declared
from simkit.contract.verbs import Verb
from simkit.players.learned.training import Training
from simkit.players.registry import agents_of
from simkit.scenario.card_mix import Mix
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.model import Scenario

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class GameDescription:
    """What one game declares."""

    _own: Mix

    @property
    def _book(self) -> Rulebook:
        return self._own.book

    def __repr__(self) -> str:
        return f"GameDescription({self._book.name!r})"

    def _repr_html_(self) -> str:
        return _tables(
            self._book.title,
            self.options,
            self.cards,
            self.attributes,
            self.verbs,
            self.moves,
            self.strategies,
        )

    @property
    def options(self) -> "DataFrame":
        """What `[rules]` may set, with each default, and whether it is a guess."""
        return data_frame(self.to_dict()["options"], "option", "default", "allowed", "assumed", "description")

    @property
    def cards(self) -> "DataFrame":
        """Each kind of card, how it is printed, and what it does."""
        return data_frame(self.to_dict()["cards"], "card", "printed", "description")

    @property
    def attributes(self) -> "DataFrame":
        """The columns that it reads from a card sheet."""
        return data_frame(
            self.to_dict()["attributes"], "attribute", "type", "default", "allowed", "description"
        )

    @property
    def verbs(self) -> "DataFrame":
        """What an effect can do. Those that read `per ...` multiply an amount."""
        return data_frame(self.to_dict()["verbs"], "verb", "reads", "takes", "asks", "description")

    @property
    def decks(self) -> "DataFrame":
        """The copies of each card in each of the game's own decks."""
        decks = self._own.own_decks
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
                | ({"attributes": self._own.values[card.name]} if book.reads_sheets else {})
                for card in book.cards
            ],
            "attributes": attribute_rows(book.attributes),
            "verbs": [_verb_row(verb) for verb in game.verbs or ()]
            + [_verb_row(count, "per ") for count in (game.verbs.per if game.verbs else ())],
            "offers_choices": book.offers_choices,
            "decks": {name: dict(deck) for name, deck in self._own.own_decks.items()},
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
    _facts: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)

    def __fspath__(self) -> str:
        return str(self.file)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"file": str(self.file), **self._facts}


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
        """The copies of each card in the mixed deck, and a column for each attribute."""
        values = self.scenario.attributes
        rows = [
            (card, copies, *values.get(card, {}).values()) for card, copies in self.scenario.cards.items()
        ]
        return data_frame(rows, "card", "copies", *self.scenario.book.attributes)

    def rule_rows(self) -> list[dict[str, Any]]:
        """The rows of `rules`, as dicts."""
        values = self.scenario.rules
        return [
            {**row, "value": values[row["option"]]} for row in _option_rows(self.scenario.book.game.options)
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.scenario.to_dict() | {
            "attributes": self.scenario.attributes,
            "sheet_notes": list(self.scenario.mix.notes) if self.scenario.mix else [],
            "deck_lists": [{"file": file, **reading.to_dict()} for file, reading in self._readings.items()],
            "assumed_encodings": {
                s.origin: s.assumed_encoding for s in self.scenario.written.values() if s.assumed_encoding
            },
            "deck_file": self.deck_file and str(self.deck_file),
        }


_SUMMARY = ("game", "title", "min_players", "max_players", "description", "topic")


def _is_secret(declared: Declared | None) -> bool:
    return declared is not None and declared.seen_by != "all"


def attribute_rows(attributes: Mapping[str, AttributeInfo]) -> list[dict[str, Any]]:
    return [
        {
            "attribute": name,
            "type": info.type,
            "default": info.blank,
            "allowed": info.allowed,
            "description": info.description,
        }
        for name, info in attributes.items()
    ]


def _verb_row(verb: Verb, prefix: str = "") -> dict[str, Any]:
    usual = f", or {verb.default} if left out" * (verb.default is not None)
    blanks = {
        "n": f"N from {verb.min:,} to {verb.max:,}{usual}",
        "card": "a card's name",
        "word": f"one of {', '.join(verb.words)}",
    }
    return {
        "verb": verb.name,
        "reads": prefix + verb.usage,
        "takes": "; ".join(blanks[blank] for blank in verb.blanks),
        "asks": verb.asks,
        "description": verb.description,
    }


def _option_rows(model: type[Group]) -> list[dict[str, Any]]:
    return [
        {
            "option": key,
            "default": None if info.names_card else info.default,
            "allowed": info.allowed,
            "assumed": info.assumed,
            "description": info.description,
        }
        for key, info in describe_options(model).items()
    ]


def _tables(title: str, *frames: "DataFrame") -> str:
    shown = [frame.to_html(index=False, escape=True) for frame in frames if not frame.empty]
    return "\n".join([f"<h4>{escape(title)}</h4>", *shown])
