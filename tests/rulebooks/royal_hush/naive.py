"""A slow Hand finder that tries every choice of cards, and everything that the Wilds could be."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

from simkit.rulebooks.royal_hush.cards import CATEGORIES, Card

SHAPES = {
    (2,): "pair",
    (2, 2): "two_pair",
    (3,): "three_kind",
    (2, 3): "full_house",
    (4,): "four_kind",
    (5,): "five_kind",
}
RUNS = [tuple(range(low, low + 5)) for low in range(9)] + [(0, 1, 2, 3, 12)]


@cache
def _readings(ranks, one_suit, wilds):
    found = set()
    for stand_ins in combinations_with_replacement(range(13), wilds):
        filled = tuple(sorted(ranks + stand_ins))
        found.add(SHAPES.get(tuple(sorted(Counter(filled).values()))))
        if filled in RUNS:
            found.add("straight")
        if len(filled) == 5 and one_suit:
            found.add("flush")
            if filled in RUNS:
                found.add("straight_flush")
            if filled == (8, 9, 10, 11, 12):
                found.add("royal_flush")
    return found - {None}


def readings(cards):
    suited = [card for card in cards if card < Card.WILD]
    if not suited or max(cards) > Card.WILD:
        return set()
    one_suit = len({card % 4 for card in suited}) == 1
    return _readings(tuple(sorted(card // 4 for card in suited)), one_suit, len(cards) - len(suited))


def usual_picks(cards, points):
    choices = {}
    for size in set(CATEGORIES.values()):
        for hand in combinations(sorted(cards), size):
            for category in readings(hand):
                choices.setdefault(category, []).append(hand)
    return {
        category: min(hands, key=lambda hand: (hand.count(Card.WILD), hand[::-1]))
        for category, hands in choices.items()
        if points[category]
    }


def score(hand, points):
    return max((points[category] for category in readings(hand)), default=0)
