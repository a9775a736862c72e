"""What values have in common, so that a network need not learn each of them apart.

Features are columns with an entry for each value, by name. A name means the same under any house rules,
which is how a player carries what it has learned to other settings.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Features = dict[str, NDArray[np.float64]]
Values = NDArray[Any]

# Every number up to 8, and then four to each doubling.
_KNOTS = [*range(8), *(step << doubling for doubling in range(1, 29) for step in range(4, 8))]
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_SHORTEST_RUN = 4
_STEPS_IN_A_RUN = 4


def ramps(values: Values) -> Features:
    """Each rises from 0 to 1 between two knots, so that together they make any broken line."""
    features = {}
    for sign, word in ((1, "above"), (-1, "below")):
        furthest = (sign * values).max()
        for low, high in pairwise(_KNOTS):
            if low >= furthest:
                break
            features[f"{word} {low}"] = np.clip((sign * values - low) / (high - low), 0, 1)
    return features


def amounts(values: Values, spread: float) -> Features:
    """With a straight line too, in a unit near the values' usual `spread`."""
    unit = 4 ** round(np.log(max(spread, 1.0)) / np.log(4))
    return ramps(values) | ({f"per {unit}": values / unit} if np.ptp(values) > 1 else {})


def identities(values: Values, names: Sequence[str] = ()) -> Features:
    return {
        f"is {names[value] if 0 <= value < len(names) else value}": 1.0 * (values == value)
        for value in values
    }


def word_traits(words: Sequence[str]) -> Features:
    """How often each word or number occurs in each name, for those that several names have."""
    tokens = [Counter(_TOKEN.findall(word.casefold())) for word in words]
    holders = Counter(token for counted in tokens for token in counted)
    columns = {
        token: np.array([float(each[token]) for each in tokens]) for token, n in holders.items() if n > 1
    }
    return {f"has {token}": column for token, column in columns.items() if np.ptp(column)}


def card_traits(names: Sequence[str], attributes: Sequence[Mapping[str, Any]]) -> Features:
    """From cards' names, such as a suit; from their order, such as a rank; and from their attributes."""
    traits = word_traits(names)
    holders = (np.flatnonzero(column) for column in traits.values())
    runs = [cards for cards in holders if len(cards) >= _SHORTEST_RUN and np.ptp(cards) == len(cards) - 1]
    place = np.linspace(0, 1, len(names))
    for cards in sorted(runs, key=len):
        place[cards] = np.linspace(0, 1, len(cards))
    if len(names) > 2:
        traits["order"] = 2 * place - 1
    if len(names) > _STEPS_IN_A_RUN:
        steps = range(_STEPS_IN_A_RUN)
        traits |= {f"order {step}": np.clip(place * _STEPS_IN_A_RUN - step, 0, 1) for step in steps}
    return traits | _attribute_traits(attributes)


def _attribute_traits(cards: Sequence[Mapping[str, Any]]) -> Features:
    traits: Features = {}
    for key in dict.fromkeys(key for card in cards for key in card):
        values = [card.get(key, 0) for card in cards]
        if all(isinstance(value, int | float) for value in values):
            numbers = np.array(values, float)
            unit = 4 ** round(np.log(max(np.abs(numbers).max(), 1.0)) / np.log(4))
            found = {f"per {unit}": numbers / unit}
        else:
            found = word_traits([str(value) for value in values])
        traits |= {f"{key} {name}": column for name, column in found.items() if np.ptp(column)}
    return traits


def of_entries(traits: Features, values: Values) -> Features:
    """The traits of the entries that these values stand for, and none for a value that stands for none."""
    return {
        name: np.where(
            (values >= 0) & (values < len(column)), column[np.clip(values, 0, len(column) - 1)], 0.0
        )
        for name, column in traits.items()
    }


def under(prefix: str, features: Features) -> Features:
    return {f"{prefix}/{name}": column for name, column in features.items()}
