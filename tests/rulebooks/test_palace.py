from pathlib import Path

import numpy as np
import pytest

from simkit import DealError
from simkit.engine.checked_play import CheckedPlay
from simkit.engine.stepping import Playthrough
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out, table_of

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "palace"
EVERY_VERB = {
    "3": {"effect": "next draws 1 per copy; chosen draws 1"},
    "4": {"effect": "cover or play again"},
    "5": {"effect": "trade hands; skip chosen"},
    "7": {"effect": "next plays lower"},
    "8": {"effect": "see-through; skip next 1 per 8 in the pile"},
    "joker": {"copies": 3, "effect": "reverse; trade hands"},
    "knave": {"copies": 2, "value": 11},
}


def stacked(*hands, scenario="palace", last_cards=False, **keys):
    """Seat 1 is to play on an empty pile, and the draw pile is gone."""
    keys = {"players": len(hands), "rules.swap": False, "rules.starts": "first_seat", **keys}
    game = StackedGame(scenario if scenario == "palace" else SCENARIOS / f"{scenario}.toml", set=keys)
    game.put(game.state.draw_pile)
    for seat, cards in enumerate(hands):
        game.put(game.state.hand[seat], *cards.split())
        if last_cards:
            game.put(game.state.face_up[seat])
            game.put(game.state.face_down[seat])
    return game


@pytest.mark.parametrize(
    ("keys", "hand", "left"),
    [({}, 3, 16), ({"rules.hand_size": 5}, 5, 8), ({"rules.deal_all": True}, 7, 0), ({"players": 6}, 3, 50)],
)
def test_the_deal(keys, hand, left):
    state = StackedGame("palace", set=keys).state
    assert {(state.hand[n].size, state.face_up[n].size, state.face_down[n].size) for n in range(4)} == {
        (hand, 3, 3)
    }
    assert state.draw_pile.size == left


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rules": {"hand_size": 8}}, "need 56, but the deck has 52"),
        ({"rules": {"hand_size": 0, "face_up": 0, "face_down": 0}}, "nobody"),
        ({"rules": {"burn_run": 1}}, "2 or more"),
        ({"cards": {f"c{n}": {"copies": 1, "value": n} for n in range(50)}}, "62 kinds"),
    ],
)
def test_what_cannot_be_played_is_refused(keys, words):
    with pytest.raises(DealError, match=words):
        table_of("palace", **keys)


def test_players_swap_and_then_the_lowest_ordinary_card_starts():
    game = StackedGame("palace", set={"players": 2})
    game.put(game.state.hand[0], "2", "3", "ace")
    game.put(game.state.face_up[0], "6", "6", "6")
    game.put(game.state.hand[1], "4", "9", "9")
    assert game.choice() == "lay 2 face up, and take 6"
    game.play("lay 3 face up, and take 6", "keep these cards", "keep these cards")
    assert (game.cards(game.state.face_up[0]), game.state.seat, game.state.turns) == (["3", "6", "6"], 1, 1)


@pytest.mark.parametrize(("starts", "seats"), [("first_seat", {0}), ("random", {0, 1, 2, 3})])
def test_who_starts_without_swapping(starts, seats):
    table = table_of("palace", rules={"starts": starts, "swap": False})
    plays = [Playthrough(table, 0, game) for game in range(30)]
    assert {play.state.seat for play in plays} == seats and {play.state.turns for play in plays} == {1}


def test_a_card_must_match_or_beat_and_the_hand_is_refilled():
    game = stacked("6 6 9", "5 6 king", "3 4 5")
    game.put(game.state.draw_pile, "ace", "ace", "ace")
    game.play("play 2x 6")
    assert (game.cards(game.state.hand[0]), game.legal_moves()) == (
        ["9", "ace", "ace"],
        ["play 1x 6", "play 1x king"],
    )
    game.play("play 1x king")
    assert game.legal_moves() == ["pick up the pile"]
    game.play("pick up the pile")
    assert (game.state.hand[2].size, game.state.seat) == (6, 0)


def test_a_two_resets_and_a_ten_burns_for_another_turn():
    game = stacked("ace 3 5", "2 10 4")
    game.play("play 1x ace")
    assert game.legal_moves() == ["play 1x 2", "play 1x 10"]
    game.play("play 1x 2", "play 1x 3", "play 1x 10")
    assert (game.state.burnt.size, game.state.pile.size, game.state.seat) == (4, 0, 1)


