import pytest

from simkit.engine.simulator import Simulator
from simkit.testing import StackedGame
from tests.rulebooks.tables import lay_dice, table_of, win_shares


def stacked(first, second):
    game = StackedGame("liars-dice", set={"rules.dice": len(first)})
    lay_dice(game.state.cup[0], first)
    lay_dice(game.state.cup[1], second)
    return game


def test_each_player_has_five_dice_and_the_first_must_bid():
    game = StackedGame("liars-dice")
    assert [cup.size for cup in game.state.cup] == [5, 5]
    assert len(game.legal_moves()) == 60
    assert "call liar" not in game.legal_moves()


def test_a_bid_raises_the_quantity_or_else_the_face():
    game = stacked([1], [2])
    game.play("bid 1 showing 5")
    assert game.legal_moves() == [
        "bid 1 showing 6",
        *(f"bid 2 showing {n}" for n in range(1, 7)),
        "call liar",
    ]
    game.play("bid 2 showing 6")
    assert game.legal_moves() == ["call liar"]


@pytest.mark.parametrize(
    ("bid", "winner"),
    [("3 showing 2", 0), ("4 showing 2", 1), ("1 showing 6", 0), ("2 showing 6", 1), ("1 showing 4", 0)],
)
def test_sixes_are_wild_and_a_bid_that_is_met_wins(bid, winner):
    game = stacked([2, 6], [2, 1])
    game.play(f"bid {bid}", "call liar")
    assert game.winners == [winner]


@pytest.mark.parametrize(
    ("bid", "answer"), [("3 showing 4", "call liar"), ("1 showing 4", "bid 2 showing 2")]
)
def test_basic_calls_what_cannot_be_and_bids_what_it_holds(bid, answer):
    game = stacked([4, 4], [2, 2])
    game.play(f"bid {bid}")
    assert game.choice() == answer


def test_many_games_go_to_basic_against_random():
    results = Simulator(table_of("liars-dice", strategies=["random", "basic"]), 0).play(0, 5000)
    assert win_shares(results)[1].mean() > 0.9
