import pytest

from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_mean_matches, scores_of


def stacked(prize, *later, **settings):
    game = StackedGame("goofspiel", set=settings)
    game.put(game.state.prizes, prize)
    game.put(game.state.deck, *reversed(later))
    return game


@pytest.mark.parametrize(
    ("bids", "scores"),
    [
        ((3, 9), [0, 7]),
        ((9, 9), [0, 0]),
        ((4, 4, 5), [0, 0, 7]),
        ((5, 4, 4), [7, 0, 0]),
        ((5, 4, 5), [0, 0, 0]),
    ],
)
def test_the_highest_bid_takes_the_prize_unless_it_is_tied(bids, scores):
    game = stacked("7", "2", players=len(bids))
    game.play(*(f"bid {bid}" for bid in bids))
    assert list(game.state.score) == scores
    assert game.cards(game.state.prizes)[-1] == "2"
    assert f"bid {bids[0]}" not in game.legal_moves()


def test_a_sealed_bid_changes_nothing_that_the_next_seat_sees():
    game = stacked("7", "2")
    game.play("bid 13")
    assert (game.state.seat, game.state.hand[0].size) == (1, 13)


def test_a_tied_prize_is_gone_and_the_most_points_win():
    game = stacked("13", "2", "3")
    game.play("bid 13", "bid 13", "bid 5", "bid 1", "bid 1", "bid 2")
    assert (list(game.state.score), game.winners) == ([2, 3], [1])


def test_match_bids_the_prize_or_the_nearest_that_it_has():
    game = stacked("7", strategies="match")
    assert game.choice() == "bid 7"
    game.put(game.state.hand[0], "2", "9", "12")
    assert game.choice() == "bid 9"
    game.put(game.state.hand[0], "2", "4")
    assert game.choice() == "bid 4"


def test_many_games_put_match_28_points_ahead_of_random():
    matching, random = scores_of("goofspiel", 200_000, strategies=["match", "random"])
    assert_mean_matches("the lead", matching - random, 28, 0)
