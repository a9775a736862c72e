from collections import Counter

import pytest
from scipy.stats import chisquare

from tests.rulebooks.tough_luck.stacked import Worded, stacked


@pytest.mark.parametrize(
    ("cards", "pile", "rules", "move"),
    [
        ("4 7 7 7 9 restart", "5", {}, "7x3"),
        ("5 5 9", "5", {}, "5x2"),
        ("3 3 9 clear", "", {}, "3x2"),
        ("3 3 9 clear", "", {"lead": "any"}, "3x2"),
        ("| 7 7 9", "5", {}, "7x2"),
        ("| 7 7 9", "5", {"face_up_multiples": False}, "7"),
        ("2 trade reverse skip clear restart", "5", {}, "restart"),
        ("2 trade reverse skip clear", "5", {}, "clear"),
        ("2 trade reverse skip", "5", {}, "skip>1"),
        ("2 trade reverse", "5", {}, "reverse"),
        ("2 trade", "5", {}, "trade>1"),
        ("reverse clear", "", {}, "clear"),
        ("2 | 9", "5", {}, "pick_up"),
        ("| | 2", "5", {}, "flip"),
        ("12", "5", {"voluntary_pickup": True}, "12"),
        ("2 trade", "5", {"voluntary_pickup": True}, "trade>1"),
        ("| | 2", "12", {"voluntary_pickup": True}, "flip"),
    ],
)
def test_basics_move(cards, pile, rules, move):
    assert stacked(cards, pile=pile, **rules).chosen() == move


@pytest.mark.parametrize(("cards", "cover"), [("3 3 4 clear", "3"), ("reverse clear", "clear")])
def test_basic_covers_with_one_copy_of_its_lowest_value(cards, cover):
    assert stacked(f"restart {cards}", pile="9").play("restart").chosen() == cover


@pytest.mark.parametrize(("card", "target"), [("skip", 3), ("trade", 2)])
def test_basic_skips_the_fewest_cards_and_trades_for_the_smallest_hand(card, target):
    others = "2 2 | | 3 3", "2 | 3 3 3", "2 2 2"
    assert stacked(f"{card} 2", *others, pile="9").chosen() == f"{card}>{target}"
    assert stacked(f"| | 2 {card}", *others, pile="9").play("flip").chosen() == f"aim>{target}"


@pytest.mark.parametrize("card", ["skip", "trade"])
@pytest.mark.parametrize(("direction", "target"), [(1, 2), (-1, 3)])
def test_basics_ties_go_to_the_nearest_in_the_direction_of_play(card, direction, target):
    game = stacked(f"{card} 2", "2 2", "2", "2", "2 2", players=5, pile="9")
    game.state.direction = direction
    assert game.chosen() == f"{card}>{target}"


def assert_picks_evenly(game, moves):
    picks = Counter(game.chosen() for _ in range(100 * len(moves)))
    assert set(picks) == set(moves)
    assert chisquare(list(picks.values())).pvalue > 1e-4


@pytest.mark.parametrize("strategy", ["basic", "random"])
def test_a_dealer_picks_evenly_among_the_counts_that_fit(strategy):
    game = Worded(players=8, decks=["tough-luck"], strategies=strategy, rules={"face_down": "dealer"})
    assert_picks_evenly(game, ["deal>4", "deal>5", "deal>6"])


@pytest.mark.parametrize(
    ("cards", "first", "moves"),
    [
        (
            "2 7 7 7 9 reverse reverse clear clear restart restart skip skip trade",
            "",
            "7 7x2 7x3 9 reverse clear restart skip>1 skip>2 trade>1 trade>2",
        ),
        ("restart 2 2 2 9 skip", "restart", "2 9 skip>1 skip>2"),
        ("| | 2 trade", "flip", "aim>1 aim>2"),
    ],
)
def test_random_picks_evenly_among_distinct_moves(cards, first, moves):
    assert_picks_evenly(stacked(cards, pile="5", players=3, strategies="random").play(first), moves.split())
