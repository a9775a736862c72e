"""Kuhn and Leduc poker. Both are small enough to solve from their own rules."""

from collections import Counter, defaultdict
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

from simkit.engine.stepping import Playthrough
from simkit.errors import DealError
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_mean_matches, scores_of, table_of

DECKS = {"kuhn-poker": ["jack", "queen", "king"], "leduc-poker": ["jack", "queen", "king"] * 2}


def deal(state, cards):
    """Each place with its card: one for each seat, and the third on top of the deck."""
    return zip((state.hand[0], state.hand[1], state.deck), cards, strict=True)


@pytest.mark.parametrize(
    ("name", "cards", "moves", "chips"),
    [
        ("kuhn-poker", "king queen jack", "check check", 1),
        ("kuhn-poker", "jack king queen", "bet fold", 1),
        ("kuhn-poker", "jack queen king", "bet call", -2),
        ("kuhn-poker", "king jack queen", "check bet fold", -1),
        ("kuhn-poker", "queen jack king", "check bet call", 2),
        ("leduc-poker", "jack king queen", "raise fold", 1),
        ("leduc-poker", "jack king queen", "raise raise fold", -3),
        ("leduc-poker", "jack king queen", "check check check check", -1),
        ("leduc-poker", "jack king jack", "check raise call raise call", 7),
        ("leduc-poker", "king jack queen", "raise raise call check raise raise call", 13),
        ("leduc-poker", "queen queen king", "raise call raise call", 0),
    ],
)
def test_the_score_is_the_chips_won(name, cards, moves, chips):
    game = StackedGame(name)
    for place, card in deal(game.state, cards.split()):
        game.put(place, card)
    game.play(*moves.split())
    assert list(game.state.score) == [chips, -chips]
    assert game.winners == [seat for seat in (0, 1) if game.state.score[seat] >= 0]


def test_leduc_allows_two_raises_a_round_and_the_first_seat_opens_both():
    game = StackedGame("leduc-poker")
    assert game.legal_moves() == ["check", "raise"]
    game.play("raise", "raise")
    assert game.legal_moves() == ["fold", "call"]
    game.play("call")
    assert (game.state.seat, game.state.board.size, game.legal_moves()) == (0, 1, ["check", "raise"])


@pytest.mark.parametrize("name", DECKS)
def test_too_small_a_deck_is_refused(name):
    with pytest.raises(DealError, match="at least"):
        table_of(name, decks=[], cards={"king": 1})


class Tree:
    """The whole game in sequence form. A sequence is what a seat knew when it last moved, and that move."""

    def __init__(self, name):
        self.sequences = [{None: 0}, {None: 0}]
        # By what the seat knows: the sequence that led there, and those that follow.
        self.decisions = [{}, {}]
        self._payoffs = defaultdict(float)
        deals = Counter(permutations(DECKS[name], 3))
        for cards, ways in deals.items():
            play = Playthrough(table_of(name))
            for place, card in deal(play.state, cards):
                play.put(place, [card])
            self._walk(play, cards, ways / deals.total(), (), (0, 0))
        self.payoffs = np.zeros([len(own) for own in self.sequences])
        for pair, chips in self._payoffs.items():
            self.payoffs[pair] = chips

    def _walk(self, play, cards, chance, history, last):
        if play.state.over:
            self._payoffs[last] += chance * play.state.score[0]
            return
        seat, legal = play.state.seat, play.legal_moves()
        board = tuple(play.names_in(play.state.board)) if hasattr(play.state, "board") else ()
        known, numbers = (cards[seat], board, history), self.sequences[seat]
        following = [numbers.setdefault((known, move), len(numbers)) for move in legal]
        self.decisions[seat][known] = last[seat], following
        for move, sequence in zip(legal, following, strict=True):
            after = play.copy()
            after.apply(move)
            self._walk(after, cards, chance, (*history, move), (*last[:seat], sequence, *last[seat + 1 :]))

    def constraints(self, seat):
        """A plan is a chance for each sequence, and meets `matrix @ plan == totals`."""
        matrix = np.zeros((len(self.decisions[seat]) + 1, len(self.sequences[seat])))
        matrix[0, 0] = 1
        for row, (before, following) in enumerate(self.decisions[seat].values(), 1):
            matrix[row, before], matrix[row, following] = -1, 1
        return matrix, np.eye(len(matrix))[0]

    def random_plan(self, seat):
        plan = np.ones(len(self.sequences[seat]))
        for before, following in self.decisions[seat].values():
            plan[following] = plan[before] / len(following)
        return plan

    def best_against_random(self, seat):
        gains = (-self.payoffs.T if seat else self.payoffs) @ self.random_plan(1 - seat)
        matrix, totals = self.constraints(seat)
        return -linprog(-gains, A_eq=matrix, b_eq=totals).fun

    def value(self):
        """The first seat's best plan, and the dual of the second's best reply to it, in one program."""
        (first, totals), (second, duals) = self.constraints(0), self.constraints(1)
        return -linprog(
            np.concatenate([np.zeros(first.shape[1]), -duals]),
            A_ub=np.hstack([-self.payoffs.T, second.T]),
            b_ub=np.zeros(second.shape[1]),
            A_eq=np.hstack([first, np.zeros((len(first), len(second)))]),
            b_eq=totals,
            bounds=[(0, None)] * first.shape[1] + [(None, None)] * len(second),
        ).fun


tree_of = cache(Tree)


def test_kuhn_has_its_known_values():
    tree = tree_of("kuhn-poker")
    assert tree.random_plan(0) @ tree.payoffs @ tree.random_plan(1) == pytest.approx(1 / 8)
    assert tree.value() == pytest.approx(-1 / 18)


def test_leduc_has_its_known_values():
    tree = tree_of("leduc-poker")
    assert tree.value() == pytest.approx(-0.085606, abs=5e-7)
    assert (tree.best_against_random(0) + tree.best_against_random(1)) / 2 == pytest.approx(2.3736, abs=5e-5)


@pytest.mark.parametrize(("strategy", "chips"), [("random", 1 / 8), ("basic", -1 / 18)])
def test_many_games_of_kuhn_give_the_first_player(strategy, chips):
    assert_mean_matches("chips", scores_of("kuhn-poker", 1_000_000, strategies=strategy)[0], chips, 0)


def test_many_games_of_leduc_agree_with_its_tree_and_basic_beats_random():
    tree = tree_of("leduc-poker")
    exact = tree.random_plan(0) @ tree.payoffs @ tree.random_plan(1)
    assert_mean_matches("chips", scores_of("leduc-poker", 500_000, strategies="random")[0], exact, 0)
    assert scores_of("leduc-poker", 50_000, strategies=["basic", "random"])[0].mean() > 0.3
