"""A rule of thumb: chase a straight that is nearly there, or else collect one face."""

from simkit import kit
from simkit.kit import Moves, Player, large_rule, rule

from .handfuls import DICE, FACES, Rules, pattern_of
from .play import ROLLS, Box, Do, State, is_empty, points_for

# Roughly what each box is worth if it is kept for later.
PAR = (2, 5, 8, 11, 14, 17, 12, 11, 10, 10, 22, 10)


@large_rule
def best_box(state: State) -> int:
    best, most = 0, -100
    for box in range(Box.size):
        if is_empty(state, box) and (gain := points_for(state.dice, box) - PAR[box]) > most:
            best, most = box, gain
    return best


@rule
def one_of_each(state: State, lowest: int) -> tuple[int, int]:
    """The pattern of the dice that belong in the straight from `lowest`, and how many they are."""
    pattern = dice = 0
    for face in range(lowest, lowest + DICE):
        if state.dice.showing[face]:
            pattern, dice = pattern + (1 << 4 * face), dice + 1
    return pattern, dice


@large_rule
def dice_to_keep(state: State) -> int:
    """As a pattern."""
    keep, most = 0, 0
    for face in range(1, FACES + 1):
        copies = state.dice.showing[face]
        promise = 10 * copies + face + 15 * is_empty(state, face - 1)
        if copies and promise > most:
            keep, most = copies << 4 * face, promise
    for box, lowest in ((Box.BIG_STRAIGHT, 2), (Box.LITTLE_STRAIGHT, 1)):
        pattern, dice = one_of_each(state, lowest)
        promise = 11 * dice
        if is_empty(state, box) and promise > most:
            keep, most = pattern, promise
    return keep


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    box = best_box(state)
    is_made = points_for(state.dice, box) > 0 and box > Box.SIXES and box not in (Box.FOUR_ALIKE, Box.CHOICE)
    if state.rolls < ROLLS and not is_made:
        unwanted = pattern_of(state.dice) - dice_to_keep(state)
        for index in range(moves.size):
            move = moves.move[index]
            if kit.kind_of(move) == Do.REROLL and rules.patterns[kit.detail_of(move)] == unwanted:
                return move
    return kit.make_move(Do.SCORE, box)
