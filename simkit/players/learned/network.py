"""A learned player's decision, in whole numbers, so that it is the same on every processor.

The view's rows are summed into a first layer. That gives a context and a gain for each neuron of a second.
A move's rows are added to the context, and what is then positive, weighted by the gains, is its score.
Moves are drawn by the softmax of their scores.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.memory import copy_record, record_at
from simkit.compiler.primitives.neurons import Layer, dense, dot, plus, relu, row_of
from simkit.compiler.rule import large_rule, rule
from simkit.contract.layout import STREAM
from simkit.contract.limits import MAX_LEGAL_MOVES
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.contract.views import Records
from simkit.kit.randomness import random_below
from simkit.players.learned.senses import (
    CONTEXT,
    CONTEXT_BIAS,
    GAINS,
    GAINS_BIAS,
    MOST_ROWS_A_MOVE,
    VIEW_BIAS,
    list_view,
    make_senses,
)
from simkit.players.learned.slots import view_length

NEURON_BITS = 9  # the binary places of a neuron; a score has twice as many
ADVICE_BONUS = 2  # added to the score of the move that `basic` would make
_STEP_BITS = 6  # of the scores that the softmax tells apart
_ODDS = np.array(
    [round(2**18 * math.exp(-step / 2**_STEP_BITS)) for step in range(14 << _STEP_BITS)], np.int32
)
_PATIENCE = 1000  # decisions in one turn, after which it is taken to be going round in circles

# What a player's `arrays` hold.
MIND, RECKONING, SENSES, TABLE, PLAN = range(5)


def new_reckoning(book: Rulebook) -> Records:
    """After a decision, `odds` has each move's weight. `stream` is the player's, as it was before."""
    rows = max(view_length(book, book.sizes.seats), MOST_ROWS_A_MOVE) + 1
    fields = [("stream", STREAM), ("odds", "i8", (MAX_LEGAL_MOVES,)), ("rows", "i4", (rows,))]
    return np.zeros(1, np.dtype(fields, align=True))


@rule
def sum_rows(total: Layer, table: Any, first_row: int, rows: Any, start: int, end: int) -> Layer:
    for index in range(start, end):
        total = plus(total, row_of(table, first_row + rows[index]))
    return total


@lru_cache(maxsize=64)
def make_learned(book: Rulebook) -> Function:
    *_, perceive, list_move = make_senses(book)

    @large_rule
    def choose(state: State, rules: Rules, player: Any, moves: Moves, arrays: Any, job: Any) -> int:
        if moves.size == 1:
            return moves.move[0]
        mind, work = record_at(arrays[MIND], 0), record_at(arrays[RECKONING], 0)
        senses, table = record_at(arrays[SENSES], player.lineup_index), arrays[TABLE]
        copy_record(player.random, work.stream)
        if _is_stalling(state, player):
            return moves.move[random_below(player.random, moves.size)]

        advice, first = (
            perceive(state, rules, moves, player.random, senses, mind, arrays[PLAN]),
            senses.first_row,
        )
        end = list_view(mind.sight, senses, work.rows, 0)
        layer = relu(sum_rows(row_of(table, first + VIEW_BIAS), table, first, work.rows, 0, end))
        context = plus(row_of(table, first + CONTEXT_BIAS), dense(table, first + CONTEXT, layer))
        gains = plus(row_of(table, first + GAINS_BIAS), dense(table, first + GAINS, layer))
        for index in range(moves.size):
            move = moves.move[index]
            end = list_move(rules, move, advice, senses, mind, work.rows, 0)
            score = dot(relu(sum_rows(context, table, first, work.rows, 0, end)), gains)
            work.odds[index] = score + (move == advice) * (ADVICE_BONUS << 2 * NEURON_BITS)
        return moves.move[_draw(work.odds, moves.size, player)]

    return choose


@rule
def _is_stalling(state: State, player: Any) -> bool:
    """It then moves at random half of the time."""
    player._decisions = player._decisions + 1 if player._turn == state.turns else 0
    player._turn = state.turns
    return player._decisions > _PATIENCE and random_below(player.random, 2) == 0


@rule
def _draw(odds: Any, moves: int, player: Any) -> int:
    """`odds` hold scores to begin with."""
    best, total = odds[0], 0
    for index in range(moves):
        best = max(best, odds[index])
    for index in range(moves):
        odds[index] = _ODDS[min(best - odds[index] >> 2 * NEURON_BITS - _STEP_BITS, len(_ODDS) - 1)]
        total += odds[index]
    ticket, drawn = random_below(player.random, total), 0
    for index in range(moves):
        ticket -= odds[index]
        drawn += ticket >= 0
    return drawn
