"""A likelihood ratio's critical value, for a point on a line whose slope lies within known limits.

The usual value allows for any slope, so it would make intervals too wide. This one is exact at the worst
slope within the limits (after Feldman and Cousins, 1998), for normal errors.
"""

import numpy as np
from scipy.special import ndtri

from simkit.analysis.intervals import ALPHA, critical_value

# A Fibonacci lattice of the errors in the line's level and slope.
_POINTS, _STEP = 2584, 1597
_LEVEL, _SLOPE = (ndtri((np.arange(_POINTS) * step % _POINTS + 0.5) / _POINTS) for step in (1, _STEP))


def share_of_usual(room: float, lever: float) -> float:
    """`room` is the distance between the limits, in the slope's standard errors. `lever` is the point's
    distance from the middle of the data, in their standard deviations."""
    truth = np.linspace(0, room, 5)[:, None]
    slope = truth + _SLOPE
    nearest = ((slope - lever * (_LEVEL - lever * truth)) / (1 + lever**2)).clip(0, room)
    through_truth = (_LEVEL - lever * (truth - nearest)) ** 2 + (slope - nearest) ** 2
    ratios = through_truth - (slope - slope.clip(0, room)) ** 2
    return min(float(np.quantile(ratios, 1 - ALPHA, axis=1).max()) / critical_value() ** 2, 1.0)
