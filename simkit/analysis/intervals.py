"""Interval methods. Each takes counts, so its cost does not grow with the number of games."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincc, stdtrit

ALPHA = 0.05

_FEWEST_IN_STRATUM = 10
_FEWEST_TO_TRUST_A_CONSTANT = 30


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


class Sample(NamedTuple):
    """Kinds of finished game: how many there were of each kind, and the stratum that it belongs to.

    The design gave every stratum the same number of games, unfinished ones included.
    """

    counts: NDArray[np.float64]
    stratum: NDArray[np.int64]
    games_per_stratum: float


UNKNOWN = Interval(math.nan, -math.inf, math.inf)


def critical_value(comparisons: int = 1) -> float:
    """Standard errors either side, for that many intervals to hold together (Bonferroni)."""
    return NormalDist().inv_cdf(1 - ALPHA / 2 / comparisons)


def student_value(freedom: float, comparisons: int = 1) -> float:
    """`critical_value` for an error that was itself measured, with these degrees of freedom."""
    return float(stdtrit(freedom, 1 - ALPHA / 2 / comparisons))


def wilson(share: float, games: float, comparisons: int = 1) -> Interval:
    if not games:
        return Interval(math.nan, 0.0, 1.0)
    pull = critical_value(comparisons) ** 2 / games
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low = 0.0 if share == 0 else centre - reach
    high = 1.0 if share == 1 else centre + reach
    return Interval(share, max(low, 0.0), min(high, 1.0))


def proportion(count: int, games: int, comparisons: int = 1) -> Interval:
    return wilson(count / max(games, 1), games, comparisons)


def bounded_mean(
    values: NDArray[np.float64], sample: Sample, least: float, most: float, comparisons: int = 1
) -> Interval:
    """Wilson's interval, on the number of all-or-nothing games that would be as noisy as the sample.

    Shared wins and fixed strata both lower the noise. It is measured with a few imagined games at
    either bound, so that a sample that never varied still leaves room for what it has not seen.
    """
    games = float(sample.counts.sum())
    if not games:
        return Interval(math.nan, least, most)
    shares = (values - least) / (most - least)
    share = min(float(sample.counts @ shares) / games, 1.0)
    interval = effective_wilson(share, _squares_within_strata(shares - share, sample), games, comparisons)
    return Interval(*(least + (most - least) * point for point in interval))


def effective_wilson(share: float, squares: float, games: float, comparisons: int = 1) -> Interval:
    """`squares` sums the squared distances of the games' own shares from `share`."""
    imagined = critical_value(comparisons) ** 2
    centre = (games * share + imagined / 2) / (games + imagined)
    imagined_squares = imagined / 2 * (centre**2 + (1 - centre) ** 2) + games * (share - centre) ** 2
    variance = (squares + imagined_squares) / (games + imagined)
    return wilson(share, games * centre * (1 - centre) / variance, comparisons)


def _squares_within_strata(residuals: NDArray[np.float64], sample: Sample) -> float:
    squares = float(sample.counts @ residuals**2)
    sizes = np.bincount(sample.stratum, sample.counts)
    if len(sizes) == 1 or sizes.min() < _FEWEST_IN_STRATUM:
        return squares
    # An unfinished game is a residual of 0 in its stratum: how many games finish is itself chance.
    sizes = np.maximum(sizes, sample.games_per_stratum)
    between = float(np.sum(np.bincount(sample.stratum, sample.counts * residuals) ** 2 / sizes))
    return max(squares - between, 0.0) * float(sizes.sum() / (sizes.sum() - len(sizes)))


def widest_gap(differences: Sequence[Interval]) -> Interval:
    """The best minus the worst, from simultaneous intervals on the differences of all pairs."""
    return Interval(
        max(abs(pair.estimate) for pair in differences),
        max(max(0.0, pair.low, -pair.high) for pair in differences),
        max(max(pair.high, -pair.low) for pair in differences),
    )


