"""A table: one game with its house rules, deck and players, as the records that kernels read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simkit.engine.game import Strategy
from simkit.engine.limits import MAX_COPIES
from simkit.engine.options import Group, Options, option_values
from simkit.engine.plain import Records, view
from simkit.engine.rulebook import Rulebook, field_name
from simkit.errors import DealError


@dataclass(frozen=True)
class Contender:
    """A strategy with values for its parameters. `label` is how users wrote it, and how it is stored."""

    label: str
    name: str
    strategy: Strategy
    parameters: Group
    digest: str = ""  # of the source, for a strategy from a file


class Table:
    """Raises DealError if the game cannot be played with these settings."""

    def __init__(
        self,
        book: Rulebook,
        options: Options,
        cards: Mapping[str, int],
        contenders: Sequence[Contender],
        seconds_per_turn: float,
        rotate: bool = False,
    ) -> None:
        self.book, self.contenders, self.rotate = book, tuple(contenders), rotate
        self.players = len(contenders)
        # A game's own strategies share one kernel, so that changing players seldom compiles anything.
        self.strategies = list(dict.fromkeys([*book.strategies.values(), *(c.strategy for c in contenders)]))
        self.rules = self._rules_record(options, cards, seconds_per_turn)
        self.lineup = self._player_records()

    def _rules_record(self, options: Options, cards: Mapping[str, int], seconds_per_turn: float) -> Records:
        book, game = self.book, self.book.game
        copies = [cards.get(name, 0) for name in book.card_names]
        if not game.min_players <= self.players <= game.max_players:
            raise DealError(f"{book.title} is for {game.min_players} to {game.max_players} players")
        for name, count in zip(book.card_names, copies, strict=True):
            if not 0 <= count <= MAX_COPIES:
                raise DealError(f"the deck has {count:,} copies of `{name}`; the limit is {MAX_COPIES}")
        if sum(copies) > game.max_cards:
            raise DealError(f"the deck has {sum(copies):,} cards; the limit is {game.max_cards:,}")

        record = np.zeros(1, book.rules.dtype)
        _copy_settings(options, record)
        record["players"], record["seconds_per_turn"] = self.players, seconds_per_turn
        record["copies"][0, : len(copies)] = copies
        record["deck"]["size"] = sum(copies)
        record["deck"]["cards"][0, : sum(copies)] = np.repeat(np.arange(len(copies)), copies) if copies else 0
        if game.prepare:
            game.prepare(view(record), options)
        return record

    def _player_records(self) -> Records:
        models = [s.parameters for s in self.strategies] + [type(c.parameters) for c in self.contenders]
        records = np.zeros(self.players, self.book.player_layout(models).dtype)
        for seat, contender in enumerate(self.contenders):
            _copy_settings(contender.parameters, records[seat : seat + 1])
            records["strategy"][seat] = self.strategies.index(contender.strategy)
        return records

    def why_not_lanes(self) -> str | None:
        lanes = self.book.game.lanes
        if lanes is None:
            return f"{self.book.title} has no lane kernel"
        return lanes.refuses(view(self.rules), [contender.label for contender in self.contenders])


def _copy_settings(settings: Group, record: Records) -> None:
    value: Any
    for key, value in option_values(settings).items():
        if isinstance(value, str):
            record[field_name(key, value)] = True
        elif value is not None:
            record[field_name(key)] = value
