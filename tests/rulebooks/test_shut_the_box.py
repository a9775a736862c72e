from functools import cache

import pytest

from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import detail_of
from simkit.rulebooks.shut_the_box.game import EVERY_TILE, Do, begin_turn, next_set_to_shut
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_mean_matches, lay_dice, table_of

ROLLS = {
    Do.ROLL_ONE: [([face], 1 / 6) for face in range(1, 7)],
    Do.ROLL_TWO: [([total // 2, total - total // 2], (6 - abs(total - 7)) / 36) for total in range(2, 13)],
}


def stacked(tiles, dice, one_die=False):
    game = StackedGame("shut-the-box", set={"rules.one_die": one_die})
    game.state.open_tiles = sum(1 << tile - 1 for tile in tiles)
    lay_dice(game.state.dice, dice)
    return game


def test_any_set_of_open_tiles_with_the_sum_may_be_shut():
    game = stacked([1, 2, 3, 4, 7, 9], [4, 6])
    assert game.legal_moves() == ["shut 1 + 2 + 3 + 4", "shut 1 + 2 + 7", "shut 3 + 7", "shut 1 + 9"]
    assert game.choice() == "shut 1 + 9"


def test_shutting_the_last_tile_wins():
    game = stacked([2, 5], [3, 4])
    game.play("shut 2 + 5")
    assert (game.winners, game.state.score[0]) == ([0], 0)


def test_a_roll_that_no_tiles_make_loses_and_the_rest_are_scored():
    game = stacked([1, 5], [1, 4])
    game.play("shut 5")
    assert (game.state.over, game.winners, game.state.score[0]) == (True, [], 1)


def test_one_die_is_a_choice_only_once_7_8_and_9_are_shut():
    game = stacked([1, 6, 7], [3, 4], one_die=True)
    game.play("shut 7")
    assert game.legal_moves() == ["roll one die", "roll two dice"]
    game.play("roll one die")
    assert game.state.dice.size == 1
    game = stacked([1, 6, 7], [3, 4], one_die=True)
    game.play("shut 1 + 6")
    assert game.state.dice.size == 2


def chance_to_shut(one_die, options):
    """Exactly, by the game's own rules, for a player who takes the best of `options(play)`."""
    play = Playthrough(table_of("shut-the-box", rules={"one_die": one_die}))

    @cache
    def before_rolling(tiles):
        if not tiles:
            return 1.0
        play.state.open_tiles = tiles
        play.call(begin_turn)
        rolls = [Do.ROLL_TWO] if play.state.dice.size else options(play)
        return max(sum(chance * after_rolling(tiles, dice) for dice, chance in ROLLS[roll]) for roll in rolls)

    def after_rolling(tiles, dice):
        play.state.open_tiles = tiles
        lay_dice(play.state.dice, dice)
        moves = options(play) if next_set_to_shut(play.state, 0) else []
        return max((before_rolling(tiles - detail_of(move)) for move in moves), default=0)

    return before_rolling(EVERY_TILE)


@pytest.mark.parametrize(("one_die", "best"), [(False, 0.071432), (True, 0.097614)])
def test_the_best_chance_is_the_known_one(one_die, best):
    assert chance_to_shut(one_die, Playthrough.legal_moves) == pytest.approx(best, abs=5e-7)


@pytest.mark.parametrize(("one_die", "documented"), [(False, 0.069583), (True, 0.094766)])
def test_many_games_give_basic_its_exact_chance(one_die, documented):
    exact = chance_to_shut(one_die, lambda play: [play.choose()])
    assert exact == pytest.approx(documented, abs=5e-7)
    results = Simulator(table_of("shut-the-box", rules={"one_die": one_die}), 0).play(0, 200_000)
    assert_mean_matches("the share of boxes shut", results.winners, exact, 0)
