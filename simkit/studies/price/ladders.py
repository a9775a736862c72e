"""The values at which a card may be tried."""

import math
from collections.abc import Collection

from simkit.contract.attributes import AttributeInfo

_MOST_EVEN_STEPS = 16
_WIDENING_STEPS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 45, 70, 100)
_STEPS_IN_OWN_VALUE, _STEPS_IN_SPAN = 10, 50


def ladder(own: float, values: Collection[float], info: AttributeInfo) -> list[float]:
    """In rising order, to half as far again as the cards' `values` reach. Steps are finest near its `own`."""
    span = max(values) - min(values) or max(abs(own), 4 if info.item is int else 0) or 1
    reach = math.ceil(span / 2) + (span < 4) if info.item is int else span / 2
    least, most = max(min(values) - reach, info.min), min(max(values) + reach, info.max)
    step = _round_step(max(abs(own) / _STEPS_IN_OWN_VALUE, span / _STEPS_IN_SPAN))
    step = max(round(step), 1) if info.item is int else step
    below, above = (math.floor(distance / step + 1e-9) for distance in (own - least, most - own))
    steps: Collection[int] = range(-below, above + 1)
    if below + above > _MOST_EVEN_STEPS:
        widening = (sign * each for sign in (-1, 1) for each in _WIDENING_STEPS)
        steps = sorted({-below, 0, above, *(each for each in widening if -below < each < above)})
    return [round(own + each * step, 9) if each else own for each in steps]


def _round_step(size: float) -> float:
    """The largest of 1, 2, 5, 10 and so on, or their tenths, that is no larger."""
    power = 10.0 ** math.floor(math.log10(size))
    return max(first * power for first in (1, 2, 5) if first * power <= size * (1 + 1e-9))
