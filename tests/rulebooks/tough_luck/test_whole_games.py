import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.errors import RuleError
from simkit.kit import count, require, rule
from tests.rulebooks.tables import (
    assert_compiled_game_is_the_same,
    checked_after_every_move,
    play_out,
    seeded,
    table_of,
)
from tests.rulebooks.tough_luck.any_table import SEEDS, tables


@seeded(60)
@given(tables(), SEEDS, st.integers(0, 10**9))
def test_every_card_is_accounted_for_and_the_compiled_game_is_the_same(table, seed, game):
    play = Playthrough(table, seed, game)
    deck, moves = list(play.rules.copies), []
    assert play.card_counts() == deck
    for move in play_out(play):
        assert play.card_counts() == deck
        moves.append(move)
    assert bool(play.winners) != play.was_cut_off
    assert_compiled_game_is_the_same(play, moves, seed, game)


@rule
def every_card_is_somewhere(state, rules):
    for card in range(len(rules.copies)):
        copies = count(state.pile, card) + count(state.burnt, card) + count(state.undealt, card)
        for seat in range(rules.players):
            copies += count(state.hand[seat], card) + count(state.face_up[seat], card)
            copies += count(state.face_down[seat], card)
        require(copies == rules.copies[card], "a card was lost or made")


@seeded(150)
@given(tables(), SEEDS)
def test_every_card_is_accounted_for_when_compiled(table, seed):
    checked = checked_after_every_move(table, every_card_is_somewhere)
    assert Simulator(checked, seed).play(0, 40) == Simulator(table, seed).play(0, 40)


def test_the_compiled_check_notices_a_missing_card():
    table = checked_after_every_move(table_of("tough-luck"), every_card_is_somewhere)
    table.rules = table.rules.copy()
    table.rules["copies"][0, 0] += 1 << 16  # which a zone's count has no room for
    with pytest.raises(RuleError, match="the deck has 65544"):
        Simulator(table, 0).play(0, 1)
