import pytest

from tests.rulebooks.trump_the_loser.stacked import after_drawing, stacked

LAST_RESORT, LENIENT = {"super_trump_counters_loser": True}, {"trump_counters_big_loser": True}


@pytest.mark.parametrize(
    ("drawn", "hand", "rules", "left", "held", "discards"),
    [
        ("loser", "trump stop super_trump", {}, "stop super_trump", "", "trump loser"),
        ("loser", "stop super_trump", {}, "super_trump", "stop loser", ""),
        ("loser", "stop super_trump", LAST_RESORT, "super_trump", "stop loser", ""),
        ("loser", "super_trump take", LAST_RESORT, "take", "", "super_trump loser"),
        ("big_loser", "trump super_trump", {}, "trump", "", "super_trump big_loser"),
        ("big_loser", "trump super_trump", LENIENT, "trump", "", "super_trump big_loser"),
        ("big_loser", "trump stop", LENIENT, "stop", "", "trump big_loser"),
        ("big_loser", "stop", LENIENT, "", "stop big_loser", ""),
        ("loser", "stop ditch ditch", {}, "ditch", "", "stop ditch loser"),
        ("big_loser", "stop ditch", LENIENT, "", "", "stop ditch big_loser"),
    ],
)
def test_surviving_a_loser_ends_the_turn(drawn, hand, rules, left, held, discards):
    game = stacked(hand, deck=drawn, **rules).play("draw")
    assert (game.hand(0), game.held(0), game.discards) == (left, held, discards)
    assert (game.turn, game.state.out[0]) == ((2, 1), 0)


@pytest.mark.parametrize(
    ("drawn", "hand", "rules", "cause"),
    [
        ("loser", "super_trump reject", {}, "Loser"),
        ("loser", "reject", LAST_RESORT, "Loser"),
        ("big_loser", "trump stop", {}, "Big Loser"),
        ("big_loser", "reject", LENIENT, "Big Loser"),
        ("loser", "take", {"counter_ends_turn": False}, "Loser"),
    ],
)
def test_a_loser_that_cannot_be_countered_knocks_out(drawn, hand, rules, cause):
    game = stacked(hand, deck=drawn, **rules).play("draw")
    assert (game.hand(0), game.discards, game.turn) == ("", f"{hand} {drawn}", (2, 1))
    assert (game.by_seat("out_turn"), game.causes) == ([1, 0, 0, 0], {f"{cause} on their own draw": 1})


@pytest.mark.parametrize("defence", ["trump", "stop"])
def test_a_play_may_follow_a_countered_loser(defence):
    game = stacked(f"{defence} reject", deck="loser", counter_ends_turn=False).play("draw")
    assert (game.turn, game.offered()) == ((1, 0), {"discard:reject"})
    assert stacked(defence, deck="loser", counter_ends_turn=False).play("draw").turn == (2, 1)


def test_a_drawn_ditch_clears_one_pair_and_is_not_the_play():
    game = stacked("reject").holding(0, "stop loser stop big_loser").play("draw")
    assert (game.held(0), game.discards) == ("stop big_loser", "stop ditch loser")
    assert game.offered() == {"discard:reject"}


def test_a_taken_ditch_clears_a_pair():
    game = after_drawing("take", "ditch").holding(0, "stop loser").play("take>1:ditch")
    assert (game.hand(0), game.held(0), game.discards) == ("", "", "stop take ditch loser")


def test_a_held_pair_cannot_be_played_taken_or_inserted():
    game = after_drawing("take insert").holding(0, "stop loser").holding(1, "stop loser")
    assert game.offered() == {"discard:take", "discard:insert"}


@pytest.mark.parametrize(
    ("spent", "place"), [("discard", "discards"), ("deck", "deck"), ("removed", "removed")]
)
@pytest.mark.parametrize(
    ("hand", "held", "drawn", "losers", "others"),
    [
        ("trump", "", "loser", {"loser": 1}, {"trump": 1}),
        ("super_trump", "", "big_loser", {"big_loser": 1}, {"super_trump": 1}),
        ("", "stop loser", "ditch", {"loser": 1}, {"stop": 1, "ditch": 1}),
        ("take", "stop loser stop loser", "big_loser", {"loser": 2, "big_loser": 1}, {"stop": 2, "take": 1}),
    ],
    ids=["trumped", "super trumped", "ditched", "out"],
)
def test_where_spent_losers_go(spent, place, hand, held, drawn, losers, others):
    game = stacked(hand, deck=drawn, spent_losers=spent).holding(0, held).play("draw")
    expected = {"discards": dict(others), "deck": {}, "removed": {}}
    expected[place].update(losers)
    assert {name: game.cards(name) for name in expected} == expected
    assert game.held(0) == ""
