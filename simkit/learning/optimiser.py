"""Adam, on the parameters behind a network's table."""

from concurrent.futures import Executor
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
from simkit.learning.encoding import Encoding

_MEMORY, _EPSILON = 0.998, 1e-6
_FLOOR = 1e-15  # keeps the moments of unused parameters from fading into denormals, which are slow


class Optimiser:
    """`gradients` has a table for each thread, one after another. A step uses them up.

    `magnet` and `average` follow the actor's rows, which are the table's first.
    """

    def __init__(self, encoding: Encoding, momentum: float, threads: int) -> None:
        wiring = encoding.wiring
        self.parameters, self.first, self.second, slopes = (
            new_table(len(wiring.names), np.float32) for _ in range(4)
        )
        self.table = new_table(wiring.rows, np.float32)
        self.gradients = new_table(threads * wiring.rows, np.int32)
        self.magnet, self.average = (new_table(encoding.actor_rows, np.float32) for _ in range(2))
        self._momentum, self._sections = momentum, [tuple(each) for each in wiring.sections(threads)]
        self._arguments = (
            (wiring.chained, wiring.starts, wiring.parameters, wiring.factors),
            (self.parameters, self.first, self.second, slopes),
            (self.table, self.magnet, self.average),
            self.gradients,
            encoding.actor_parameters,
        )
        self._kernel = compile_kernel(_step, (*self._arguments, np.zeros(8), self._sections[0]))

    def step(
        self,
        number: int,
        scale: float,
        rates: tuple[float, float],
        decay: float,
        shares: tuple[float, float],
        pool: Executor,
    ) -> None:
        """Step `number`, from 1, up gradients that are first multiplied by `scale`.

        `rates` are the actor's and the critic's. The magnet and the average then move their `shares` of the
        way to the actor.
        """
        unbiased = np.sqrt(1 - _MEMORY**number) / (1 - self._momentum**number)
        numbers = np.array([scale, *rates, unbiased, decay, self._momentum, *shares])
        own, *rest = self._sections
        others = [pool.submit(self._kernel, *self._arguments, numbers, section) for section in rest]
        self._kernel(*self._arguments, numbers, own)
        for other in others:
            other.result()

    def fill_table(self) -> None:
        for section in self._sections:
            self._kernel(*self._arguments, np.zeros(8), section)


@rule
def _step(
    wiring: Any,
    moments: Any,
    tables: Any,
    gradients: Any,
    actor_parameters: int,
    numbers: NDArray[Any],
    section: Any,
) -> None:
    (parameters, first, second, slopes), (table, magnet, average) = moments, tables
    first_row, end_row, first_parameter, end_parameter = section
    scale, unbiased, decay, momentum = numbers[0], numbers[3], numbers[4], numbers[5]
    if scale:
        _gather(wiring, gradients, slopes, first_row, end_row)
        for index in range(first_parameter, end_parameter):
            slope, rate = row_of(slopes, index) * scale + _FLOOR, numbers[1 + (index >= actor_parameters)]
            mean = row_of(first, index) * momentum + slope * (1 - momentum)
            square = row_of(second, index) * _MEMORY + slope * slope * (1 - _MEMORY)
            change = mean * (rate * unbiased) / (square_root(square) + _EPSILON)
            set_row(parameters, index, row_of(parameters, index) * (1 - rate * decay) + change)
            set_row(first, index, mean)
            set_row(second, index, square)
            set_row(slopes, index, zeros_like(slope))
    _spread(wiring, parameters, table, first_row, end_row)
    _draw_in(magnet, table, numbers[6], first_row, end_row)
    _draw_in(average, table, numbers[7], first_row, end_row)


@rule
def _gather(wiring: Any, gradients: Any, slopes: Any, first_row: int, end_row: int) -> None:
    chained, starts, parameters, factors = wiring
    slope = zeros_like(row_of(slopes, 0))
    for row in range(end_row - 1, first_row - 1, -1):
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
def _spread(wiring: Any, values: Any, table: Any, first_row: int, end_row: int) -> None:
    chained, starts, parameters, factors = wiring
    total = zeros_like(row_of(values, 0))
    for row in range(first_row, end_row):
        if not chained[row]:
            total = zeros_like(total)
        for term in range(starts[row], starts[row + 1]):
            total = total + row_of(values, parameters[term]) * factors[term]
        set_row(table, row, total)


@rule
def _draw_in(average: Any, table: Any, share: float, first_row: int, end_row: int) -> None:
    for row in range(first_row, min(end_row, len(average)) if share else 0):
        set_row(average, row, row_of(average, row) * (1 - share) + row_of(table, row) * share)
