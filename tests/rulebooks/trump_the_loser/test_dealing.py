import pytest

from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from tests.rulebooks.tables import names_in, table_of
from tests.rulebooks.trump_the_loser.stacked import Worded


def test_the_deck_has_its_72_cards():
    assert Worded().card_counts() == [8, 5, 2, 6, 6, 4, 5, 3, 6, 5, 5, 5, 10, 2]


@pytest.mark.parametrize(("players", "size"), [(1, 60), (4, 3), (4, 0), (8, 7)])
def test_no_loser_is_dealt_and_seat_0_starts(players, size):
    game = Worded(players=players, rules={"hand_size": size})
    assert [hand.size for hand in game.by_seat("hand")] == [size] * players
    assert (game.cards("deck")["loser"], game.cards("deck")["big_loser"]) == (10, 2)
    assert game.turn == (1, 0)


def test_the_losers_are_shuffled_in():
    games = [Worded(seed, players=1, rules={"hand_size": 59}) for seed in range(100)]
    places = {names_in(game, game.state.deck).split().index("big_loser") for game in games}
    assert places >= set(range(8))


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"rules": {"hand_size": 16}}, "needs 64 cards .* has 60 without"),
        ({"players": 9}, "1 to 8"),
        ({"rules": {"solo_turns": 0}}, "solo_turns"),
    ],
)
def test_what_cannot_be_played_is_refused(scenario, complaint):
    with pytest.raises(InputError, match=complaint):
        Worded(**scenario)


def test_cards_go_by_their_printed_names():
    names = CardNames(table_of("trump-the-loser").book)
    printed = ["Peek & Pick", "BIG LOSER", "do nothing", "Super Trump", "Pick Two"]
    assert list(map(names.find, printed)) == [
        "peek_pick",
        "big_loser",
        "do_nothing",
        "super_trump",
        "pick_two",
    ]
