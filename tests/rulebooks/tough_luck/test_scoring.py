import pytest

from tests.rulebooks.tough_luck.stacked import Worded, stacked

LEFT_OVER = ("5", "2 trade | 12 clear | skip", "reverse | restart | trade 3", "| | 7")


@pytest.mark.parametrize(
    ("points", "scores"),
    [({}, [0, 50, 45, 5]), ({"value": 1, "special": 10, "trade": 100}, [0, 122, 121, 1])],
)
def test_cards_left_in_every_zone_cost_points(points, scores):
    game = stacked(*LEFT_OVER, points=points).play("5")
    assert (game.scores, game.winners, game.state.over, game.state.rounds) == (scores, [0], True, 1)


def test_a_match_deals_afresh_with_direction_and_skips_reset():
    game = stacked("skip 2", "reverse 2", "3 3", "3", pile="3", scoring="points")
    game.play("skip>2 reverse pick_up 3")
    assert (game.state.over, game.state.rounds, game.scores) == (False, 2, [30, 5, 10, 0])
    assert (game.turn, game.pile, game.sizes()) == ((5, 0), "", [(19, 4, 4)] * 4)
    assert (sum(game.card_counts()), game.state.pickups) == (108, 1)
    assert game.place("2 9", "2 9").play("2 2").turn == (7, 2)


def test_the_seat_after_the_rounds_winner_starts_and_totals_add_up():
    game = stacked("2", "5", "3", "3 3", pile="4", scoring="points").play("pick_up 5")
    assert (game.turn, game.scores) == ((3, 2), [10, 0, 5, 10])
    game.place("7", "7", "2 9", "3").play("2 3")
    assert (game.turn, game.scores, game.state.rounds) == ((5, 0), [15, 5, 10, 10], 3)


def test_whoever_is_traded_out_of_cards_deals_next():
    game = stacked("trade | 5", "2", "8", pile="7", scoring="points").play("trade>2")
    assert (game.state.rounds, game.state.seat) == (2, 3)


def test_each_rounds_winner_picks_the_face_down_count():
    game = Worded(rules={"face_down": "dealer", "scoring": "points"}).play("deal>4")
    game.place("2 9", "5").play("2 5")
    assert (game.state.seat, game.offered()) == (1, {f"deal>{down}" for down in range(4, 9)})
    assert (game.play("deal>8").turn, game.sizes()) == ((3, 2), [(9, 8, 8)] * 4)


@pytest.mark.parametrize(
    ("before", "rules", "winners"),
    [
        ([0, 149, 0, 0], {}, []),
        ([0, 150, 0, 0], {}, [0]),
        ([60, 150, 20, 50], {}, [3]),
        ([55, 150, 20, 50], {}, [0, 3]),
        ([0, 0, 0, 0], {"target_score": 50}, [0]),
        ([0, 0, 0, 0], {"target_score": 51}, []),
    ],
)
def test_the_lowest_total_wins_once_someone_reaches_the_target(before, rules, winners):
    game = stacked(*LEFT_OVER, scoring="points", **rules)
    game.state.score[:4] = before
    assert (game.play("5").winners, game.state.over) == (winners, bool(winners))


def test_the_turn_cap_counts_each_round_afresh_and_ends_the_match():
    game = stacked("2 9", "5", scoring="points", max_turns=2).play("2 5")
    assert not game.place("9", "9", "2 9", "3 9").play("2").state.over
    assert (game.play("3").was_cut_off, game.winners, game.state.turns) == (True, [], 4)
