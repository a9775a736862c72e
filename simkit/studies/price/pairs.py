"""How cards bear on each other: what takes a banned card's place, and which two are worth more together."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy.special import expit, logit

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval, critical_value
from simkit.analysis.newcomer import Swap
from simkit.analysis.trainings import across
from simkit.studies.price.gains import Gains
from simkit.studies.price.points import ban_cost, ratio_of

MOST_PAIRS = 6
_FEWEST_COPIES = 0.1  # in a seat's game, for a card to be missed at all
_SUBSTITUTES = 0.4  # of the copies that are missed


@dataclass(frozen=True)
class Shift:
    """What a seat that is banned from one card gains of every card, against a free one, in one training."""

    usual: Mapping[str, float]
    change: Mapping[str, Interval]  # they hold together


@dataclass(frozen=True)
class Pair:
    cards: tuple[str, str]
    both: Estimate  # the cost of banning the two
    bonus: Estimate  # above 0 where each is worth more with the other, and below where either will do
    joint: Estimate  # that bonus, with an interval that holds for all the pairs at once


def shift_of(cards: Sequence[str], free: Gains, banned: Gains) -> Shift:
    games = min(len(free.finished), len(banned.finished))
    finished = free.finished[:games] & banned.finished[:games]
    before, after = (gains.of_first_player(gains.copies)[:games][finished] for gains in (free, banned))
    changes = [ratio_of(column, np.ones(len(column))).mean(len(cards)) for column in (after - before).T]
    usual = before.sum(axis=0) / max(len(before), 1)
    return Shift(dict(zip(cards, usual.tolist(), strict=True)), dict(zip(cards, changes, strict=True)))


def substitute_for(card: str, shifts: Sequence[Shift]) -> str | None:
    """The card that makes up for much of what is missed, and surely so in most trainings that miss any."""
    missing = [shift for shift in shifts if -shift.change[card].estimate >= _FEWEST_COPIES]
    if not missing:
        return None
    totals = {other: sum(shift.change[other].estimate for shift in missing) for other in missing[0].change}
    sure = [
        other
        for other, total in totals.items()
        if total >= -_SUBSTITUTES * totals[card]
        and 2 * sum(shift.change[other].low > 0 for shift in missing) > len(missing)
    ]
    return max(sure, key=totals.__getitem__, default=None)


def likely_partners(shifts: Mapping[str, Sequence[Shift]], among: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs in which a ban on one makes the other less wanted, the strongest first."""
    falls: dict[tuple[str, str], float] = {}
    for card, own in shifts.items():
        usual = {other: fmean(shift.usual[other] for shift in own) for other in among}
        for other in among:
            if other != card and min(usual[card], usual[other]) >= _FEWEST_COPIES:
                first, second = sorted((card, other), key=among.index)
                fall = -fmean(shift.change[other].estimate for shift in own) / usual[other]
                falls[first, second] = max(falls.get((first, second), -math.inf), fall)
    return sorted((pair for pair, fall in falls.items() if fall > 0), key=lambda pair: -falls[pair])


def pair_of(name: str, cards: tuple[str, str], swaps: Sequence[Sequence[Swap]], pairs: int) -> Pair:
    """`swaps` are for a ban on one, on the other and on both, each by training."""
    both, trainings = ban_cost(name, "+".join(cards), swaps[2]), list(zip(*swaps, strict=True))
    single, joint = (
        replace(both, metric="pair_bonus", **across([_bonus(each, n) for each in trainings], n)._asdict())
        for n in (1, pairs)
    )
    return Pair(cards, both, single, joint)


def _bonus(swaps: Sequence[Swap], comparisons: int) -> Interval:
    """How much better a seat does without the two than it would if they had nothing to do with each other.

    A share of wins cannot fall below 0, so there it is the odds that two such bans would multiply.
    """
    one, other, both = swaps
    bonus = both.gain.estimate - one.gain.estimate - other.gain.estimate
    if not both.is_for_score:
        free, least = both.replaced.estimate, 0.5 / max(both.gain.games, 1)
        odds = logit(np.clip([free + one.gain.estimate, free + other.gain.estimate, free], least, 1 - least))
        bonus = both.newcomer.estimate - float(expit(odds[0] + odds[1] - odds[2]))
    # Only a floor under the trainings' disagreement. The three share a free run, so half of each is its own.
    noise = math.hypot(*((swap.gain.high - swap.gain.low) / 2 for swap in (one, other, both))) / math.sqrt(2)
    reach = noise * critical_value(comparisons) / critical_value()
    return Interval(bonus, bonus - reach, bonus + reach)
