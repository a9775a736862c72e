import random
from collections import Counter

import numpy as np
import pytest
from numba import njit

from simkit.kit import add, clear, remove
from simkit.kit.narration import cards_in
from simkit.rulebooks.royal_hush.cards import CATEGORIES, Card, Category
from simkit.rulebooks.royal_hush.hands import categories_if, categories_in, worth
from simkit.rulebooks.royal_hush.play import lay
from tests.rulebooks.royal_hush import naive
from tests.rulebooks.royal_hush.stacked import Worded
from tests.rulebooks.tables import table_of


def random_hand(chance):
    """From a few ranks and suits, so that rare categories and duplicates are common."""
    low, ranks = chance.randrange(13), chance.choice([1, 2, 5, 6, 13])
    suits = chance.sample(range(4), chance.randint(1, 4))
    deck = [(low + rank) % 13 * 4 + suit for rank in range(ranks) for suit in suits] * chance.choice(
        [1, 1, 2, 4]
    )
    suited = chance.sample(deck, min(len(deck), chance.randint(0, 8)))
    return (
        suited
        + [Card.WILD] * chance.choice([0, 0, 0, 1, 1, 2, 3, 5])
        + [Card.size - 1] * chance.randint(0, 1)
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_finder_agrees_with_a_naive_one(seed):
    chance, seen = random.Random(seed), Counter()
    changed = {name: chance.choice([0, 1, 5, 5, 9, 20]) for name in CATEGORIES} if seed else {}
    game = Worded(cards={"AS": 4}, rules={"points": changed})
    state, rules, hand = game.state, game.rules, game.state.hand[0]
    points = dict(zip(Category.words, rules.pays, strict=True))
    for _ in range(300):
        cards = random_hand(chance)
        picks = naive.usual_picks(cards, points)
        clear(hand)
        for card in cards:
            add(hand, card)
        found = categories_in(hand, rules)
        assert {name for bit, name in enumerate(CATEGORIES) if found >> bit & 1} == picks.keys(), cards
        assert worth(rules, found) == max(map(points.get, picks), default=0)
        if cards:
            card = chance.choice(cards)
            remove(hand, card)
            assert categories_if(hand, rules, card, 1) == found
            add(hand, card)
        for category, pick in picks.items():
            clear(state.laid[0])
            state.score[0] = state.events = 0
            lay(state, rules, 0, Category.words.index(category), 0)
            assert tuple(cards_in(state.laid[0])) == pick, (cards, category)
            assert state.score[0] == naive.score(pick, points)
            for card in pick:
                add(hand, card)
        seen.update(picks.keys())
    assert seen.keys() == {name for name in CATEGORIES if points[name]}


@njit
def count_five_card_sets(states, settings, cards):
    hand, rules, counts = states[0].picked, settings[0], np.zeros(11, np.int64)
    for a in range(cards):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    clear(hand)
                    for card in (a, b, c, d):
                        add(hand, card)
                    for e in range(d):
                        counts[rules.best_of[categories_if(hand, rules, e, 1)]] += 1
    return counts


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (52, [0, 40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]),
        (53, [13, 204, 3_120, 6_552, 7_804, 20_532, 137_280, 123_552, 1_268_088, 1_302_540]),
    ],
)
def test_the_five_card_poker_counts_are_exact(cards, expected):
    table = table_of("royal-hush")
    *lesser, royal, nothing = count_five_card_sets(np.zeros(1, table.book.state.dtype), table.rules, cards)
    lesser[Category.words.index("straight_flush")] += royal
    assert [*reversed(lesser), nothing] == expected
