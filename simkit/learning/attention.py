"""Which slots are worth a network's attention, judged from a survey."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simkit.learning.recipe import Recipe
from simkit.learning.survey import AFTER, BEFORE, ONE, OTHER, REAL, Survey
from simkit.players.learned.slots import MOST_NIBBLES, Slot

Truths = NDArray[np.bool_]

_FEWEST_CHANGES = 20  # on which to call a number a set of bits
_NIBBLE = 4


@dataclass(frozen=True)
class Attention:
    seen: Truths  # by slot: the player heeds it
    effects: Truths  # by kind of move and slot: the player heeds what the move does to it
    tried: Truths  # by kind of move: it has any such effect
    appraised: Truths  # by slot: the critic, which sees the real world, heeds it
    looks_ahead: bool  # whether a seat can foresee its own standing at its next turns


def split_bit_sets(survey: Survey, slots: list[Slot]) -> list[tuple[int, int]]:
    """Give each number that is a set of bits a slot for every four, in the survey and in `slots`.

    Returns the source and shift of each new slot. The number's own is blanked, as its size means nothing.
    """
    before, after = survey.views[REAL]
    nibbles: list[tuple[int, int]] = []
    numbers = [(index, slot) for index, slot in enumerate(slots) if slot.sort == "number"]
    # A seat's own entry shows it for every seat's.
    sets = {slot.field for index, slot in numbers if _is_bit_set(before[:, index], after[:, index])}
    for index, slot in numbers:
        if slot.field not in sets:
            continue
        values = survey.views[..., index]
        shifts = range(0, int(values.max()).bit_length(), _NIBBLE)
        if values.min() >= 0 and len(nibbles) + len(shifts) <= MOST_NIBBLES:
            for shift in shifts:
                survey.views[..., len(slots)] = values >> shift & 15
                slots.append(slot._replace(entry=f"{slot.entry} >> {shift}", sort="bits", card=None))
                nibbles.append((index, shift))
            values[:] = 0
    return nibbles


def _is_bit_set(old: NDArray[np.int32], new: NDArray[np.int32]) -> bool:
    """Each change only sets bits or only clears them, which counting up or down would not."""
    changed = (old != new) & (old > 0) & (new > 0)
    old, new = old[changed], new[changed]
    is_pure = ((old & new) == old) | ((old & new) == new)
    return len(old) >= _FEWEST_CHANGES and is_pure.mean() > 0.97 and max(old.max(), new.max()) > 3


def choose_attention(survey: Survey, slots: list[Slot], imagines: bool, recipe: Recipe) -> Attention:
    views = survey.views[..., : len(slots)]
    matters = np.array([slot.field not in survey.bookkeeping for slot in slots])
    is_open = ~np.array([slot.secret for slot in slots])
    one, other = views[ONE, BEFORE], views[OTHER, BEFORE]
    # What two imagined worlds agree on more than two unrelated ones do, the seat knows or remembers.
    apart, unrelated = (
        np.abs(one - each.astype(float)).sum(axis=0) for each in (other, np.roll(other, len(other) // 2, 0))
    )
    is_remembered = imagines & (apart <= (1 - recipe.secret_agreement) * unrelated)
    seen = matters & _varies(one) & (is_open | is_remembered)

    kinds = len(survey.most)
    changed, agreed = np.zeros((2, kinds, len(slots)), int)
    changes = views[:, AFTER] - views[:, BEFORE]
    for kind in np.unique(survey.kinds) if imagines else ():
        first, second = changes[ONE, survey.kinds == kind], changes[OTHER, survey.kinds == kind]
        changed[kind] = ((first != 0) | (second != 0)).sum(axis=0)
        agreed[kind] = ((first != 0) & (first == second)).sum(axis=0)
    is_outlook = np.array(["outlook" in slot.group and not slot.field for slot in slots])
    own_outlook = views[:, AFTER, :, np.flatnonzero(is_outlook & ~is_open)[0]]
    looks_ahead = _correlation(own_outlook[ONE], own_outlook[OTHER]) >= recipe.outlook_agreement
    is_noise = (agreed < recipe.effect_agreement * changed) & ~is_outlook
    matters &= looks_ahead | ~is_outlook
    foreseen = matters & (agreed > 0) & ~is_noise
    never_met = ~np.isin(np.arange(kinds), survey.kinds)
    tried = foreseen.any(axis=1) | (never_met & foreseen.any())
    return Attention(
        seen, foreseen.any(axis=0) & ~is_noise, tried, matters & _varies(views[REAL, AFTER]), looks_ahead
    )


def _correlation(one: NDArray[np.int32], other: NDArray[np.int32]) -> float:
    return float(np.corrcoef(one, other)[0, 1]) if _varies(one) and _varies(other) else 0.0


def _varies(samples: NDArray[np.int32]) -> Truths:
    return np.asarray((samples != samples[:1]).any(axis=0))
