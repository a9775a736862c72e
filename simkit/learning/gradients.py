"""Learning from a tape, last step first: each row's gradient is added to a table of whole numbers."""

from typing import Any

from simkit.compiler.primitives.integers import lowest_bit
from simkit.compiler.primitives.neurons import (
    Layer,
    dot,
    plus,
    positives,
    relu,
    row_of,
    set_row,
    truncated,
    where_positive,
    without_lowest_bit,
    zeros_like,
)
from simkit.compiler.rule import large_rule, rule
from simkit.learning.encoding import FIRST_BIAS, SECOND, SECOND_BIAS, VALUES
from simkit.learning.tape import (
    CRITIC_LAYER,
    GAINS_LAYER,
    LAYERS_A_STEP,
    MOVE_LAYERS,
    SPARE_LAYERS,
    VALUE_LAYER,
    VIEW_LAYER,
    times_matrix,
)
from simkit.players.goals import SCORE
from simkit.players.learned.network import sum_rows
from simkit.players.learned.senses import CONTEXT, CONTEXT_BIAS, GAINS, GAINS_BIAS, VIEW_BIAS

_MOST_PUSH = 8.0  # of one decision, which also keeps the sums from overflowing


@large_rule
def learn_from(
    tape: Any, shard: Any, players: int, lesson: Any, critic: int, tables: Any, layers: Any, gradients: Any
) -> None:
    """`tape.values` carries back each seat's return: Retrace's, which allows for the exploring moves."""
    table, magnet = tables
    for number in range(tape.steps_used - 1, -1, -1):
        step, own = tape.steps[number], number * LAYERS_A_STEP
        is_known = step.ends_game or number + 1 < tape.steps_used
        for seat in range(players):
            outcome = step.payoff[seat] if step.ends_game else tape.values[seat]
            tape.errors[seat] = outcome - step.value[seat] if is_known else 0.0
            followed = step.expected[seat] + lesson.trace_decay * step.on_policy * tape.errors[seat]
            tape.values[seat] = lesson.discount * followed
        # A margin's value is its average over the next stretch of play.
        for entry in range(players, 2 * players):
            outcome = step.margin[entry] + lesson.margin_discount * (tape.values[entry] - step.margin[entry])
            tape.errors[entry] = outcome - step.value[entry] if is_known and not step.ends_game else 0.0
            tape.values[entry] = (
                step.expected[entry] + lesson.trace_decay * step.on_policy * tape.errors[entry]
            )
        surprise = tape.errors[step.seat]
        shard.decisions += 1
        shard.surprise += abs(surprise)
        if is_known and not step.is_final:
            _correct_critic(step, tape, players, lesson, critic, table, layers, own, gradients)
        _improve_actor(
            step,
            tape,
            lesson.correction * step.on_policy * surprise,
            lesson,
            table,
            magnet,
            layers,
            own,
            gradients,
        )


@rule
def _correct_critic(
    step: Any,
    tape: Any,
    players: int,
    lesson: Any,
    first: int,
    table: Any,
    layers: Any,
    own: int,
    gradients: Any,
) -> None:
    second = row_of(layers, own + VALUE_LAYER)
    slope = zeros_like(second)
    for offset in range(players):
        seat = step.seat + offset - players * (step.seat + offset >= players)
        for entry in (0, players):
            weight = (
                lesson.margin_weight if entry else 1 / lesson.score_scale if lesson.goal == SCORE else 1.0
            )
            push = _limited(tape.errors[entry + seat] * weight) * lesson.whole
            _add(gradients, first + VALUES + entry + offset, truncated(second * push))
            slope = slope + row_of(table, first + VALUES + entry + offset) * push
    slope = where_positive(second, slope)
    _add(gradients, first + SECOND_BIAS, truncated(slope))
    whole = truncated(_back_through(slope, table, first + SECOND, layers, own + CRITIC_LAYER, gradients))
    _add(gradients, first + FIRST_BIAS, whole)
    _add_to_rows(gradients, first, tape.rows, step.first_critic_row, step.end_critic_row, whole)


