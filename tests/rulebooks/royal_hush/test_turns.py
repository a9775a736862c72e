import pytest

from simkit.rulebooks.royal_hush.cards import Category
from tests.rulebooks.royal_hush.stacked import stacked


def test_a_turn_is_one_action_and_then_a_hand():
    game = stacked("5C 5H", market="2H wild")
    assert game.offered() == {"draw", "buy:2H", "buy:wild", "cash:5C", "cash:5H"}
    assert game.play("buy:2H").offered() == {"stop", "buy:2S"}
    assert game.play("stop").offered() == {"pass", "lay_pair", "bluff:2H", "bluff:5C", "bluff:5H"}
    game.play("lay_pair")
    assert (game.cards("laid", 0), game.each("score"), game.state.seat) == ("5C 5H", [1, 0], 1)
    assert game.told[-2:] == ["Seat 1 lays 5 of Clubs, 5 of Hearts face down.", "A pair, for 1 point."]


@pytest.mark.parametrize(
    ("deck", "rules", "hand"),
    [
        ("2C 3C 4C", {}, "2C 3C AS"),
        ("2C 3C 4C", {"draw": 3}, "2C 3C 4C AS"),
        ("2C", {}, "2C AS"),
        ("", {}, "AS"),
        ("joker_3 2C 3C", {}, "2C AS joker_3"),
    ],
)
def test_drawing(deck, rules, hand):
    game = stacked("AS", deck=deck, **rules).play("draw")
    assert (game.cards("hand", 0), game.each("coins")) == (hand, [4, 4])


def test_a_drawn_joker_may_pay_and_be_replaced():
    game = stacked("AS", deck="joker_3 2C 3C 4C", joker_drawn="pays").play("draw")
    assert (game.cards("hand", 0), game.cards("discards"), game.each("coins")) == (
        "2C 3C AS",
        "joker_3",
        [7, 7],
    )


def test_buying_pays_the_bank_and_refills_after_each_card():
    game = stacked("", market="2H wild", deck="3C 4C 5C", purses=(9, 0), card_cost=3, wild_cost=5)
    game.play("buy:wild buy:3C")
    assert (game.cards("hand", 0), game.cards("market")) == ("3C wild", "2H 4C")
    assert (game.each("coins"), game.state.bank, game.state.buys) == ([1, 0], 31, 2)
    assert not game.offered("buy")


def test_only_affordable_cards_are_offered():
    assert stacked(market="2H wild", purses=(3, 0)).offered("buy") == {"buy:2H"}
    assert stacked(market="2H wild", purses=(1, 0), wild_cost=1).offered("buy") == {"buy:wild"}


def test_buying_goes_on_with_an_empty_deck():
    assert stacked(deck="").play("buy:2H buy:7S").cards("market") == "QC"


def test_jokers_turned_up_pay_everyone_at_once():
    game = stacked(deck="joker_1 joker_2 3C 4C", purses=(2, 0)).play("buy:2H")
    assert (game.each("coins"), game.cards("discards")) == ([3, 3], "joker_1 joker_2")
    assert game.offered("buy") == {"buy:3C", "buy:7S", "buy:QC"}


@pytest.mark.parametrize(("bank", "coins"), [("limited", [5, 4, 5]), ("unlimited", [7, 5, 7])])
def test_a_poor_bank_pays_round_the_table_from_the_buyer(bank, coins):
    game = stacked(deck="2C 3C joker_3 4C", players=3, coins=14, bank=bank).play("draw pass buy:2H")
    assert game.each("coins") == coins


@pytest.mark.parametrize(("refill", "sizes"), [("every_purchase", [4, 4]), ("to_minimum", [3, 3])])
def test_refill(refill, sizes):
    game = stacked(market="2H 7S QC KC", refill=refill)
    assert [game.play(word).state.market.size for word in ("buy:2H", "buy:7S")] == sizes


def test_cashed_cards_join_the_market_but_jokers_are_discarded():
    game = stacked("3C AS wild joker_3", market="2H", cash_value=2).play("cash:wild cash:joker_3")
    assert (game.cards("market"), game.cards("discards"), game.each("coins")) == (
        "2H wild",
        "joker_3",
        [8, 4],
    )
    assert game.offered() == {"stop", "cash:3C", "cash:AS"}


