"""How far a slider should go. Most options allow up to a million, and nobody wants to drag that far."""

import math
from typing import NamedTuple

_SHORT = 30  # a declared range of so few whole numbers is shown whole
_LEAST_ROOM, _MOST_STEPS = 6, 200


class Slider(NamedTuple):
    min: float
    max: float
    step: float


def slider_for(usual: float, least: float, most: float, whole: bool) -> Slider:
    """It holds the `usual` value with room on both sides, within the declared bounds."""
    if whole and most - least <= _SHORT:
        return Slider(least, most, 1)
    reach = max(3 * abs(usual), abs(usual) + _LEAST_ROOM if whole else 0) or 1
    top = _round_above(reach + max(least - usual, 0))
    is_count = least < -top and usual > 0  # with no near bound below, that is likelier than a debt
    low, high = 0 if is_count else max(least, -top), min(most, top)
    step = 10.0 ** math.ceil(math.log10((high - low) / _MOST_STEPS)) if high > low else 1
    if whole:
        step = max(1, int(step))
    # A slider stops only at whole steps from its lowest value.
    aligned = round(math.ceil(low / step - 1e-9) * step, 12)
    return Slider(aligned if aligned <= usual or usual < low else low, high, step)


def _round_above(number: float) -> float:
    size = 10 ** math.floor(math.log10(number))
    return next(
        round(size * factor, 12)
        for factor in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
        if size * factor >= number
    )
