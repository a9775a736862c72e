import pytest

from simkit.errors import DealError
from simkit.rulebooks.royal_hush.cards import Card
from tests.rulebooks.royal_hush.stacked import Worded

NO_SUITED = {card.name: 0 for card in Card[: Card.WILD]}


def test_the_default_table():
    game = Worded()
    assert game.card_counts() == [1] * 52 + [6, 2, 2, 2]
    assert [hand.size for hand in game.state.hand[:4]] == [3] * 4
    assert (game.each("coins"), game.state.bank) == ([4] * 4, 16)
    assert (game.state.market.size, game.state.deck.size, game.state.seat) == (3, 49, 0)


def test_cards_go_by_their_printed_names(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("card,count\n10 of Hearts,4\nace of spades,3\nWild,5\nJoker 2,1\nJC,2\n")
    game = Worded(decks=[str(deck)])
    copies = dict(zip(game.table.book.card_names, game.card_counts(), strict=True))
    assert {name: n for name, n in copies.items() if n} == {
        "10H": 4,
        "JC": 2,
        "AS": 3,
        "wild": 5,
        "joker_2": 1,
    }


def test_the_set_up_options():
    rules = {"hand_size": 5, "start_coins": 2, "later_seat_coins": 3, "coins": 20, "market_size": 6}
    game = Worded(players=3, rules=rules)
    assert (game.each("coins"), game.state.bank) == ([2, 5, 8], 5)
    assert (game.state.hand[2].size, game.state.market.size) == (5, 6)


@pytest.mark.parametrize("seed", range(5))
def test_jokers_turned_up_for_the_first_market_go_back_unpaid(seed):
    game = Worded(seed, cards={"joker_1": 200})
    assert game.state.market.size == 3 and "joker" not in game.cards("market")
    assert (game.cards("discards"), game.state.bank) == ("", 16)


def test_a_deck_of_jokers_leaves_the_market_empty():
    game = Worded(cards={**NO_SUITED, "wild": 0, "joker_1": 20})
    assert (game.state.market.size, game.state.deck.size) == (0, 12)


def test_dealt_jokers_may_pay_and_be_replaced():
    game = Worded(
        cards={"joker_1": 100, "joker_2": 0, "joker_3": 0}, rules={"joker_drawn": "pays", "coins": 999}
    )
    assert all(hand.size == 3 for hand in game.state.hand[:4])
    assert not any("joker" in game.cards("hand", seat) for seat in range(4))
    assert game.state.discards.size > 0 and game.each("coins") == [4 + game.state.discards.size] * 4


@pytest.mark.parametrize(
    ("scenario", "complaint"),
    [
        ({"rules": {"coins": 15}}, "16 coins in all"),
        ({"players": 8, "rules": {"later_seat_coins": 1}}, "later_seat_coins"),
        ({"rules": {"hand_size": 16}}, "need 67 cards"),
        ({"cards": {"AS": 5}}, "5 copies of `AS`"),
        ({"rules": {"bank": "unlimited", "cash_value": 1_000_000}}, "lower `cash_value`"),
    ],
)
def test_impossible_tables_are_refused(scenario, complaint):
    with pytest.raises(DealError, match=complaint):
        Worded(**scenario)
