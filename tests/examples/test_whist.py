"""Whist's rules on stacked decks, with nothing but simkit's public names."""

from pathlib import Path

import pytest

from simkit.testing import StackedGame

WHIST = Path(__file__).parents[2] / "examples" / "whist.py"
HEARTS = 2


def stacked(*hands):
    game = StackedGame(WHIST, wording={"play": "{card}"})
    game.state.trump = HEARTS
    for seat, cards in enumerate(hands):
        game.put(game.state.hand[seat], *cards.split(", "))
    return game


def test_the_trump_is_announced():
    game = StackedGame(WHIST)
    assert game.told == [f"{['Clubs', 'Diamonds', 'Hearts', 'Spades'][game.state.trump]} are trumps."]


@pytest.mark.parametrize(
    ("lead", "answers"),
    [("Ace of Spades", ["3 of Spades"]), ("Ace of Clubs", ["2 of Hearts", "3 of Spades"])],
)
def test_a_player_follows_suit_if_they_can(lead, answers):
    game = stacked(lead, "2 of Hearts, 3 of Spades")
    game.play(lead)
    assert game.legal_moves() == answers


@pytest.mark.parametrize(
    ("second", "taker", "winners"), [("2 of Hearts", 2, [1, 3]), ("Ace of Clubs", 3, [0, 2])]
)
def test_a_trump_or_else_the_highest_of_the_suit_led_wins_for_both_partners(second, taker, winners):
    trick = ["9 of Spades", second, "King of Spades", "10 of Spades"]
    game = stacked(*trick)
    assert game.play(*trick)[-1] == f"Seat {taker} takes the trick."
    assert (game.winners, game.legal_moves()) == (winners, [])


def test_basic_does_not_trump_its_partner():
    game = stacked("Ace of Spades", "2 of Spades", "2 of Hearts, 5 of Clubs")
    game.play("Ace of Spades", "2 of Spades")
    assert game.choice() == "5 of Clubs"
