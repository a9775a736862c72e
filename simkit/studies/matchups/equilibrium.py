"""The equilibrium of most entropy (Balduzzi and others, 2018), and what other tables would allow.

A table has each row's result against each column. A mix is an equilibrium if no entrant does better than
even against it.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import null_space
from scipy.optimize import linprog, minimize
from scipy.special import entr

Array = NDArray[np.float64]
_ROUNDING = 1e-7


def equilibrium(table: Array) -> Array:
    edges = table - table.T
    edges = edges / (np.abs(edges).max() or 1)
    start, used = _widest_equilibrium(edges)
    # Every entrant that some equilibrium uses breaks even against all of them.
    freedom = null_space(np.vstack([edges[used][:, used], np.ones(used.sum())]), rcond=_ROUNDING)
    if freedom.size:
        start[used] = _of_most_entropy(start[used], freedom, edges[~used][:, used])
    return start / start.sum()


def _widest_equilibrium(edges: Array) -> tuple[Array, NDArray[np.bool_]]:
    """Tucker's theorem: in some equilibrium, each entrant either has weight or falls short against it.

    This one makes the least of those amounts as large as it can be.
    """
    size = len(edges)
    margins = np.hstack([edges - np.eye(size), np.ones((size, 1))])
    solved = linprog(
        -np.eye(size + 1)[-1],
        A_ub=np.vstack([np.hstack([edges, np.zeros((size, 1))]), margins]),
        b_ub=np.zeros(2 * size),
        A_eq=[[*np.ones(size), 0]],
        b_eq=[1],
    )
    mix = solved.x[:-1]
    used = mix > -edges @ mix
    return mix * used, used


def _of_most_entropy(start: Array, freedom: Array, unused: Array) -> Array:
    def mix(step: Array) -> Array:
        return np.maximum(start + freedom @ step, 1e-300)

    limits = np.vstack([np.eye(len(start)), -unused])
    solved = minimize(
        lambda step: -entr(mix(step)).sum(),
        np.zeros(freedom.shape[1]),
        jac=lambda step: np.log(np.maximum(mix(step), 1e-12)) @ freedom,
        method="SLSQP",
        constraints={
            "type": "ineq",
            "fun": lambda step: limits @ (start + freedom @ step),
            "jac": lambda _: limits @ freedom,
        },
        options={"ftol": 1e-14, "maxiter": 500},
    )
    return mix(solved.x)


def weight_ranges(least: Array) -> Array:
    """Each entrant's least and most weight, in any equilibrium of any table of edges not below `least`.

    Resampling would not do: between two equal entrants, all the weight jumps to whichever was luckier.
    """
    most, size = -least.T, len(least)
    may_be_used, surely_used = np.ones(size, bool), np.zeros(size, bool)

    def extreme(costs: Array) -> float:
        limits = np.vstack([least, -most[surely_used]])
        bounds = [(0, int(may)) for may in may_be_used]
        solved = linprog(costs, limits, np.zeros(len(limits)), np.ones((1, size)), [1], bounds)
        return float(solved.fun) if solved.success else -1.0  # which rules nothing out

    while True:
        ranges = np.array([(extreme(unit), -extreme(-unit)) for unit in np.eye(size)]).clip(0, 1) + 0.0
        # An entrant with any weight breaks even against the mix.
        falls_short = np.array([extreme(-row) > _ROUNDING for row in most])
        newly_used = (ranges[:, 0] > _ROUNDING) & ~surely_used
        if not (newly_used.any() or (falls_short & may_be_used).any()):
            return ranges
        may_be_used &= ~falls_short
        surely_used |= newly_used
