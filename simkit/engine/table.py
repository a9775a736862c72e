"""A table: one game with its house rules, deck and players, as the records that kernels read."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from simkit.compiler.codegen import Function
from simkit.compiler.plain_numba import PLAIN_NUMBA
from simkit.contract.limits import MAX_COPIES
from simkit.contract.options import Options
from simkit.contract.rulebook import Rulebook
from simkit.contract.settings import copy_settings
from simkit.contract.views import Records, view
from simkit.engine.card_pools import infer_card_pools
from simkit.engine.fast_loop import NO_FAST_LOOP
from simkit.engine.gaining import infer_gaining_kinds
from simkit.errors import DealError
from simkit.kit.zones import NO_CARD
from simkit.players.agent import Agent, Arrays, PlayerSpec
from simkit.players.deciding import decider_arrays, make_decider
from simkit.players.random import RANDOM
from simkit.players.registry import agents_of
from simkit.players.resampling.cards import CardPools
from simkit.players.scripted import takes_legal_moves
from simkit.players.search.agent import SEARCH
from simkit.source_tree import is_trusted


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
        roles: Sequence[str] = (),
        attributes: Records | None = None,  # what rules read as `rules.cards`
    ) -> None:
        self._attributes = attributes
        self.book, self.lineup, self.rotate = book, tuple(lineup), rotate
        self.players, self.replays, self.roles = len(lineup), replays, tuple(roles)
        # Scripted players share one kernel, so that changing players seldom compiles anything.
        # Any other agent is added only where it is seated, in a kernel that can also avoid moves.
        self.deliberate = any(player.agent.script is None or player.is_restricted for player in lineup)
        known = dict.fromkeys([*agents_of(book).values(), *(player.agent for player in lineup)])
        seated = {player.agent for player in lineup}
        if self.deliberate and all(agent.script for agent in seated) and not SEARCH.why_not(book):
            seated.add(SEARCH)  # an audit both searches and avoids, and then needs one kernel for the two
        self.agents = tuple(agent for agent in known if agent.script or agent in seated)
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
        copy_settings(options, record)
        record["players"], record["seconds_per_turn"] = self.players, seconds_per_turn
        record["_roles"][0, : self.players] = [*map(book.role_names.index, self.roles)] or -1
        record["copies"][0, : len(copies)] = copies
        record["deck"]["size"] = sum(copies)
        record["deck"]["cards"][0, : sum(copies)] = np.repeat(np.arange(len(copies)), copies) if copies else 0
        if self._attributes is not None:
            record["cards"] = self._attributes
        if game.prepare:
            # Without the fields that cut a `PerSeat` to the players, since it may fill them for any number.
            game.prepare(view(record[[info.name for info in book.rules.fields]]), options)
        return record

    def _player_records(self) -> Records:
        book = self.book
        records = np.zeros(self.players, book.player_layout(agent.parameters for agent in self.agents).dtype)
        for index, spec in enumerate(self.lineup):
            copy_settings(spec.parameters, records[index : index + 1])
            player, avoid = records[index], spec.without if spec.avoid is None else spec.avoid
            player["_restricted"] = spec.is_restricted and spec.avoid is None
            player["strategy"], player["lineup_index"] = self.agents.index(spec.agent), index
            player["mistakes"], player["avoiding"] = spec.mistakes, avoid is not None
            player["lists_moves"] = takes_legal_moves(spec.agent) or spec.mistakes or spec.is_restricted
            player["avoids"][book.moves_meant_by(avoid) if avoid is not None else []] = True
            player["avoided_card"] = book.card_names.index(avoid) if avoid in book.card_names else NO_CARD
        return records

    @property
    def decide(self) -> Function:
        # Only a script needs to pretend. One kernel serves all the tables of scripts and search.
        pretends = not any(agent.learns for agent in self.agents) or any(
            player.agent.script and player.is_restricted for player in self.lineup
        )
        return make_decider(self.book, self.agents, self.deliberate, self.deliberate and pretends)

    def new_arrays(self) -> tuple[Arrays, ...]:
        return decider_arrays(self, self.agents)

    @cached_property
    def card_pools(self) -> CardPools:
        """It takes a second to work out, so only a table that resamples asks."""
        return infer_card_pools(self)

    @cached_property
    def gaining_kinds(self) -> tuple[int, ...]:
        """The kinds of move that buy or draft the card that they name."""
        return infer_gaining_kinds(self)

    @cached_property
    def is_trusted(self) -> bool:
        """Whether no code of a designer's plays."""
        rules = (*self.book.rule_functions().values(), *(player.agent.script for player in self.lineup))
        return all(map(is_trusted, filter(None, rules)))

    @property
    def fast_agents(self) -> tuple[Agent, ...]:
        """Those that this table's kernel has a fast loop for."""
        usual = agents_of(self.book)[self.book.own_strategy]
        return () if self.deliberate or PLAIN_NUMBA else tuple(dict.fromkeys((usual, RANDOM)))

    @property
    def fast_loop(self) -> int:
        """Which of them plays every seat, or NO_FAST_LOOP."""
        agent = self.lineup[0].agent
        alike = all(player.agent is agent and not player.mistakes for player in self.lineup)
        return self.fast_agents.index(agent) if alike and agent in self.fast_agents else NO_FAST_LOOP

    def why_not_lanes(self) -> str | None:
        lanes = self.book.game.lanes
        if self.replays > 1:
            return "they give every game a deal of its own"
        if lanes is None:
            return f"{self.book.title} has no lane kernel"
        return lanes.refuses(view(self.rules), [player.label for player in self.lineup])
