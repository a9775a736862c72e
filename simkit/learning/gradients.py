"""Learning from a tape: each row's gradient is added to a table of whole numbers."""

from typing import Any

from simkit.compiler.primitives.integers import lowest_bit
from simkit.compiler.primitives.neurons import (
    NEURONS,
    Layer,
    dot,
    plus,
    positives,
    relu,
    row_of,
    set_row,
    sum_of,
    truncated,
    where_positive,
    without_lowest_bit,
    zeros_like,
)
from simkit.compiler.rule import large_rule, rule
from simkit.learning.encoding import FIRST_BIAS, SECOND, SECOND_BIAS, VALUES
from simkit.learning.tape import (
    CONTEXT_SLOPE,
    CRITIC_LAYER,
    GAINS_LAYER,
    GAINS_SLOPE,
    LAYERS_A_STEP,
    MOVE_LAYERS,
    SPARE_LAYERS,
    VALUE_LAYER,
    VALUE_SLOPE,
    VIEW_LAYER,
    context_and_gains,
)
from simkit.players.goals import SCORE
from simkit.players.learned.network import sum_rows
from simkit.players.learned.senses import CONTEXT, CONTEXT_BIAS, GAINS, GAINS_BIAS, VIEW_BIAS

_MOST_PUSH = 8.0  # of one decision, which also keeps the sums from overflowing


@large_rule
def learn_from(
    tape: Any, shard: Any, players: int, lesson: Any, critic: int, tables: Any, layers: Any, gradients: Any
) -> None:
    """One network at a time, so that its matrices stay in the nearest cache."""
    (table, magnet), steps = tables, tape.steps_used
    for number in range(steps - 1, -1, -1):
        step, own = tape.steps[number], number * LAYERS_A_STEP
        is_known = step.ends_game or number + 1 < steps
        _carry_back(step, tape, players, lesson, is_known)
        shard.decisions += 1
        shard.surprise += abs(step.surprise)
        for layer in (VALUE_SLOPE, CONTEXT_SLOPE, GAINS_SLOPE):
            set_row(layers, own + layer, zeros_like(row_of(layers, own)))
        if is_known and not step.is_final:
            _correct_critic(step, tape, players, lesson, critic, table, layers, own, gradients)
    for number in range(steps):
        if _has_a_choice(tape.steps[number], tape):
            _regularise(tape.steps[number], tape, lesson, magnet, layers)
    for number in range(steps):
        if _has_a_choice(tape.steps[number], tape):
            _improve_actor(tape.steps[number], tape, lesson, table, layers, number * LAYERS_A_STEP, gradients)
    _add_to_matrix(gradients, critic + SECOND, layers, CRITIC_LAYER + 0, VALUE_SLOPE + 0, steps)
    _add_to_matrix(gradients, CONTEXT + 0, layers, VIEW_LAYER + 0, CONTEXT_SLOPE + 0, steps)
    _add_to_matrix(gradients, GAINS + 0, layers, VIEW_LAYER + 0, GAINS_SLOPE + 0, steps)


@rule
def _carry_back(step: Any, tape: Any, players: int, lesson: Any, is_known: bool) -> None:
    """`tape.values` holds each seat's return: Retrace's, which allows for the exploring moves."""
    for seat in range(players):
        outcome = step.payoff[seat] if step.ends_game else tape.values[seat]
        tape.errors[seat] = outcome - step.value[seat] if is_known else 0.0
        followed = step.expected[seat] + lesson.trace_decay * step.on_policy * tape.errors[seat]
        tape.values[seat] = lesson.discount * followed
    # A margin's value is its average over the next stretch of play.
    for entry in range(players, 2 * players):
        outcome = step.margin[entry] + lesson.margin_discount * (tape.values[entry] - step.margin[entry])
        tape.errors[entry] = outcome - step.value[entry] if is_known and not step.ends_game else 0.0
        tape.values[entry] = step.expected[entry] + lesson.trace_decay * step.on_policy * tape.errors[entry]
    step.surprise = tape.errors[step.seat]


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
    set_row(layers, own + VALUE_SLOPE, slope)
    view = row_of(layers, own + CRITIC_LAYER)
    active = positives(view)
    while active:
        neuron = lowest_bit(active)
        layers[SPARE_LAYERS, neuron] = dot(slope, row_of(table, first + SECOND + neuron))
        active = without_lowest_bit(active)
    whole = truncated(where_positive(view, row_of(layers, SPARE_LAYERS)))
    _add(gradients, first + FIRST_BIAS, whole)
    _add_to_rows(gradients, first, tape.rows, step.first_critic_row, step.end_critic_row, whole)


