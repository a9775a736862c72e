"""Mistakes that the uncompiled rules catch, at the designer's own line."""

import numba
import pytest

import simkit
from simkit.compiler.error_messages import explain_compile_error
from simkit.testing import StackedGame

SCORING = "state.score[seat] += PRIZES[move]"
CHOICE = "return kit.highest(state.hand[state.seat])"


def failure_of(file):
    verification = simkit.verify(file, games=4)
    assert not verification
    return verification.failed_check, repr(verification)


@pytest.mark.parametrize(
    "reading",
    [
        "state.deck.cards[-1]",
        "state.played.cards[state.played.size]",
        "rules.deck.cards[30]",
        "len(state.played.cards)",
        "sum(state.played.cards)",
        "state.played.cards.max()",
        "int(0 in state.played.cards)",
        "sum(state.played.cards[1:])",
        "sum(state.played.cards[:-1])",
        "sum(state.played.cards[::-1])",
        "sum(state.played.cards[state.played.size - 2 : state.played.size])",
        "state.played.cards[-1] = 0",
    ],
)
def test_the_leftovers_past_a_piles_end_are_out_of_bounds(game_with, reading):
    check, words = failure_of(game_with(SCORING, f"state.luck = {reading}"))
    assert check == "bounds"
    assert "line 43" in words
    assert "`kit.top(pile)`" in words


def test_the_leftovers_past_the_legal_moves_stop_a_run(game_with):
    game_with(
        "def basic(state, rules, player)",
        "def basic(state, rules, player, moves)",
        CHOICE,
        "return moves.move[-1]",
    )
    with pytest.raises(simkit.RuleError, match=r"(?s)line 54.*moves.move\[moves.size - 1\]"):
        simkit.run("game.py", games=5)


def test_the_cards_in_use_read_freely_and_so_does_a_full_pile(game_with):
    game = StackedGame(game_with("holds=30", "holds=3"))
    pile = game.state.played
    game.put(pile, "high", "low")
    assert (list(pile.cards[: pile.size]), pile.cards[: pile.size][-1], list(pile.cards[2:2])) == (
        [2, 0],
        0,
        [],
    )
    pile.cards[pile.size] = 1
    pile.size += 1
    assert (list(pile.cards), pile.cards[-1], len(pile.cards)) == ([2, 0, 1], 1, 3)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("len(state.played)", "`pile.size`"),
        ("state.played[0]", "`pile.cards[position]`"),
        ("state.played.append(move)", "`kit.add`"),
        ("for card in state.hand[seat]: pass", "`for card in range(len(zone.count)):`"),
        ("move in state.hand[seat]", "`kit.count(zone, card) > 0`"),
        ("if state.deck: pass", "`pile.size > 0`"),
        ("state.hand[seat].count(move)", "square brackets"),
        ("state[seat]", "name one of its fields"),
        ("state.luk = 1", "did you mean `luck`?"),
        ('kit.tell("{suit}", "Hearts")', "{n} and {word}"),
        ('kit.tell("{card}", "Hearts")', "the blank for text is {word}"),
        ('kit.tell("{word}", move)', "`SUITS[suit]`"),
    ],
)
def test_a_misuse_says_what_to_write(game_with, line, advice):
    _, words = failure_of(game_with(SCORING, line))
    assert "line 43" in words
    assert advice in words


@pytest.mark.parametrize("offer", ["kit.offer(moves, 7)", "kit.offer_range(moves, 7, 0, 1)"])
def test_a_move_of_an_unnamed_kind_is_shown_where_it_is_offered(game_with, offer):
    _, words = failure_of(game_with("kit.offer(moves, card)", offer))
    assert all(part in words for part in ("line 36", "the move 7", "kit.make_move"))


def test_a_prepare_that_was_never_passed_is_pointed_out(game_with):
    prepare = "def prepare(rules, options):\n    raise kit.DealError('too few')\n\n\nGAME ="
    _, words = failure_of(game_with("GAME =", prepare, "3, state.deal", "30, state.deal"))
    assert "add `prepare=prepare` to `Game(...)`" in words
    assert "raise `kit.DealError`" not in words


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda state: len(state.played), "`pile.size`"),
        (lambda state: [card for card in state.scratch if card], "`if zone.count[card]:`"),
        (lambda state: 1 in state.scratch, "`kit.count(zone, card) > 0`"),
        (lambda state: not state.played, "`pile.size > 0`"),
    ],
)
def test_the_compiler_gives_the_same_advice(game_with, function, advice):
    state = numba.from_dtype(StackedGame(game_with()).state.records.dtype)
    with pytest.raises(numba.TypingError) as refusal:
        numba.njit(function).compile((state,))
    assert advice in str(explain_compile_error("Prizes", [], refusal.value))
