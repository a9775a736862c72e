"""What the engine needs to know of the search player."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from simkit.compiler.codegen import Function
from simkit.contract.layout import STREAM
from simkit.contract.limits import MAX_LEGAL_MOVES
from simkit.contract.options import Group, option
from simkit.contract.rulebook import Rulebook
from simkit.contract.settings import copy_settings
from simkit.players.agent import Agent, Arrays, Seating
from simkit.players.learned.agent import LEARNED
from simkit.players.random import usual_agent
from simkit.players.resampling.cards import CardPools
from simkit.players.resampling.worlds import why_no_resample
from simkit.players.search.rollouts import make_search


class SearchBudget(Group):
    worlds: int = option(64, "Guesses at the hidden cards in which each move is tried", min=1, max=100_000)
    goal: Literal["game", "win", "score", "not_last"] = option(
        "game", "What it plays for; `game` is the game's own goal"
    )
    guide: Literal["basic", "learned"] = option(
        "basic", "The player whose move it starts from, and who plays each guess out"
    )


class Search(Agent):
    description = "Guesses at what it cannot see, and plays each move out to the end many times."
    parameters = SearchBudget
    version = 1
    slowdown = 1000

    def given(self, parameters: Mapping[str, str]) -> Agent:
        return GUIDED_SEARCH if parameters.get("guide") == "learned" else self

    def policy(self, book: Rulebook) -> Agent:
        return usual_agent(book)

    def why_not(self, book: Rulebook) -> str | None:
        return why_no_resample(book)

    def chooser(self, book: Rulebook) -> Function:
        return make_search(book, self.policy(book)).choose

    def arrays(self, table: Seating) -> Arrays:
        book, each_move = table.book, (MAX_LEGAL_MOVES,)
        fields = [
            *[("world", book.state.dtype), ("trial", book.state.dtype), ("options", book.legal.dtype)],
            *[
                ("rollout", table.player_records.dtype),
                ("guessing", STREAM),
                ("move", "i8"),
                ("luck", "i8"),
                ("swing", "f8"),
            ],
            *[("gain", "f8", each_move), ("squares", "f8", each_move), ("dropped", "i1", each_move)],
        ]
        work = np.zeros(1, np.dtype(fields, align=True))
        copy_settings(self.policy(book).parameters(), work["rollout"])
        is_seated = any(player.agent is self for player in table.lineup)
        plan = (table.card_pools if is_seated else CardPools.all_in_one(book)).plan.copy()
        return work, plan, *self.policy(book).arrays(table)

    def retrace(self, book: Rulebook) -> Function:
        return make_search(book, self.policy(book)).retrace


class GuidedSearch(Search):
    description = "Guesses at what it cannot see, and has a learned player play each move out many times."
    slowdown = 30_000
    learns = True

    def policy(self, book: Rulebook) -> Agent:
        return LEARNED


SEARCH, GUIDED_SEARCH = Search(), GuidedSearch()
