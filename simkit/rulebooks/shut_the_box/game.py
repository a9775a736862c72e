"""Roll the dice, and shut any tiles that add up to the roll. Shut all nine to win."""

from typing import Any

from simkit import kit
from simkit.kit import Dice, Move, Moves, Names, Player, Strategy, option, rule, tell

# A set of tiles is a number with a bit for each: the lowest bit is tile 1.
TILES = 9
EVERY_TILE = (1 << TILES) - 1
LOW_TILES = (1 << 6) - 1
SETS_IN_WORDS = tuple(
    " + ".join(str(bit + 1) for bit in range(TILES) if tiles >> bit & 1) or "nothing"
    for tiles in range(EVERY_TILE + 1)
)

Do = Names(
    Move("shut", reads="shut {word}", words=SETS_IN_WORDS),
    Move("roll_one", reads="roll one die"),
    Move("roll_two", reads="roll two dice"),
)


class Options(kit.Options):
    one_die: bool = option(False, "The player may roll one die once 7, 8 and 9 are shut")


class State(kit.State):
    open_tiles: int
    dice: Dice  # none while the player decides how many to roll


@rule
def sum_of(tiles: int) -> int:
    total = 0
    while tiles:
        total += kit.lowest_bit(tiles) + 1
        tiles &= tiles - 1
    return total


@rule
def next_set_to_shut(state: State, after: int) -> int:
    """The next set of open tiles that adds up to the roll, or 0 if there are no more."""
    tiles, total, so_far = after, kit.total_of(state.dice), sum_of(after)
    usable = state.open_tiles & ((1 << total) - 1)
    while True:
        if so_far >= total:
            tiles |= tiles - 1  # skip the sets that only add lower tiles to this one
        tiles = ((tiles | ~usable) + 1) & usable
        so_far = sum_of(tiles)
        if not tiles or so_far == total:
            return tiles


@rule
def roll(state: State, dice: int) -> None:
    kit.roll_dice(state.dice, dice, state.chance)
    tell("The roll is {dice}.", state.dice)
    if not next_set_to_shut(state, 0):
        tell("No open tiles add up to {n}.", kit.total_of(state.dice))
        kit.nobody_wins(state)


@rule
def begin_turn(state: State, rules: Any) -> None:
    kit.begin_turn(state, 0)
    if rules.one_die and state.open_tiles <= LOW_TILES:
        kit.roll_dice(state.dice, 0, state.chance)
    else:
        roll(state, 2)


@rule
def setup(state: State, rules: Any) -> None:
    state.open_tiles, state.score[0] = EVERY_TILE, sum_of(EVERY_TILE)
    begin_turn(state, rules)


@rule
def legal_moves(state: State, rules: Any, moves: Moves) -> None:
    if not state.dice.size:
        kit.offer(moves, Do.ROLL_ONE)
        kit.offer(moves, Do.ROLL_TWO)
        return
    tiles = next_set_to_shut(state, 0)
    while tiles:
        kit.offer(moves, kit.make_move(Do.SHUT, tiles))
        tiles = next_set_to_shut(state, tiles)


@rule
def apply(state: State, rules: Any, move: int) -> None:
    if kit.kind_of(move) != Do.SHUT:
        roll(state, 1 if move == Do.ROLL_ONE else 2)
        return
    state.open_tiles -= kit.detail_of(move)
    state.score[0] = sum_of(state.open_tiles)
    tell("{seat} chooses to {move}.", state.seat, move)
    if state.open_tiles:
        begin_turn(state, rules)
    else:
        kit.win(state, 0)


@rule
def basic(state: State, rules: Any, player: Player, moves: Moves) -> int:
    if not state.dice.size:
        return Do.ROLL_ONE if sum_of(state.open_tiles) <= 6 else Do.ROLL_TWO
    return moves.move[moves.size - 1]  # sets are offered in the order of their highest tiles


GAME = kit.Game(
    name="shut-the-box",
    title="Shut the Box",
    description="Alone against two dice: shut tiles that add up to each roll, until all nine are shut.",
    topic="Solo and cooperative",
    goal="win",
    low_score_wins=True,
    min_players=1,
    max_players=1,
    options=Options,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": Strategy(basic, "Shuts the highest tiles it can. Rolls one die for 6 or less.")},
    assumptions=["The score is the sum of the tiles left open."],
)
