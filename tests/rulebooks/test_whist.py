import pytest

import simkit
from simkit.kit import Suit
from simkit.testing import StackedGame
from tests.released.transcripts import BEFORE_DIGESTS, column_digests, file_of
from tests.released.using import HERE


def stacked(*hands):
    game = StackedGame("whist", wording={"play": "{card}"})
    game.state.trump = Suit.HEARTS
    for seat, cards in enumerate(hands):
        game.put(game.state.hand[seat], *cards.split(", "))
    return game


def test_the_trump_is_announced():
    game = StackedGame("whist")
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


def test_sides_that_take_as_many_tricks_share_the_win():
    game = stacked(*(f"{rank} of Clubs, {other} of Spades" for rank, other in ("92", "39", "43", "54")))
    game.play(*(f"{rank} of Clubs" for rank in "9345"), *(f"{rank} of Spades" for rank in "2934"))
    assert (list(game.state.score), game.winners) == ([1, 1, 1, 1], [0, 1, 2, 3])


def test_compiled_games_are_those_of_the_released_example(tmp_path):
    settings = {"strategies": "random", "detail": 50}
    run = simkit.run("whist", set=settings, games=300, seed=7, out=tmp_path)
    recorded = file_of("whist/random").read_text("utf-8").split(BEFORE_DIGESTS)[1].splitlines()
    # The example declared no sides, so it counted wins and leads by seat.
    by_seat = ("replay", "games.end", "seats.win", "moves.leader", "moves.last")
    assert {line for line in recorded if not line.startswith(by_seat)} <= set(column_digests(run))


@pytest.mark.parametrize("seed", range(3))
def test_it_tells_the_same_game_as_the_released_example(seed):
    example = StackedGame(HERE / "0.1.0" / "inputs" / "whist.py", seed=seed, wording={"play": "play {card}"})
    game = StackedGame("whist", seed=seed)
    while not game.state.over:
        assert game.legal_moves() == example.legal_moves()
        example.play(move := game.choice())
        game.play(move)
    assert (game.told, game.winners) == (example.told, example.winners)
