"""Pools of dice, in no order."""

from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import rule
from simkit.contract.state import Dice, Stream
from simkit.kit.randomness import roll


@rule
def roll_dice(dice: Dice, number: int, stream: Stream) -> None:
    """Throw away what `dice` showed, and roll this `number` of them from `stream`."""
    for face in range(len(dice.showing)):
        dice.showing[face] = 0
    dice.size = 0
    add_dice(dice, number, stream)


@rule
def add_dice(dice: Dice, number: int, stream: Stream) -> None:
    """Roll this `number` more from `stream`, and add them to `dice`."""
    require(number >= 0, "a number of dice cannot be negative")
    for _ in range(number):
        dice.showing[roll(stream, len(dice.showing) - 1)] += 1
    dice.size += number


@rule
def remove_dice(dice: Dice, face: int, number: int) -> None:
    """Take this `number` that show `face` out of `dice`."""
    require(0 < face < len(dice.showing), "the dice have no such face")
    require(0 <= number <= dice.showing[face], "dice were taken from a pool that does not hold them")
    dice.showing[face] -= number
    dice.size -= number


@rule
def total_of(dice: Dice) -> int:
    """The sum of the faces that `dice` show."""
    total = 0
    for face in range(len(dice.showing)):
        total += face * dice.showing[face]
    return total
