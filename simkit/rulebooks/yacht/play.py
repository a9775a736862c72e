"""Roll five dice up to three times, and score them in an empty box. Twelve boxes make a game."""

from simkit import kit
from simkit.kit import Array, Dice, Move, Moves, Names, PerSeat, large_rule, rule, tell

from .handfuls import DICE, FACES, HANDFULS_IN_WORDS, NO_HANDFUL, Rules, copies_in, next_handful, pattern_of

ROLLS = 3

Box = Names(
    *("ones", "twos", "threes", "fours", "fives", "sixes"),
    *("full house", "four alike", "little straight", "big straight", "choice", "yacht"),
)
Do = Names(
    Move("score", reads="score {word}", words=Box),
    Move("reroll", reads="reroll {word}", words=HANDFULS_IN_WORDS),
)


class State(kit.State):
    dice: Dice
    rolls: int  # in this turn
    filled: PerSeat[int]  # a bit for each box
    zeros: Array[int] = kit.tally("Boxes filled with a zero", Box.words)


@rule
def is_empty(state: State, box: int) -> bool:
    return not state.filled[state.seat] >> box & 1


@large_rule
def points_for(dice: Dice, box: int) -> int:
    commonest, different = 1, 0
    for face in range(1, FACES + 1):
        different += dice.showing[face] > 0
        if dice.showing[face] > dice.showing[commonest]:
            commonest = face
    alike = dice.showing[commonest]
    if box <= Box.SIXES:
        return (box + 1) * dice.showing[box + 1]
    if box == Box.FULL_HOUSE:
        return kit.total_of(dice) if alike == 3 and different == 2 else 0
    if box == Box.FOUR_ALIKE:
        return 4 * commonest if alike >= 4 else 0
    if box == Box.LITTLE_STRAIGHT:
        return 30 if alike == 1 and not dice.showing[6] else 0
    if box == Box.BIG_STRAIGHT:
        return 30 if alike == 1 and not dice.showing[1] else 0
    if box == Box.YACHT:
        return 50 if alike == DICE else 0
    return kit.total_of(dice)


@large_rule
def begin_turn(state: State, seat: int) -> None:
    kit.begin_turn(state, seat)
    kit.roll_dice(state.dice, DICE, state.chance)
    state.rolls = 1
    tell("{seat} rolls {dice}.", seat, state.dice)


@rule
def setup(state: State, rules: Rules) -> None:
    begin_turn(state, 0)


@large_rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    for box in range(Box.size):
        if is_empty(state, box):
            kit.offer(moves, kit.make_move(Do.SCORE, box))
    if state.rolls < ROLLS:
        rolled = pattern_of(state.dice)
        handful = next_handful(rules, rolled, NO_HANDFUL)
        while handful != NO_HANDFUL:
            kit.offer(moves, kit.make_move(Do.REROLL, handful))
            handful = next_handful(rules, rolled, handful)


@large_rule
def reroll(state: State, rules: Rules, handful: int) -> None:
    for face in range(1, FACES + 1):
        kit.remove_dice(state.dice, face, copies_in(rules.patterns[handful], face))
    kit.add_dice(state.dice, DICE - state.dice.size, state.chance)
    state.rolls += 1


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat = state.seat
    if kit.kind_of(move) == Do.REROLL:
        reroll(state, rules, kit.detail_of(move))
        tell("{seat} chooses to {move}, and has {dice}.", seat, move, state.dice)
        return
    box = kit.detail_of(move)
    points = points_for(state.dice, box)
    state.score[seat] += points
    state.filled[seat] |= 1 << box
    state.zeros[box] += points == 0
    tell("{seat} scores {n} for {word}, and has {n point}.", seat, points, Box.words[box], state.score[seat])
    if state.turns < Box.size * rules.players:
        begin_turn(state, kit.next_seat(state, rules, seat))
    else:
        kit.highest_score_wins(state, rules)
