"""A table: one game with its house rules, deck and players, as the records that kernels read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simkit.contract.game import Strategy
from simkit.contract.limits import MAX_COPIES, MAX_LEGAL_MOVES
from simkit.contract.options import Group, Options, option_values
from simkit.contract.rulebook import Rulebook, field_name
from simkit.contract.views import Records, view
from simkit.engine.columns import Function, takes_legal_moves
from simkit.engine.fast_loop import NO_SPRINT
from simkit.errors import DealError
from simkit.kit.zones import NO_CARD
from simkit.players.deciding import make_decider
from simkit.players.random import RANDOM, SEARCH
from simkit.players.resampling import why_no_redeal
from simkit.players.search.rollouts import rollout_strategy


@dataclass(frozen=True)
class PlayerSpec:
    """A strategy with values for its parameters. `label` is how users wrote it, and how it is stored."""

    label: str
    name: str
    strategy: Strategy
    parameters: Group
    mistakes: float = 0.0
    avoid: str | None = None  # a kind of move, or a card
    file: Path | None = None
    digest: str = ""  # of that file


class Table:
    """Raises DealError if the game cannot be played with these settings."""

    def __init__(
        self,
        book: Rulebook,
        options: Options,
        cards: Mapping[str, int],
        lineup: Sequence[PlayerSpec],
        seconds_per_turn: float,
        rotate: bool = False,
        replays: int = 1,
    ) -> None:
        self.book, self.lineup, self.rotate = book, tuple(lineup), rotate
        self.players, self.replays = len(lineup), replays
        # A game's own strategies share one kernel, so that changing players seldom compiles anything.
        # A second has those that deliberate as well. Search comes last, after all that are plain functions.
        self.deliberate = any(c.strategy is SEARCH or c.avoid is not None for c in lineup)
        known = dict.fromkeys([*book.strategies.values(), *(c.strategy for c in lineup)])
        self.strategies = tuple(strategy for strategy in known if strategy is not SEARCH)
        if self.deliberate and not why_no_redeal(book):
            self.strategies += (SEARCH,)
        self.rules = self._rules_record(options, cards, seconds_per_turn)
        self.player_records = self._player_records()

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
        book = self.book
        records = np.zeros(self.players, book.player_layout(s.parameters for s in self.strategies).dtype)
        for seat, contender in enumerate(self.lineup):
            _copy_settings(contender.parameters, records[seat : seat + 1])
            player, avoid = records[seat], contender.avoid
            player["strategy"] = self.strategies.index(contender.strategy)
            player["mistakes"], player["avoiding"] = contender.mistakes, avoid is not None
            player["lists_moves"] = (
                takes_legal_moves(contender.strategy) or contender.mistakes or avoid is not None
            )
            player["avoids"][book.moves_meant_by(avoid) if avoid is not None else []] = True
            player["avoided_card"] = book.card_names.index(avoid) if avoid in book.card_names else NO_CARD
        return records

    @property
    def decide(self) -> Function:
        return make_decider(self.book, self.strategies, self.deliberate)

    @property
    def sprinters(self) -> tuple[Strategy, ...]:
        """The strategies that this table's kernel has a sprint for."""
        usual = self.book.strategies[self.book.default_strategy]
        return () if self.deliberate else tuple(dict.fromkeys(s for s in (usual, RANDOM) if s is not SEARCH))

    @property
    def sprint(self) -> int:
        """Which of them plays every seat, or NO_SPRINT."""
        strategy = self.lineup[0].strategy
        alike = all(c.strategy == strategy and not c.mistakes for c in self.lineup)
        return self.sprinters.index(strategy) if alike and strategy in self.sprinters else NO_SPRINT

    def new_workspace(self) -> Records:
        """Scratch space for players who deliberate; each thread needs its own."""
        if not self.deliberate:
            return np.zeros(1, [("unused", "i8")])
        state, moves, each_move = self.book.state.dtype, self.book.legal.dtype, (MAX_LEGAL_MOVES,)
        fields = [
            *[("world", state), ("trial", state), ("allowed", moves), ("options", moves)],
            *[
                ("rollout", self.player_records.dtype),
                ("gain", "f8", each_move),
                ("squares", "f8", each_move),
            ],
            ("dropped", "i1", each_move),
        ]
        workspace = np.zeros(1, np.dtype(fields, align=True))
        _copy_settings(rollout_strategy(self.book).parameters(), workspace["rollout"])
        return workspace

    def why_not_lanes(self) -> str | None:
        lanes = self.book.game.lanes
        if self.replays > 1:
            return "they give every game a deal of its own"
        if lanes is None:
            return f"{self.book.title} has no lane kernel"
        return lanes.refuses(view(self.rules), [contender.label for contender in self.lineup])


def _copy_settings(settings: Group, record: Records) -> None:
    value: Any
    for key, value in option_values(settings).items():
        if isinstance(value, str):
            record[field_name(key, value)] = True
        elif value is not None:
            record[field_name(key)] = value
