import numpy as np
import pytest

from simkit.engine.simulator import Simulator
from simkit.rulebooks.tough_luck.options import TICKS_A_TURN
from simkit.scenario.loading import load_scenario
from tests.rulebooks.tough_luck.stacked import stacked

PLENTY = "5 " * 40


@pytest.mark.parametrize(
    ("settings", "turns"),
    [
        ({}, 10),
        ({"timer_seconds": 13}, 3),
        ({"timer_seconds": 1}, 1),
        ({"seconds_per_turn": 7}, 9),
        ({"timer_seconds": 2.1, "seconds_per_turn": 0.3}, 7),  # as floats, 2.1 / 0.3 is just over 7
    ],
)
def test_reverse_play_turns_the_direction_at_every_ring(settings, turns):
    game = stacked(*[PLENTY] * 4, timer="reverse_play", burn_run=0, **settings)
    seat = 0
    for step in [1] * (turns - 1) + [-1] * turns + [1]:
        seat = (seat + step) % 4
        assert game.play("5").state.seat == seat


def test_no_timer_rings_by_default():
    game = stacked("3 9", timer_seconds=6).play("3")
    assert (game.turn, game.hand(0)) == ((2, 1), "9")


@pytest.mark.parametrize(
    ("rules", "passed"),
    [({}, ["12", "9", "10", "11"]), ({"timer_direction": "right"}, ["10", "11", "12", "9"])],
)
def test_hands_pass_one_seat_and_back_at_the_next_ring(rules, passed):
    seats = "2 9 | 3", "2 10 | 3 3", "11 | 3 3 3", "12 | 3 3 3 3"
    game = stacked(*seats, timer="pass_hands", timer_seconds=12, **rules).play("2 2")
    assert ([game.hand(seat) for seat in range(4)], game.turn) == (passed, (3, 2))
    assert [up for _, up, _ in game.sizes()] == [1, 2, 3, 4]
    game.place("9", "10", "2 11", "3 12").play("2 3")
    assert [game.hand(seat) for seat in range(4)] == (
        ["12", "9", "10", "11"] if rules else ["10", "11", "12", "9"]
    )


def test_the_timer_waits_for_a_restarts_cover():
    game = stacked("restart 3 4", pile="9", timer="pass_hands", timer_seconds=6).play("restart")
    assert game.hand(0) == "3 4"
    assert game.play("3").hand(1) == "4"


def test_a_lost_turn_does_not_run_the_timer():
    game = stacked("skip 3", "4", "9 5", pile="9", timer="pass_hands", timer_seconds=12).play("skip>1")
    assert game.hand(0) == "3"
    assert game.play("9").hand(1) == "3"


def test_a_last_card_wins_before_the_timer_rings():
    assert stacked("5", "6", timer="pass_hands", timer_seconds=6).play("5").winners == [0]


@pytest.mark.parametrize(("third", "winners"), [("7 | 7", [1]), ("| 7", [1, 3])])
def test_everyone_passed_out_of_cards_wins(third, winners):
    game = stacked("5 | 9", "6", third, "8", timer="pass_hands", timer_seconds=6).play("5")
    assert (game.winners, game.state.turns) == (winners, 1)
    assert game.scores == [10, 0, 10, 5 * (3 not in winners)]


def test_the_lowest_seat_of_several_round_winners_deals_and_the_timer_starts_afresh():
    game = stacked("5 | 9", "6", "| 7", "8", timer="pass_hands", timer_seconds=6, scoring="points").play("5")
    assert (game.state.rounds, game.turn) == (2, (2, 2))
    assert game.place("9", "10", "2 11", "12").play("2").hand(1) == "9"


def test_the_timer_counts_the_turns_of_this_round():
    game = stacked("5", timer="reverse_play", timer_seconds=12, scoring="points").play("5")
    game.place("9", "2 9", "3 9")
    assert [game.play(move).state.seat for move in "23"] == [2, 1]


def test_turns_vary_with_a_deviation_of_half_their_time():
    game = stacked(*[PLENTY] * 4, timer="reverse_play", timer_seconds=3600, burn_run=0, steady_pace=False)
    turns = np.diff([0, *(game.play("5").state.ticks_since_ring for _ in range(150))]) / TICKS_A_TURN
    assert (turns.mean(), turns.std()) == pytest.approx((1, 0.5), rel=0.15)
    assert turns.min() > 0


@pytest.mark.parametrize("timer", ["pass_hands", "reverse_play"])
def test_the_seat_gap_hardly_depends_on_the_pace(timer):
    def gap(seconds, games, steady):
        rules = {"timer": timer, "steady_pace": steady}
        scenario = load_scenario({"game": "tough-luck", "seconds_per_turn": seconds, "rules": rules})
        return np.ptp(Simulator(scenario.table, 0).play(0, games).wins.mean(axis=1))

    assert np.ptp([gap(seconds, 60_000, False) for seconds in (5, 5.5, 6, 6.5, 7, 7.5)]) < 0.02
    assert gap(6, 10_000, True) - gap(5, 10_000, True) > 0.08
