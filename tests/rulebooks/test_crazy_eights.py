import numpy as np
import pytest

from simkit import InputError, kit
from simkit.engine.results import GAME
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import Rank, Suit
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_compiled_game_is_the_same, assert_mean_matches, play_out, table_of


def stacked(*hands, deck=None):
    """The 5 of Hearts lies face up."""
    game = StackedGame("crazy-eights", set={"players": len(hands)}, wording={"play": "{card}"})
    game.put(game.state.pile, "5 of Hearts")
    game.state.suit = Suit.HEARTS
    for seat, cards in enumerate(hands):
        game.put(game.state.hand[seat], *cards.split(", "))
    if deck is not None:
        game.put(game.state.deck, *deck)
    return game


@pytest.mark.parametrize(("players", "each", "cards"), [(2, 7, 52), (5, 5, 52), (6, 5, 104)])
def test_the_deal(players, each, cards):
    state = StackedGame("crazy-eights", set={"players": players}).state
    assert [hand.size for hand in state.hand] == [each] * players
    assert state.deck.size == cards - players * each - 1


def test_an_eight_is_never_turned_up():
    table = table_of("crazy-eights", cards={"8 of Clubs": 60})
    assert Rank.EIGHT not in {kit.rank_of(kit.top(Playthrough(table, 0, n).state.pile)) for n in range(20)}


def test_a_deal_that_could_leave_only_eights_is_refused():
    with pytest.raises(InputError, match="lower `hand_size`"):
        StackedGame("crazy-eights", set={"rules.hand_size": 12})


def test_a_card_matches_suit_or_rank_and_an_eight_names_the_suit():
    game = stacked(
        "5 of Clubs, 6 of Clubs, 8 of Clubs, King of Hearts", "2 of Clubs, 2 of Hearts, 2 of Spades"
    )
    assert game.legal_moves() == ["5 of Clubs", "8 of Clubs", "King of Hearts", "draw"]
    game.play("8 of Clubs", "name Spades")
    assert game.legal_moves() == ["2 of Spades", "draw"]


def test_a_player_may_pass_only_after_five_draws():
    game = stacked("2 of Clubs", "3 of Clubs", deck=["4 of Spades"] * 6)
    for _ in range(5):
        assert game.legal_moves() == ["draw"]
        game.play("draw")
    assert game.legal_moves() == ["pass"]
    game.play("pass")
    assert (game.state.seat, game.legal_moves()) == (1, ["draw"])


def test_going_out_wins_even_with_an_eight_and_the_rest_pay_for_their_cards():
    game = stacked(
        "8 of Clubs", "8 of Spades, 2 of Clubs", "9 of Clubs, 10 of Clubs, Jack of Clubs, Ace of Clubs"
    )
    game.play("8 of Clubs")
    assert (list(game.state.score), game.winners, game.state.blocked) == ([0, 52, 39], [0], 0)


def test_the_lowest_cost_wins_when_nobody_goes_out():
    game = stacked("King of Clubs", "2 of Hearts, 3 of Clubs, 4 of Clubs", deck=[])
    game.play("pass", "2 of Hearts", "pass", "pass")
    assert not game.state.over
    game.play("pass")
    assert (list(game.state.score), game.winners, game.state.blocked) == ([10, 7], [1], 1)


def test_basic_saves_an_eight_and_then_names_its_longest_suit():
    assert stacked("8 of Hearts, 2 of Hearts, 9 of Hearts", "2 of Clubs").choice() == "9 of Hearts"
    game = stacked("8 of Hearts, 2 of Clubs, 2 of Spades, 3 of Spades", "3 of Clubs")
    game.play(game.choice())
    assert game.choice() == "name Spades"


@pytest.mark.parametrize("players", [2, 7])
def test_compiled_games_are_the_same(players):
    play = Playthrough(table_of("crazy-eights", players=players), 1)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 1, 0)


def test_compiled_random_play_gives_the_figures_of_open_spiel():
    simulator = Simulator(table_of("crazy-eights", players=4, strategies="random"), 1)
    results, trace = simulator.play_traced(0, 20_000)
    assert_mean_matches("moves", np.bincount(trace.moves[:, GAME]), 82.7, 0.1)
    assert_mean_matches("nobody goes out", results.game_values["blocked"], 0.654, 0.003)
