from collections import Counter

import pytest

from simkit.errors import InputError
from tests.rulebooks.tough_luck.stacked import Worded

FIRST = Counter({**{str(value): 8 for value in range(2, 13)}, "reverse": 4, "clear": 4, "restart": 4})
SECOND = FIRST + Counter(skip=4, trade=4)


def cards_of(game):
    return Counter(dict(zip(game.table.book.card_names, game.card_counts(), strict=True)))


@pytest.mark.parametrize(
    ("scenario", "cards"),
    [
        ({"decks": ["tough-luck"]}, FIRST),
        ({"decks": ["tough-luck-2"]}, SECOND),
        ({"decks": ["tough-luck", "tough-luck-2"]}, FIRST + SECOND),
        ({"players": 2}, FIRST),
        ({"players": 4}, FIRST),
        ({"players": 5}, FIRST + FIRST),
        ({"players": 8}, FIRST + FIRST),
        ({"players": 9}, FIRST + FIRST + FIRST),
        ({"players": 12}, FIRST + FIRST + FIRST),
    ],
)
def test_the_cards_in_play(scenario, cards):
    assert cards_of(Worded(**scenario)) == cards


@pytest.mark.parametrize(
    ("players", "rules", "hand_up_down", "extra"),
    [
        (4, {}, (17, 4, 4), 0),
        (3, {}, (25, 4, 4), 1),
        (7, {"face_down": 8}, (12, 8, 8), 4),
        (4, {"face_down": 0}, (25, 0, 0), 0),
        (4, {"face_down": 6, "face_up": 0}, (19, 0, 6), 0),
        (4, {"face_down": 0, "face_up": 12}, (13, 12, 0), 0),
        (9, {"face_down": 12}, (9, 12, 12), 3),
    ],
)
def test_the_deal_is_even_and_seat_0_starts(players, rules, hand_up_down, extra):
    game = Worded(players=players, rules=rules)
    assert game.sizes() == [hand_up_down] * players
    assert (game.state.undealt.size, game.turn, game.pile) == (extra, (1, 0), "")


def test_a_hand_may_be_dealt_empty():
    game = Worded(cards={"clear": 0}, rules={"face_down": 12})
    assert game.sizes() == [(0, 12, 12)] * 4


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"players": 1}, "players"),
        ({"players": 13}, "players"),
        ({"players": 5, "decks": ["tough-luck"], "rules": {"face_down": 11}}, "110 cards"),
        ({"players": 12, "decks": ["tough-luck"], "rules": {"face_down": "dealer", "face_up": 5}}, "108"),
        ({"rules": {"face_down": 13}}, "face_down"),
        ({"rules": {"face_up": 13}}, "face_up"),
        ({"rules": {"face_down": -1}}, "face_down"),
        ({"rules": {"burn_run": 1}}, "burn_run"),
        ({"rules": {"scoring": "points", "points": {"value": 0, "special": 0}}}, "never end"),
    ],
)
def test_an_impossible_game_is_refused(scenario, cause):
    with pytest.raises(InputError, match=cause):
        Worded(**scenario)


@pytest.mark.parametrize(
    ("players", "rules", "most"), [(4, {}, 8), (8, {}, 6), (12, {}, 4), (8, {"face_up": 5}, 7)]
)
def test_the_last_seat_deals_first_and_picks_a_count_that_fits(players, rules, most):
    game = Worded(players=players, decks=["tough-luck"], rules={"face_down": "dealer", **rules})
    assert game.state.seat == players - 1
    assert game.offered() == {f"deal>{down}" for down in range(4, most + 1)}


@pytest.mark.parametrize(("rules", "sizes"), [({}, (11, 7, 7)), ({"face_up": 2}, (16, 2, 7))])
def test_the_dealers_pick_sets_the_deal_and_is_no_turn(rules, sizes):
    game = Worded(rules={"face_down": "dealer", **rules}).play("deal>7")
    assert (game.sizes(), game.turn) == ([sizes] * 4, (1, 0))
