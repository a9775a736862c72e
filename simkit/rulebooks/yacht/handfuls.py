"""The handfuls of one to five dice that can be picked up, numbered so that a move can name one."""

from bisect import bisect
from itertools import combinations_with_replacement

from simkit import kit
from simkit.kit import Array, Dice, field, rule

DICE, FACES = 5, 6
NO_HANDFUL = -1

_HANDFULS = sorted(
    faces for size in range(1, DICE + 1) for faces in combinations_with_replacement(range(1, FACES + 1), size)
)
HANDFULS_IN_WORDS = tuple(", ".join(map(str, faces)) for faces in _HANDFULS)
_EIGHTS = 0x8888888


class Rules(kit.Rules):
    # A handful's pattern has a hexadecimal digit for each face, which says how many dice show it.
    patterns: Array[int] = field(length=len(_HANDFULS))
    skip_to: Array[int] = field(length=len(_HANDFULS))  # the next handful that does not begin with this one


def prepare(rules: Rules, options: kit.Options) -> None:
    for handful, faces in enumerate(_HANDFULS):
        rules.patterns[handful] = sum(1 << 4 * face for face in faces)
        rules.skip_to[handful] = bisect(_HANDFULS, (*faces, FACES + 1))


@rule
def pattern_of(dice: Dice) -> int:
    pattern = 0
    for face in range(1, FACES + 1):
        pattern += dice.showing[face] << 4 * face
    return pattern


@rule
def copies_in(pattern: int, face: int) -> int:
    return pattern >> 4 * face & 15


@rule
def _is_part_of(part: int, whole: int) -> bool:
    """With 8 added to every digit, one falls below 8 only where more dice are taken than there are."""
    return (whole + _EIGHTS - part) & _EIGHTS == _EIGHTS


@rule
def next_handful(rules: Rules, rolled: int, after: int) -> int:
    """The next that can be taken from the pattern `rolled`, or NO_HANDFUL, which is also where to start."""
    handful = after + 1
    while handful < len(rules.patterns):
        if _is_part_of(rules.patterns[handful], rolled):
            return handful
        handful = rules.skip_to[handful]
    return NO_HANDFUL
