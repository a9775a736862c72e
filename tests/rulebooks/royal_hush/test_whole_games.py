import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.results import End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.rulebooks.royal_hush.cards import CATEGORIES, JOKER_NAMES
from tests.rulebooks.royal_hush.any_table import SEEDS, SUITED, tables
from tests.rulebooks.tables import (
    assert_compiled_game_is_the_same,
    assert_mean_matches,
    play_out,
    seeded,
    table_of,
    win_shares,
)

EMPTY = dict.fromkeys([*SUITED, "wild", *JOKER_NAMES], 0)
LARGEST = {**dict.fromkeys(SUITED, 4), "wild": 250, "joker_1": 250, "joker_2": 250, "joker_3": 42}


def check_whole_game(table, seed, game):
    play, moves = Playthrough(table, seed, game), []
    for move in play_out(play):
        assert play.card_counts() == list(play.rules.copies)
        assert sum(play.state.coins) + play.state.bank == play.rules.coins
        assert min(play.state.coins) >= 0 and (play.state.bank >= 0 or play.rules.bank_unlimited)
        moves.append(move)
    assert play.was_cut_off or (play.winners and play.state.turns % play.rules.players == 0)
    assert sum(n * pays for n, pays in zip(play.state.hands, play.rules.pays, strict=True)) == sum(
        play.state.score
    )
    assert_compiled_game_is_the_same(play, moves, seed, game)


@seeded(40)
@given(tables(), SEEDS, st.integers(0, 10**9))
def test_cards_and_coins_are_conserved_and_the_compiled_game_is_the_same(table, seed, game):
    check_whole_game(table, seed, game)


@pytest.mark.parametrize("strategies", ["basic", "random"])
@pytest.mark.parametrize(
    ("cards", "rules"),
    [
        ({**EMPTY, "wild": 1}, {"hand_size": 0, "market_size": 0}),
        (LARGEST, {"hand_size": 240, "draw": 1000, "hands_per_turn": 1_000_000}),
        (
            LARGEST,
            {"market_size": 900, "card_cost": 0, "wild_cost": 0, "joker_drawn": "pays", "max_turns": 40},
        ),
    ],
)
def test_extreme_tables(cards, rules, strategies):
    check_whole_game(table_of("royal-hush", cards=cards, rules=rules, strategies=strategies), 0, 0)


def test_the_reference_figures_are_reproduced():
    """Means, with their standard errors, from a separate simulator of the same rules."""
    results = Simulator(table_of("royal-hush"), 0).play(0, 500_000)
    assert_mean_matches("turns", results.game_values["turns"], 28.140, 0.001)
    assert_mean_matches("buys", results.game_values["buys"], 5.250, 0.002)
    assert_mean_matches("shared wins", results.end == End.SHARED, 0.0267, 0.0002)
    for values, share in zip(win_shares(results), [0.2957, 0.2591, 0.2302, 0.2151], strict=True):
        assert_mean_matches("a seat's win share", values, share, 0.0005)
    for values, score in zip(results.seat_values["score"], [17.944, 17.301, 16.842, 16.581], strict=True):
        assert_mean_matches("a seat's score", values, score, 0.006)


def test_the_reference_hands_laid_are_reproduced():
    table = table_of("royal-hush")
    _, trace = Simulator(table, 0).play_traced(0, 50_000)
    *laid, bluffs = trace.games[:, len(table.book.moves) :].T
    means = [2.080, 0.692, 0.332, 2.406, 1.520, 1.833, 0.890, 0.166, 0.031, 0.035]
    for category, values, mean in zip(CATEGORIES, laid, means, strict=True):
        assert_mean_matches(category, values, mean, 0.0014)
    assert not bluffs.any()
