from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.stepping import Playthrough
from simkit.kit.randomness import new_stream
from tests.rulebooks.tables import names_in, play_out, seeded, stack
from tests.rulebooks.tough_luck.any_table import SEEDS, tables
from tests.rulebooks.tough_luck.stacked import stacked

HIDDEN = ("hand", "face_down", "undealt", "unseen")


def resampled(play, seat, position):
    guess = play.copy()
    stream = new_stream(position)
    play.game.resample(guess.state, guess.rules, seat, stream)
    return guess


def certain_cards(game, seat):
    """For each hand, the cards that it holds in every one of `seat`'s guesses."""
    guesses = [resampled(game, seat, position) for position in range(40)]
    certain = []
    for owner in range(game.rules.players):
        cards = Counter(game.hand(owner).split())
        for guess in guesses:
            cards &= Counter(guess.hand(owner).split())
        certain.append(" ".join(cards.elements()))
    return certain


def with_spare_cards(game):
    stack(game, game.state.undealt, "clear " * 20)
    return game


def test_a_seat_starts_knowing_only_its_own_hand():
    game = with_spare_cards(stacked("3 4", "5 6", "7 8", players=3))
    assert certain_cards(game, 1) == ["", "5 6", ""]


def test_picked_up_cards_are_remembered_until_they_are_played():
    game = with_spare_cards(stacked("3 9", "2 4", pile="10 11", players=2)).play("pick_up")
    assert certain_cards(game, 1) == ["10 11", "2 4"]
    assert certain_cards(game.play("2 10"), 1) == ["11", "4"]


def test_a_known_copy_is_taken_to_go_before_an_unseen_one():
    game = with_spare_cards(stacked("3 10", "2 4", pile="10 11", players=2)).play("pick_up 2 10")
    assert certain_cards(game, 1) == ["11", "4"]


def test_a_failed_flip_is_remembered():
    game = with_spare_cards(stacked("| | 5 3", "2 4", pile="10", players=2)).play("flip")
    assert certain_cards(game, 1) == ["3 10", "2 4"]


@pytest.mark.parametrize(
    ("seat", "known"), [(0, ["7 8", "", "3 4"]), (1, ["", "5 6", ""]), (2, ["7 8", "", "3 4"])]
)
def test_only_those_who_trade_know_both_hands(seat, known):
    game = with_spare_cards(stacked("trade 3 4", "5 6", "7 8", pile="9", players=3)).play("trade>2")
    assert certain_cards(game, seat) == known


def test_picked_up_cards_are_followed_through_a_trade():
    game = with_spare_cards(stacked("3", "trade | 2", "7 8", pile="9", players=3)).play("pick_up trade>0")
    assert certain_cards(game, 2) == ["", "9", "7 8"]


def test_a_passed_hand_stays_known_to_whoever_held_it():
    game = stacked("2 3 4", "5 6", "7 8", players=3, timer="pass_hands", timer_seconds=6)
    assert certain_cards(with_spare_cards(game).play("2"), 0) == ["7 8", "3 4", ""]


def test_a_new_round_is_unknown_again():
    game = stacked("trade 3", "| 5", pile="9", players=12, scoring="points").play("trade>1")
    assert game.state.rounds == 2
    assert certain_cards(game, 0) == [game.hand(0), *[""] * 11]


def test_an_unseen_card_is_as_likely_in_any_hidden_place():
    game = stacked("2 | | 3", "trade | | 4", players=2)
    stack(game, game.state.undealt, "5")
    found = Counter()
    for position in range(400):
        state = resampled(game, 0, position).state
        places = state.face_down[0], state.hand[1], state.face_down[1], state.undealt
        found[[names_in(game, place) for place in places].index("trade")] += 1
    assert all(abs(found[place] - 100) <= 4 * 75**0.5 for place in range(4))


def hidden_sizes(play):
    return [place.size for place in (*play.state.hand, *play.state.face_down, play.state.undealt)]


@seeded(50)
@given(tables(), SEEDS, st.integers(0, 120), st.integers(0, 11))
def test_a_guess_keeps_what_the_seat_sees_and_can_be_played_on(table, seed, moves, seat):
    play, seat = Playthrough(table, seed), seat % table.players
    list(islice(play_out(play), moves))
    guess = resampled(play, seat, seed)
    assert (guess.card_counts(), hidden_sizes(guess)) == (play.card_counts(), hidden_sizes(play))
    assert names_in(play, guess.state.hand[seat]) == names_in(play, play.state.hand[seat])
    for name in set(play.state.records.dtype.names) - set(HIDDEN):
        assert np.array_equal(guess.state.records[name], play.state.records[name]), name

    # A guess differs from the game only in what the seat cannot see, so it must lead to the same guesses.
    again, direct = resampled(guess, seat, 1), resampled(play, seat, 1)
    for name in HIDDEN:
        assert np.array_equal(again.state.records[name], direct.state.records[name]), name

    for _ in islice(play_out(guess), 20):
        assert guess.card_counts() == play.card_counts()
