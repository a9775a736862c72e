import pytest

from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.testing import StackedGame
from tests.released.using import PIG_FILE
from tests.rulebooks.tables import assert_mean_matches, table_of, win_shares


def story(game, number, settings):
    play = Playthrough(table_of(game, **settings), game=number)
    told = []
    while not play.state.over:
        told += play.apply(play.choose())
    return told, play.winners


@pytest.mark.parametrize("settings", [{}, {"strategies": "random", "players": 3, "rules": {"goal": 30}}])
def test_it_plays_the_games_of_the_released_example(settings):
    for number in range(3):
        assert story("pig", number, settings) == story(str(PIG_FILE), number, settings)


def test_basic_holds_at_its_parameter_or_to_win():
    def choice(score, turn_total):
        game = StackedGame("pig", set={"strategies": "basic:hold_at=25", "rules.goal": 50})
        game.state.score[0], game.state.turn_total = score, turn_total
        assert game.legal_moves() == ["roll", "hold"]
        return game.choice()

    assert [choice(0, 24), choice(0, 25), choice(45, 4), choice(45, 5)] == ["roll", "hold", "roll", "hold"]


def test_many_games_give_the_first_player_the_published_share():
    # Neller's exact figure, to four places: nifty.stanford.edu/2010/neller-pig
    results = Simulator(table_of("pig"), 0).play(0, 1_000_000)
    assert_mean_matches("the first player's share", win_shares(results)[0], 0.5347, 0)
