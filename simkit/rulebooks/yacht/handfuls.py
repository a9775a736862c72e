"""The handfuls of one to five dice that can be picked up, numbered so that a move can name one."""

from itertools import combinations_with_replacement

from simkit.kit import Dice, rule

DICE, FACES = 5, 6

_HANDFULS = [
    faces for size in range(1, DICE + 1) for faces in combinations_with_replacement(range(1, FACES + 1), size)
]
HANDFULS_IN_WORDS = tuple(", ".join(map(str, faces)) for faces in _HANDFULS)

# A pattern has a hexadecimal digit for each face, which says how many dice show it.
PATTERNS = tuple(sum(1 << 4 * face for face in faces) for faces in _HANDFULS)
_EIGHTS = 0x8888888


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
def is_part_of(part: int, whole: int) -> bool:
    """With 8 added to every digit, one falls below 8 only where more dice are taken than there are."""
    return (whole + _EIGHTS - part) & _EIGHTS == _EIGHTS
