"""What self-play writes down, so that the networks can learn from it once it is known what followed."""

from typing import Any

import numpy as np

from simkit.compiler.primitives.integers import lowest_bit
from simkit.compiler.primitives.neurons import Layer, positives, row_of, without_lowest_bit
from simkit.compiler.rule import rule
from simkit.contract.layout import STREAM
from simkit.contract.limits import MAX_LEGAL_MOVES
from simkit.contract.rulebook import Rulebook
from simkit.players.learned.senses import CONTEXT, CONTEXT_BIAS, GAINS, GAINS_BIAS, MOST_ROWS_A_MOVE
from simkit.players.learned.slots import view_length

MOST_STEPS = 128
MOST_MOVES = 2 * MAX_LEGAL_MOVES  # a stretch ends early once it has weighed half as many

# The rows of the table of layers that goes with a tape: some for each step, then one for each move.
VIEW_LAYER, GAINS_LAYER, CRITIC_LAYER, VALUE_LAYER = range(4)
CONTEXT_SLOPE, GAINS_SLOPE, VALUE_SLOPE, LAYERS_A_STEP = range(4, 8)
SPARE_LAYERS = MOST_STEPS * LAYERS_A_STEP
MOVE_LAYERS = SPARE_LAYERS + LAYERS_A_STEP

# How to learn from the next stretch. Sums over it are scaled by `whole`, to be kept as whole numbers.
LESSON = np.dtype(
    [
        *((name, "i8") for name in ("seed", "stretch", "goal", "sign", "alone")),
        *((name, "i8") for name in ("actor_settings", "critic_settings", "settings_a_seat")),  # rows
        *((name, "f8") for name in ("score_scale", "discount", "trace_decay", "correction", "exploration")),
        *(
            (name, "f8")
            for name in (
                "entropy",
                "pull",
                "margin_scale",
                "margin_weight",
                "margin_discount",
                "trembling",
                "advantage_scale",
                "appraised_above",
                "whole",
            )
        ),
    ],
    align=True,
)
# What a shard adds up: how much a random move matters, and how wrong the critic was.
SUMS = ("decisions", "probes", "stakes", "surprise")


def shard_dtype(book: Rulebook) -> np.dtype[Any]:
    counters = [(name, "i8") for name in ("game", "playing", "turn", "moves_this_turn", "situation")]
    sums = [(name, "f8") for name in SUMS]
    return np.dtype(
        [
            ("state", book.state.dtype),
            ("stream", STREAM),
            ("reach", "f8", (book.sizes.seats,)),
            *counters,
            *sums,
        ],
        align=True,
    )


def tape_dtype(book: Rulebook) -> np.dtype[Any]:
    by_seat = "f8", (2 * book.sizes.seats,)  # the values for the goal, and then those for the margin
    step = [
        *((name, "i8") for name in ("seat", "chosen", "first_move", "end_move", "is_final", "ends_game")),
        *((name, "i8") for name in ("first_row", "end_row", "first_critic_row", "end_critic_row")),
        ("on_policy", "f8"),  # how likely the player was to choose that move, over how likely it was here
        ("reach", "f8"),  # the same for all the other seats' moves so far
        ("surprise", "f8"),  # how much better things went for the mover than the critic expected
        ("average", "f8"),  # of the values of its moves
        *((name, *by_seat) for name in ("value", "expected", "payoff", "margin")),
    ]
    move = [
        *((name, "i8") for name in ("move", "first_row", "end_row")),
        *((name, "f8") for name in ("score", "bonus", "chance", "weight", "value")),
    ]
    rows = MOST_MOVES * MOST_ROWS_A_MOVE + 2 * (MOST_STEPS + 1) * view_length(book, book.sizes.seats)
    return np.dtype(
        [
            *((name, "i8") for name in ("steps_used", "moves_used", "rows_used")),
            *((name, *by_seat) for name in ("values", "errors")),
            ("legal", book.legal.dtype),
            ("steps", np.dtype(step, align=True), (MOST_STEPS,)),
            ("moves", np.dtype(move, align=True), (MOST_MOVES,)),
            ("rows", "i4", (rows,)),
        ],
        align=True,
    )


@rule
def times_matrix(total: Layer, table: Any, first: int, layers: Any, layer: int) -> Layer:
    """`total`, plus a row of `layers` times the matrix in `table` from `first` on."""
    active = positives(row_of(layers, layer))
    while active:
        neuron = lowest_bit(active)
        total = total + row_of(table, first + neuron) * layers[layer, neuron]
        active = without_lowest_bit(active)
    return total


@rule
def context_and_gains(table: Any, layers: Any, layer: int) -> tuple[Layer, Layer]:
    """An actor's, from its first layer: `times_matrix` twice, in one pass."""
    context, gains = row_of(table, CONTEXT_BIAS), row_of(table, GAINS_BIAS)
    active = positives(row_of(layers, layer))
    while active:
        neuron = lowest_bit(active)
        context = context + row_of(table, CONTEXT + neuron) * layers[layer, neuron]
        gains = gains + row_of(table, GAINS + neuron) * layers[layer, neuron]
        active = without_lowest_bit(active)
    return context, gains
