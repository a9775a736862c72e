import pytest

from tests.rulebooks.trump_the_loser.stacked import after_drawing, stacked


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("do_nothing shuffle super_trump", "do_nothing"),
        ("shuffle", "shuffle"),
        ("trump do_nothing", "draw"),
        ("stop shuffle", "draw"),
        ("take", "draw"),
    ],
)
def test_basic_avoids_drawing_when_unprotected(hand, move):
    assert stacked(hand).chosen() == move


@pytest.mark.parametrize(
    ("hands", "move"),
    [
        (["take pick_three", "stop", "trump", "trump"], "take>2:trump"),
        (["take", "super_trump", "", "stop"], "take>3:stop"),
        (["take", "ditch", "super_trump"], "take>2:super_trump"),
        (["take pick_two pick_three peek_pick", "ditch"], "pick_three>1"),
        (["pick_two peek_pick", "trump stop", "stop super_trump", "trump"], "pick_two>2"),
        (["peek_pick insert", "ditch"], "peek_pick"),
        (["insert", "trump stop", "", "ditch"], "insert>3"),
        (["insert", "", "trump", "ditch"], "insert>2"),
        (["insert take trump"], "discard:insert"),
        (["trump ditch reject"], "discard:ditch"),
    ],
)
def test_basic_makes_the_first_play_that_it_can(hands, move):
    assert after_drawing(*hands).chosen() == move


@pytest.mark.parametrize(
    ("card", "move"), [("take", "take>2:stop"), ("pick_two", "pick_two>2"), ("insert", "insert>2")]
)
def test_nearest_counts_onward_from_the_player(card, move):
    game = stacked("do_nothing stop", "", "stop", "stop", deck=card).play("do_nothing draw")
    assert game.chosen() == move


def test_basic_challenges_only_those_who_are_in():
    assert after_drawing("pick_two", "", "trump", "stop").without(1).chosen() == "pick_two>2"
    assert after_drawing("pick_two take", players=1).chosen() == "discard:pick_two"


def test_basic_keeps_everything_if_it_may():
    assert after_drawing("ditch", must_play=False).chosen() == "keep_all"
    assert after_drawing("peek_pick", must_play=False).chosen() == "peek_pick"


def test_basic_rejects_gives_up_its_worst_and_picks_the_best():
    assert after_drawing("insert", "reject").play("insert>1").chosen() == "reject"
    assert after_drawing("insert", "trump take stop").play("insert>1").chosen() == "give_up:take"
    assert after_drawing("peek_pick", deck="loser stop take").play("peek_pick").chosen() == "pick_peeked:stop"


def test_standing_counts_the_defences_in_hand():
    game = stacked("trump trump stop super_trump", "reject ditch").holding(1, "stop loser")
    assert [game.game.standing(game.state, game.rules, seat) for seat in (0, 1)] == [4, 0]
