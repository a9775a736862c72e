"""Adam, on the parameters behind a network's table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives.neurons import (
    as_floats,
    new_table,
    plus,
    row_of,
    set_row,
    square_root,
    zeros_like,
)
from simkit.compiler.rule import rule
from simkit.learning.wiring import Wiring

_MEMORY, _EPSILON = 0.998, 1e-6
_FLOOR = 1e-15  # keeps the moments of unused parameters from fading into denormals, which are slow


class Optimiser:
    """`gradients` has a table for each thread, one after another. A step uses them up."""

    def __init__(self, wiring: Wiring, actor_parameters: int, threads: int, momentum: float) -> None:
        self.parameters, self.first, self.second, slopes = (
            new_table(len(wiring.names), np.float32) for _ in range(4)
        )
        self.table, self.gradients = (
            new_table(wiring.rows, np.float32),
            new_table(threads * wiring.rows, np.int32),
        )
        self._actor_parameters, self._momentum = actor_parameters, momentum
        self._arguments = (
            (wiring.chained, wiring.starts, wiring.parameters, wiring.factors),
            (self.parameters, self.first, self.second, slopes),
            self.table,
            self.gradients,
        )
        self._kernel = compile_kernel(_step, (*self._arguments, 0, np.zeros(6)))
        self._draw_in = compile_kernel(_draw_in, (self.table, self.table, 0.0))

    def step(self, number: int, scale: float, actor_rate: float, critic_rate: float, decay: float) -> None:
        """Step `number`, from 1, up gradients that are first multiplied by `scale`."""
        unbiased = np.sqrt(1 - _MEMORY**number) / (1 - self._momentum**number)
        numbers = np.array([scale, actor_rate, critic_rate, unbiased, decay, self._momentum])
        self._kernel(*self._arguments, self._actor_parameters, numbers)

    def fill_table(self) -> None:
        self._kernel(*self._arguments, self._actor_parameters, np.zeros(6))

    def draw_in(self, average: NDArray[np.float32], share: float) -> None:
        """Move an average of the table's first rows this share of the way towards them."""
        self._draw_in(average, self.table, share)


@rule
def _step(
    wiring: Any, moments: Any, table: Any, gradients: Any, actor_parameters: int, numbers: NDArray[Any]
) -> None:
    parameters, first, second, slopes = moments
    scale, unbiased, decay, momentum = numbers[0], numbers[3], numbers[4], numbers[5]
    if scale:
        _gather(wiring, gradients, slopes)
        for index in range(len(parameters)):
            slope, rate = row_of(slopes, index) * scale + _FLOOR, numbers[1 + (index >= actor_parameters)]
            mean = row_of(first, index) * momentum + slope * (1 - momentum)
            square = row_of(second, index) * _MEMORY + slope * slope * (1 - _MEMORY)
            change = mean * (rate * unbiased) / (square_root(square) + _EPSILON)
            set_row(parameters, index, row_of(parameters, index) * (1 - rate * decay) + change)
            set_row(first, index, mean)
            set_row(second, index, square)
            set_row(slopes, index, zeros_like(slope))
    _spread(wiring, parameters, table)


@rule
def _gather(wiring: Any, gradients: Any, slopes: Any) -> None:
    chained, starts, parameters, factors = wiring
    slope = zeros_like(row_of(slopes, 0))
    for row in range(len(chained) - 1, -1, -1):
        total = zeros = zeros_like(row_of(gradients, row))
        for own in range(row, len(gradients), len(chained)):
            total = plus(total, row_of(gradients, own))
            set_row(gradients, own, zeros)
        slope = slope + as_floats(total)
        for term in range(starts[row], starts[row + 1]):
            set_row(slopes, parameters[term], row_of(slopes, parameters[term]) + slope * factors[term])
        if not chained[row]:
            slope = zeros_like(slope)


@rule
def _spread(wiring: Any, values: Any, table: Any) -> None:
    chained, starts, parameters, factors = wiring
    total = zeros_like(row_of(values, 0))
    for row in range(len(chained)):
        if not chained[row]:
            total = zeros_like(total)
        for term in range(starts[row], starts[row + 1]):
            total = total + row_of(values, parameters[term]) * factors[term]
        set_row(table, row, total)


@rule
def _draw_in(average: Any, table: Any, share: float) -> None:
    for row in range(len(average)):
        set_row(average, row, row_of(average, row) * (1 - share) + row_of(table, row) * share)