@rule
def _improve_actor(
    step: Any,
    tape: Any,
    surprise: float,
    lesson: Any,
    table: Any,
    magnet: Any,
    layers: Any,
    own: int,
    gradients: Any,
) -> None:
    """The policy gradient over all the appraised moves."""
    appraised = 0
    for index in range(step.first_move, step.end_move):
        appraised += _is_appraised(step, tape, index)
    if appraised < 2:
        return
    average = _regularise(step, tape, lesson, magnet, layers)
    gains = row_of(layers, own + GAINS_LAYER)
    context_slope = gains_slope = zeros_like(gains)
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        if _is_appraised(step, tape, index):
            advantage = option.weight * (option.value - average)
            advantage += surprise * ((index == step.chosen) - option.weight)
            push, layer = (
                _limited(step.reach * advantage / lesson.advantage_scale) * lesson.whole,
                row_of(layers, MOVE_LAYERS + index),
            )
            slope = where_positive(layer, gains * push)
            _add_to_rows(gradients, 0, tape.rows, option.first_row, option.end_row, truncated(slope))
            context_slope, gains_slope = context_slope + slope, gains_slope + layer * push
    _add(gradients, CONTEXT_BIAS, truncated(context_slope))
    _add(gradients, GAINS_BIAS, truncated(gains_slope))
    slope = _back_through(context_slope, table, CONTEXT, layers, own + VIEW_LAYER, gradients)
    whole = truncated(slope + _back_through(gains_slope, table, GAINS, layers, own + VIEW_LAYER, gradients))
    _add(gradients, VIEW_BIAS, whole)
    _add_to_rows(gradients, 0, tape.rows, step.first_row, step.end_row, whole)


@rule
def _is_appraised(step: Any, tape: Any, index: int) -> bool:
    return tape.moves[index].weight > 0 or index == step.chosen


@rule
def _regularise(step: Any, tape: Any, lesson: Any, magnet: Any, layers: Any) -> float:
    """Changes the moves' values, and returns their average.

    Entropy keeps moves in play. The pull towards the magnet, a slow average of the actor, stops players that
    must mix their moves from chasing each other in circles.
    """
    seen = sum_rows(row_of(magnet, VIEW_BIAS), magnet, 0, tape.rows, step.first_row, step.end_row)
    set_row(layers, SPARE_LAYERS, relu(seen))
    context = times_matrix(row_of(magnet, CONTEXT_BIAS), magnet, CONTEXT, layers, SPARE_LAYERS + 0)
    gains, average = times_matrix(row_of(magnet, GAINS_BIAS), magnet, GAINS, layers, SPARE_LAYERS + 0), 0.0
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        if option.weight:
            layer = relu(sum_rows(context, magnet, 0, tape.rows, option.first_row, option.end_row))
            strayed = option.score - option.bonus - dot(layer, gains)
            option.value -= lesson.entropy * option.score + lesson.pull * strayed
            average += option.weight * option.value
    return average


@rule
def _back_through(slope: Layer, table: Any, first: int, layers: Any, layer: int, gradients: Any) -> Layer:
    """The slope at the input of `times_matrix`, from that at its output. It adds the matrix's gradient."""
    set_row(layers, SPARE_LAYERS, zeros_like(slope))
    active = positives(row_of(layers, layer))
    while active:
        neuron = lowest_bit(active)
        layers[SPARE_LAYERS, neuron] = dot(slope, row_of(table, first + neuron))
        _add(gradients, first + neuron, truncated(slope * layers[layer, neuron]))
        active = without_lowest_bit(active)
    return row_of(layers, SPARE_LAYERS)


@rule
def _limited(push: float) -> float:
    return min(max(push, -_MOST_PUSH), _MOST_PUSH)


@rule
def _add(gradients: Any, row: int, whole: Layer) -> None:
    set_row(gradients, row, plus(row_of(gradients, row), whole))


@rule
def _add_to_rows(gradients: Any, first_row: int, rows: Any, start: int, end: int, whole: Layer) -> None:
    for index in range(start, end):
        _add(gradients, first_row + rows[index], whole)