@pytest.mark.parametrize(
    ("keys", "burnt", "seat"),
    [({}, 4, 1), ({"rules.after_burn": "next"}, 4, 0), ({"rules.burn_run": 0}, 0, 0)],
)
def test_four_of_a_value_burn_the_pile_under_any_names(keys, burnt, seat):
    game = stacked("jack jack 3", "knave knave 3", **{"cards.knave": EVERY_VERB["knave"]}, **keys)
    game.play("play 2x jack", "play 2x knave")
    assert (game.state.burnt.size, game.state.seat) == (burnt, seat)


def test_a_flipped_card_that_does_not_fit_is_picked_up():
    game = stacked("9 3", "", last_cards=True)
    game.put(game.state.face_down[1], "4")
    game.play("play 1x 9", "flip a face-down card")
    assert (game.cards(game.state.hand[1]), game.state.over) == (["4", "9"], False)


def test_the_last_to_hold_cards_loses_unless_the_first_out_wins():
    game = stacked("10", "3 9", "4", last_cards=True)
    game.play("play 1x 10", "play 1x 3")
    assert not game.state.over
    game.play("play 1x 4")
    assert game.winners == [0, 2]
    game = stacked("10", "3 9", "4", last_cards=True, **{"rules.first_out_wins": True})
    game.play("play 1x 10")
    assert game.winners == [0]


def test_after_a_seven_the_next_plays_lower_and_only_the_next():
    game = stacked("7 3 9", "5 7 9 10", scenario="seven-lower")
    game.play("play 1x 7")
    assert game.legal_moves() == ["play 1x 5", "play 1x 7", "play 1x 10"]
    game.play("play 1x 5")
    assert game.legal_moves() == ["play 1x 9"]


@pytest.mark.parametrize(("eights", "seat"), [(1, 2), (2, 3), (3, 0)])
def test_each_eight_skips_a_player(eights, seat):
    game = stacked("8 8 8 3", "9", "9", "9", scenario="eight-skips")
    game.play(f"play {eights}x 8")
    assert game.state.seat == seat


def test_an_eight_is_see_through():
    game = stacked("king 3", "8 3", "9 ace", scenario="eight-see-through")
    game.play("play 1x king", "play 1x 8")
    assert game.legal_moves() == ["play 1x ace"]


def test_a_joker_reverses_and_leaves_the_value_to_beat():
    game = stacked("king 3 ace", "joker joker", "9", scenario="jokers-reverse")
    game.play("play 1x king")
    assert game.legal_moves() == ["play 1x joker"]
    game.play("play 1x joker")
    assert (game.state.seat, game.legal_moves()) == (0, ["play 1x ace"])


def test_cover_is_one_card_in_the_same_turn_and_play_again_is_another_turn():
    game = stacked("4 4 6 6 9", "3", **{"cards.4": EVERY_VERB["4"]})
    game.play("play 1x 4", "choose play again", "play 1x 4", "choose cover")
    assert (game.state.turns, game.legal_moves()) == (2, ["play 1x 6", "play 1x 9"])
    game.play("play 1x 6")
    assert (game.state.turns, game.state.seat) == (3, 1)


def test_one_opponent_is_named_for_all_that_a_card_does():
    game = stacked("5 3", "9", "king ace", **{"cards.5": EVERY_VERB["5"]})
    game.play("play 1x 5")
    assert game.legal_moves() == ["aim it at seat 2", "aim it at seat 3"]
    game.play("aim it at seat 3", "play 1x 9")
    assert (game.cards(game.state.hand[0]), game.state.seat) == (["king", "ace"], 0)


def test_a_player_who_is_made_to_draw_takes_burnt_cards_once_the_draw_pile_is_gone():
    game = stacked("3 3 9", "9", "9", **{"cards.3": EVERY_VERB["3"], "rules.refill": False})
    game.put(game.state.draw_pile, "ace")
    game.put(game.state.burnt, "4", "4")
    game.play("play 2x 3", "aim it at seat 3")
    assert [game.cards(game.state.hand[seat]) for seat in (1, 2)] == [["4", "9", "ace"], ["4", "9"]]


def test_basic_finds_its_lowest_card_in_any_order_of_rows():
    game = stacked("2 king low low 10", "3", **{"cards.low": {"copies": 2, "value": 1}})
    assert game.choice() == "play 2x low"


@pytest.mark.parametrize(("players", "strategy"), [(2, "basic"), (3, "random"), (5, "basic:mistakes=0.3")])
def test_every_verb_keeps_the_contract_and_plays_alike_compiled(players, strategy):
    table = table_of(
        "palace", players=players, strategies=strategy, cards=EVERY_VERB, rules={"max_turns": 150}
    )
    play = CheckedPlay(table, 1)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 1, 0)
    assert np.sum(play.card_counts()) == 57
