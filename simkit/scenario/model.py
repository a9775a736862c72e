"""A scenario: every setting of a run, validated and frozen."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from simkit.contract.options import Options, option_values
from simkit.contract.rulebook import Rulebook
from simkit.engine.table import Table
from simkit.players.agent import PlayerSpec
from simkit.scenario.card_mix import Mix
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.decks import deck_list_readings
from simkit.scenario.pace import BY_TURN, Pace
from simkit.scenario.reading.written import Written, under
from simkit.scenario.target import Target
from simkit.scenario.values import values_digest
from simkit.scenario.variations import Variations


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    book: Rulebook = field(repr=False)
    options: Options
    decks: tuple[str, ...]
    cards: Mapping[str, int]  # every kind of card in the game's order, those with no copies included
    lineup: tuple[PlayerSpec, ...] = field(repr=False)  # one for each seat
    roles: tuple[str, ...] = ()  # one for each seat, or none where they are dealt
    games: int = 100_000
    seed: int = 0
    rotate: bool = False
    pace: Pace = BY_TURN
    detail: int = 50_000
    targets: tuple[Target, ...] = ()
    tallies_only: bool = False  # store counts in place of rows, beyond the detail sample
    replays: int = 1  # games in a row that share an opening deal; only `skill` sets it
    trained_from: "Scenario | None" = field(
        default=None, repr=False
    )  # its learned players adapt from that one's
    variations: Variations | None = field(default=None, repr=False)  # or else they have learned all these
    written: Written = field(default_factory=dict, repr=False)  # before defaults were filled in
    mix: Mix | None = field(default=None, repr=False)  # in a game that reads sheets

    @property
    def game(self) -> str:
        return self.book.name

    @property
    def players(self) -> int:
        return len(self.lineup)

    @property
    def seconds_per_turn(self) -> float:
        return self.pace.seconds_per_turn

    @property
    def strategies(self) -> tuple[str, ...]:
        return tuple(player.label for player in self.lineup)

    @property
    def rules(self) -> dict[str, Any]:
        """Every house rule by its dotted key, defaults included."""
        return option_values(self.options)

    @property
    def attributes(self) -> dict[str, dict[str, Any]]:
        """By card and then attribute. Empty for a game that reads no sheet."""
        return deepcopy(dict(self.mix.values)) if self.mix else {}

    @property
    def deck_lists(self) -> Mapping[str, DeckList]:
        """How each file that it plays with was read."""
        return self.mix.sheets if self.mix else deck_list_readings(self.written, self.book)

    @property
    def own_decks(self) -> Mapping[str, Mapping[str, int]]:
        """The copies in those of its `decks` that are the game's own."""
        known = self.mix.own_decks if self.mix else self.book.game.decks
        return {deck: known[deck] for deck in self.decks if deck in known}

    @property
    def has_default_targets(self) -> bool:
        return not self.targets or set(under("targets", self.written)) == {"players"}

    @cached_property
    def table(self) -> Table:
        return Table(
            self.book,
            self.options,
            self.cards,
            self.lineup,
            self.seconds_per_turn,
            self.rotate,
            self.replays,
            self.roles,
            self.mix.record if self.mix else None,
        )

    @cached_property
    def values_digest(self) -> str:
        return values_digest(self.table)

    def to_dict(self) -> dict[str, Any]:
        """The resolved settings as JSON can hold them."""
        return {
            "name": self.name,
            "game": self.game,
            "players": self.players,
            "games": self.games,
            "seed": self.seed,
            "strategies": list(self.strategies),
            **({"roles": list(self.roles)} if self.roles else {}),
            "rotate": self.rotate,
            "decks": list(self.decks),
            **self.pace.settings(),
            "detail": self.detail,
            "rules": self.rules,
            "cards": dict(self.cards),
            **({"attributes": self.attributes} if self.mix else {}),
        }
