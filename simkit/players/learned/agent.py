"""What the engine needs to know of the learned player."""

from functools import lru_cache
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.memory import copy_record, record_at
from simkit.compiler.primitives.neurons import new_table
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Rules, State
from simkit.contract.views import view
from simkit.players.agent import Agent, Arrays, Seating
from simkit.players.learned.network import RECKONING, make_learned, new_reckoning
from simkit.players.learned.senses import KINDS, new_mind, senses_dtype
from simkit.players.learned.weights import Weights
from simkit.players.resampling.cards import CardPools


class Learned(Agent):
    description = "Learned this game by playing against itself."
    version = 1
    slowdown = 30
    learns = True

    def chooser(self, book: Rulebook) -> Function:
        return make_learned(book)

    def arrays(self, table: Seating) -> Arrays:
        book, trained = table.book, tuple(player.weights for player in table.lineup)
        plan = table.card_pools if any(trained) else CardPools.all_in_one(book)
        return new_mind(book), new_reckoning(book), *_side_by_side(book, trained), plan.plan.copy()

    def retrace(self, book: Rulebook) -> Function:
        def retrace(state: State, rules: Rules, player: Any, arrays: Any) -> None:
            moves = view(np.zeros(1, book.legal.dtype))
            book.game.legal_moves(state, rules, moves)
            copy_record(record_at(arrays[RECKONING], 0).stream, player.random)
            make_learned(book)(state, rules, player, moves, arrays, None)

        return retrace


@lru_cache(maxsize=8)
def _side_by_side(book: Rulebook, trained: tuple[Weights | None, ...]) -> Arrays:
    """The senses of each player in the lineup, and all their tables as one."""
    senses, first_rows = np.zeros(len(trained), senses_dtype(book)), {}
    rows = KINDS + 2 * len(book.moves)  # of zeros, for a seat that has no weights
    for weights in dict.fromkeys(filter(None, trained)):
        first_rows[weights], rows = rows, rows + len(weights.table)
    table = new_table(rows, np.int16)
    for index, each in enumerate(trained):
        if each:
            senses[index] = each.senses_record(book)[0]
            senses["first_row"][index] = first = first_rows[each]
            table[first : first + len(each.table)] = each.table
    return senses, table


LEARNED = Learned()
