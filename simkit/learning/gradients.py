"""Learning from a tape, last step first: each row's gradient is added to a table of whole numbers."""

from typing import Any

from simkit.compiler.primitives.integers import lowest_bit
from simkit.compiler.primitives.neurons import (
    Layer,
    dot,
    plus,
    positives,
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
)
from simkit.players.goals import SCORE
from simkit.players.learned.senses import CONTEXT, CONTEXT_BIAS, GAINS, GAINS_BIAS, VIEW_BIAS

_MOST_PUSH = 8.0  # of one decision, which also keeps the sums from overflowing


@large_rule
def learn_from(tape: Any, shard: Any, players: int, lesson: Any, critic: int, table: Any, layers: Any, gradients: Any) -> None:
    """`tape.values` carries back each seat's return: Retrace's, which allows for the exploring moves."""
    for number in range(tape.steps_used - 1, -1, -1):
        step, own = tape.steps[number], number * LAYERS_A_STEP
        is_known = step.ends_game or number + 1 < tape.steps_used
        for seat in range(players):
            outcome = step.payoff[seat] if step.ends_game else tape.values[seat]
            tape.errors[seat] = outcome - step.value[seat] if is_known else 0.0
            followed = step.expected[seat] + lesson.trace_decay * step.on_policy * tape.errors[seat]
            tape.values[seat] = lesson.discount * followed
        shard.decisions += 1
        shard.surprise += abs(tape.errors[step.seat])
        if is_known and not step.is_final:
            _correct_critic(step, tape, players, lesson, critic, table, layers, own, gradients)
        _improve_actor(step, tape, lesson, table, layers, own, gradients)


@rule
def _correct_critic(step: Any, tape: Any, players: int, lesson: Any, first: int, table: Any, layers: Any, own: int, gradients: Any) -> None:
    second = row_of(layers, own + VALUE_LAYER)
    slope = zeros_like(second)
    for offset in range(players):
        error = tape.errors[step.seat + offset - players * (step.seat + offset >= players)]
        push = _limited(error / lesson.score_scale if lesson.goal == SCORE else error) * lesson.whole
        _add(gradients, first + VALUES + offset, truncated(second * push))
        slope = slope + row_of(table, first + VALUES + offset) * push
    slope = where_positive(second, slope)
    _add(gradients, first + SECOND_BIAS, truncated(slope))
    whole = truncated(_back_through(slope, table, first + SECOND, layers, own + CRITIC_LAYER, gradients))
    _add(gradients, first + FIRST_BIAS, whole)
    _add_to_rows(gradients, first, tape.rows, step.first_critic_row, step.end_critic_row, whole)


@rule
def _improve_actor(step: Any, tape: Any, lesson: Any, table: Any, layers: Any, own: int, gradients: Any) -> None:
    """The policy gradient over all the appraised moves, with a bonus for entropy."""
    average, appraised = 0.0, 0
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        appraised += option.weight > 0 or index == step.chosen
        if option.weight:
            average += option.weight * (option.value - lesson.entropy * option.score)
    if appraised < 2:
        return
    surprise = lesson.correction * step.on_policy * tape.errors[step.seat]
    gains = row_of(layers, own + GAINS_LAYER)
    context_slope = gains_slope = zeros_like(gains)
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        if option.weight or index == step.chosen:
            advantage = option.weight * (option.value - lesson.entropy * option.score - average)
            advantage += surprise * ((index == step.chosen) - option.weight)
            push, layer = _limited(advantage / lesson.advantage_scale) * lesson.whole, row_of(layers, MOVE_LAYERS + index)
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