def ratio_of_shares(
    one: NDArray[np.float64], other: NDArray[np.float64], sample: Sample, comparisons: int = 1
) -> Interval:
    """From Wilson's interval on the first one's part of what the two win together."""
    both = one + other
    if not (total := float(sample.counts @ both)):
        return Interval(math.nan, 0.0, math.inf)
    part, weight = min(float(sample.counts @ one) / total, 1.0), float(sample.counts @ both**2) / total
    squares = _squares_within_strata((one - part * both) / weight, sample)
    parts = effective_wilson(part, squares, total / weight, comparisons)
    return Interval(*(point / (1 - point) if point < 1 else math.inf for point in parts))


def widest_ratio(ratios: Sequence[Interval]) -> Interval:
    """The best over the worst, from simultaneous intervals on the ratios of all pairs."""
    if not (known := [pair for pair in ratios if not math.isnan(pair.estimate)]):
        return Interval(math.nan, 1.0, math.inf)

    def inverse(ratio: float) -> float:
        return 1 / ratio if ratio else math.inf

    return Interval(
        max(max(pair.estimate, inverse(pair.estimate)) for pair in known),
        max(max(1.0, pair.low, inverse(pair.high)) for pair in known),
        max(max(pair.high, inverse(pair.low)) for pair in known),
    )


def mean(histogram: Mapping[int, int], comparisons: int = 1) -> Interval:
    """Student's interval with Willink's correction for skew, since lengths and scores have long tails."""
    games = sum(histogram.values())
    if not games:
        return UNKNOWN
    average = sum(value * count for value, count in histogram.items()) / games
    variance, third_moment = (
        math.fsum((value - average) ** power * count for value, count in histogram.items()) / games
        for power in (2, 3)
    )
    return skewed_mean(average, variance, third_moment, games, comparisons)


def skewed_mean(
    average: float, variance: float, third_moment: float, games: int, comparisons: int = 1
) -> Interval:
    if not variance:
        # Leave room for as many games, one step away, as could have gone unseen.
        reach = wilson(0, games, comparisons).high if games >= _FEWEST_TO_TRUST_A_CONSTANT else math.inf
        return Interval(average, average - reach, average + reach)
    error = math.sqrt(variance / (games - 1))
    lean = third_moment / variance**1.5 / (6 * math.sqrt(games))
    student = student_value(games - 1, comparisons)

    def bound(errors: float) -> float:
        # (root - 1) / (2 * lean), rearranged so that it holds where there is no skew.
        root = math.cbrt(1 + 6 * lean * (errors - lean))
        return average - error * 3 * (errors - lean) / (root**2 + root + 1)

    return Interval(average, bound(student), bound(-student))


def quantile(histogram: Mapping[int, int], level: float, comparisons: int = 1) -> Interval:
    """The quantile as pandas gives it, between two order statistics. Too few games leave a side open."""
    values = sorted(histogram)
    reached = list(accumulate(histogram[value] for value in values))
    if not reached:
        return UNKNOWN
    games = reached[-1]

    def ranked(rank: int) -> float:
        if 0 <= rank < games:
            return float(values[bisect_right(reached, rank)])
        return math.copysign(math.inf, rank)

    rank, fraction = divmod(level * (games - 1), 1)
    below, above = ranked(int(rank)), ranked(min(int(rank) + 1, games - 1))
    estimate = below + (above - below) * fraction
    tail = ALPHA / 2 / comparisons
    first, last = (_binomial_quantile(chance, games, level) for chance in (tail, 1 - tail))
    return Interval(estimate, min(ranked(first - 1), estimate), max(ranked(last), estimate))


@lru_cache(maxsize=4096)  # a comparison asks for the same ranks many times
def _binomial_quantile(chance: float, games: int, level: float) -> int:
    return bisect_left(range(games), chance, key=lambda k: betaincc(k + 1, games - k, level))