@rule
def _improve_actor(
    step: Any, tape: Any, lesson: Any, table: Any, layers: Any, own: int, gradients: Any
) -> None:
    """The policy gradient over all the appraised moves."""
    gains, surprise = row_of(layers, own + GAINS_LAYER), lesson.correction * step.on_policy * step.surprise
    context_slope = gains_slope = zeros_like(gains)
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        if _is_appraised(step, tape, index):
            advantage = option.weight * (option.value - step.average)
            advantage += surprise * ((index == step.chosen) - option.weight)
            push = _limited(step.reach * advantage / lesson.advantage_scale) * lesson.whole
            layer = row_of(layers, MOVE_LAYERS + index)
            slope = where_positive(layer, gains * push)
            _add_to_rows(gradients, 0, tape.rows, option.first_row, option.end_row, truncated(slope))
            context_slope, gains_slope = context_slope + slope, gains_slope + layer * push
    set_row(layers, own + CONTEXT_SLOPE, context_slope)
    set_row(layers, own + GAINS_SLOPE, gains_slope)
    _add(gradients, CONTEXT_BIAS, truncated(context_slope))
    _add(gradients, GAINS_BIAS, truncated(gains_slope))
    view = row_of(layers, own + VIEW_LAYER)
    active = positives(view)
    while active:
        neuron = lowest_bit(active)
        layers[SPARE_LAYERS, neuron] = sum_of(
            context_slope * row_of(table, CONTEXT + neuron) + gains_slope * row_of(table, GAINS + neuron)
        )
        active = without_lowest_bit(active)
    whole = truncated(where_positive(view, row_of(layers, SPARE_LAYERS)))
    _add(gradients, VIEW_BIAS, whole)
    _add_to_rows(gradients, 0, tape.rows, step.first_row, step.end_row, whole)


@rule
def _has_a_choice(step: Any, tape: Any) -> bool:
    appraised = 0
    for index in range(step.first_move, step.end_move):
        appraised += _is_appraised(step, tape, index)
    return appraised > 1


@rule
def _is_appraised(step: Any, tape: Any, index: int) -> bool:
    return tape.moves[index].weight > 0 or index == step.chosen


@rule
def _regularise(step: Any, tape: Any, lesson: Any, magnet: Any, layers: Any) -> None:
    """Changes the moves' values, and notes their average.

    Entropy keeps moves in play. The pull towards the magnet, a slow average of the actor, stops players that
    must mix their moves from chasing each other in circles.
    """
    seen = sum_rows(row_of(magnet, VIEW_BIAS), magnet, 0, tape.rows, step.first_row, step.end_row)
    set_row(layers, SPARE_LAYERS, relu(seen))
    (context, gains), step.average = context_and_gains(magnet, layers, SPARE_LAYERS + 0), 0.0
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        if option.weight:
            layer = relu(sum_rows(context, magnet, 0, tape.rows, option.first_row, option.end_row))
            strayed = option.score - option.bonus - dot(layer, gains)
            option.value -= lesson.entropy * option.score + lesson.pull * strayed
            step.average += option.weight * option.value


@large_rule
def _add_to_matrix(gradients: Any, first: int, layers: Any, inputs: int, slopes: int, steps: int) -> None:
    """The gradient over a whole stretch, summed in registers. Two rows at once keep the adders busy."""
    for neuron in range(0, NEURONS, 2):
        one = other = zeros_like(row_of(layers, 0))
        for own in range(0, steps * LAYERS_A_STEP, LAYERS_A_STEP):
            slope = row_of(layers, own + slopes)
            one = one + slope * layers[own + inputs, neuron]
            other = other + slope * layers[own + inputs, neuron + 1]
        _add(gradients, first + neuron, truncated(one))
        _add(gradients, first + neuron + 1, truncated(other))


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