def test_the_bank_must_pay_in_full():
    assert not stacked("3C 4C", coins=11, cash_value=2).play("cash:3C").offered("cash")
    assert not stacked("3C", coins=8).offered("cash")
    assert stacked("3C", coins=0, bank="unlimited").offered("cash") == {"cash:3C"}


def test_an_empty_hand_ends_the_turn():
    assert stacked("3C").play("cash:3C").state.seat == 1


def test_a_bluff_scores_nothing():
    game = stacked("joker_1").play("draw bluff:joker_1")
    assert (game.cards("laid", 0), game.each("score"), game.state.seat) == ("joker_1", [0, 0], 1)


@pytest.mark.parametrize(
    ("hand", "move", "points", "laid", "score"),
    [
        ("AC AD 9H wild", "lay_pair", {}, "AC AD", 1),
        ("5C 5D 9H 9S", "lay_two_pair", {}, "5C 5D 9H 9S", 3),
        ("5C 5D wild wild", "lay_two_pair", {}, "5C 5D wild wild", 12),
        ("5C 5D 5H 5S", "lay_three_kind", {}, "5C 5D 5H", 4),
        ("AC 2D 3H 4S 5C 6C", "lay_straight", {}, "2D 3H 4S 5C 6C", 7),
        ("AC 2D 3H 4S 5C", "lay_straight", {}, "2D 3H 4S 5C AC", 7),
        ("2S 5S 9S AS AS", "lay_flush", {}, "2S 5S 9S AS AS", 8),
        ("5C 5D 9H 9S wild", "lay_full_house", {"full_house": 11}, "5C 5D 9H 9S wild", 11),
        ("5C 5D 5H 5S", "lay_four_kind", {}, "5C 5D 5H 5S", 12),
        ("2C 3C 4C 5C 6C", "lay_flush", {}, "2C 3C 4C 5C 6C", 20),
        ("2C 3C 4C 5C 6C", "lay_straight", {"straight_flush": 0}, "2C 3C 4C 5C 6C", 8),
        ("5C 5D 5H 5S wild", "lay_five_kind", {}, "5C 5D 5H 5S wild", 25),
        ("10C JC QC KC AC", "lay_royal_flush", {}, "10C JC QC KC AC", 30),
        ("10C JC QC KC AC", "lay_straight_flush", {"royal_flush": 1}, "10C JC QC KC AC", 20),
    ],
)
def test_a_hand_scores_its_best_reading(hand, move, points, laid, score):
    game = stacked(hand, deck="", points=points).play(f"draw {move}")
    assert (game.cards("laid", 0), game.state.score[0]) == (laid, score)


@pytest.mark.parametrize(
    ("hand", "points"),
    [("wild wild wild", {}), ("joker_1 joker_1 2C", {}), ("QC KD AH 2S 3C", {}), ("2C 2D", {"pair": 0})],
)
def test_what_is_no_hand(hand, points):
    assert not stacked(hand, deck="", points=points).play("draw").offered("lay")


def test_more_hands_a_turn():
    game = stacked("2C 2D 3C 3D 4C 4D", deck="", hands_per_turn=2).play("draw lay_pair")
    assert game.state.seat == 0
    assert (game.play("lay_pair").state.seat, game.each("score")) == (1, [2, 0])


def test_the_last_round_is_played_out_and_points_win():
    game = stacked("2C 2D", "AC AD AH", deck="9C", purses=(0, 4, 9), players=3).play(
        "draw lay_pair draw pass"
    )
    assert not game.state.over and not any(game.state.hands)
    game.play("draw pass")
    assert (game.winners, game.each("score"), game.state.turns) == ([0], [1, 0, 0], 3)
    assert list(game.state.hands) == [1] + [0] * 10


@pytest.mark.parametrize(("purses", "winners"), [((3, 5, 4), [1]), ((5, 4, 5), [0, 2])])
def test_coins_break_ties_or_the_win_is_shared(purses, winners):
    assert stacked(deck="", players=3, purses=purses).play("draw pass " * 3).winners == winners


def test_the_turn_cap_leaves_no_winner_and_ties_are_tallied_as_the_later_category():
    game = stacked("8C 9C 10C JC QC", max_turns=2, points={"flush": 20}).play("draw lay_flush draw pass")
    assert game.was_cut_off and not game.winners
    assert game.state.hands[Category.words.index("straight_flush")] == sum(game.state.hands) == 1
