import numpy as np
from hypothesis import given
from numba import njit

from simkit.contract.views import view
from simkit.engine.stepping import Playthrough
from simkit.kit.narration import cards_in
from simkit.kit.randomness import new_stream
from simkit.rulebooks.royal_hush.cards import CATEGORIES, FIRST_JOKER, Category
from simkit.rulebooks.royal_hush.knowledge import resample
from tests.rulebooks.royal_hush.any_table import SEEDS, tables
from tests.rulebooks.royal_hush.stacked import Worded, stacked
from tests.rulebooks.tables import play_out, seeded


def stream(seed):
    return new_stream(seed).records


def redealt(play, seat, seed):
    twin = play.copy()
    resample(twin.state, twin.rules, seat, view(stream(seed)))
    return twin


def cards_of(play, seat):
    return cards_in(play.state.hand[seat]), cards_in(play.state.laid[seat]), play.state.score[seat]


def world(play):
    seats = [cards_of(play, seat) for seat in range(play.rules.players)]
    return seats, cards_in(play.state.deck), list(play.state.face_down)


@seeded(20)
@given(tables(), SEEDS)
def test_a_redealt_world_is_consistent_and_owes_nothing_to_the_real_one(table, seed):
    play = Playthrough(table, seed)
    for step, _ in enumerate(play_out(play)):
        if step % 11 or play.state.over:
            continue
        seat, rules = play.state.seat, play.rules
        twin = redealt(play, seat, step)
        assert twin.card_counts() == play.card_counts()
        assert twin.legal_moves() == play.legal_moves()
        assert cards_of(twin, seat) == cards_of(play, seat)
        assert world(redealt(twin, seat, 7)) == world(redealt(play, seat, 7))
        for owner in range(rules.players):
            hand, laid, score = cards_of(twin, owner)
            assert (len(hand), len(laid)) == (play.state.hand[owner].size, play.state.laid[owner].size)
            hands = list(twin.state.face_down)[owner * len(Category.words) :][: len(Category.words)]
            assert score == np.dot(hands, rules.pays)
            assert np.dot(hands, [*CATEGORIES.values(), 1]) <= len(laid)
            assert not rules.joker_drawn_pays or max(hand + laid, default=0) < FIRST_JOKER


def test_a_card_bought_after_a_hand_was_laid_is_still_held():
    game = stacked("5C 5D 9H").play("draw lay_pair draw pass buy:QC stop pass")
    twins = [redealt(game, 1, seed) for seed in range(30)]
    assert all("QC" in twin.cards("hand", 0) for twin in twins)
    assert len({twin.cards("laid", 0) for twin in twins}) > 1


def test_a_card_bought_before_is_held_or_laid():
    game = stacked("2C 5D 9H").play("buy:2H stop lay_pair")
    for seed in range(30):
        twin = redealt(game, 1, seed)
        assert "2H" in twin.cards("hand", 0) + twin.cards("laid", 0)


def test_a_hand_laid_from_bought_cards_alone_is_known():
    game = stacked("", market="2C 2H").play("buy:2C buy:2H lay_pair draw pass draw pass")
    assert {redealt(game, 1, seed).cards("laid", 0) for seed in range(30)} == {"2C 2H"}


def test_a_cashed_card_is_no_longer_remembered():
    game = stacked("9H").play("buy:QC stop pass draw pass cash:QC stop pass")
    assert len({redealt(game, 1, seed).cards("hand", 0) for seed in range(30)}) > 1


@njit
def resample_compiled(states, settings, seat, streams):
    resample(states[0], settings[0], seat, streams[0])


def test_guessed_scores_are_near_the_real_ones_and_the_same_when_compiled():
    real = guessed = 0
    for seed in range(100):
        play = Worded(seed)
        while play.state.turns < 25 and not play.state.over:
            play.apply(play.choose())
        twin = play.copy()
        resample_compiled(twin.state.records, play.table.rules, 0, stream(seed))
        assert world(twin) == world(redealt(play, 0, seed))
        real, guessed = real + sum(play.state.score[1:]), guessed + sum(twin.state.score[1:])
    assert 0.85 < guessed / real < 1.15
