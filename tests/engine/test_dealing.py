"""Dealing from a zone, uncompiled. `test_kit.py` holds compiled deals equal to these."""

from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare, multivariate_hypergeom

from simkit import kit
from simkit.contract.views import view
from simkit.errors import RuleError
from simkit.kit.narration import cards_in
from simkit.kit.randomness import move_stream, new_stream, rough_word, stream_start
from tests.engine.test_kit import laid_out


def holding(copies, game=0):
    at = view(laid_out(len(copies))[0])
    refill(at, copies, game)
    return at


def refill(at, copies, game):
    for place in (at.one, at.other, at.deck):
        kit.clear(place)
    for card, count in enumerate(copies):
        kit.add_copies(at.one, card, count)
    move_stream(at.stream, stream_start(0, game, 0))


def drawn_from_a_list(cards, wanted):
    """Each word is a fraction, whose digits in a falling base are the places."""
    stream, drawn = new_stream(stream_start(0, 0, 0)), []
    while len(drawn) < wanted:
        word = rough_word(stream) % 2**64
        for _ in range(4 if wanted - len(drawn) >= 4 and len(cards) <= 1024 else 1):
            place, word = divmod(word * len(cards), 2**64)
            drawn.append(cards.pop(place))
    return drawn


@pytest.mark.parametrize("copies", [[3, 0, 1, 5, 2], [300, 0, 700, 1, 900]])
@pytest.mark.parametrize("wanted", [-1, 0, 1, 3, 4, 5, 8, 11])
@pytest.mark.parametrize("place", ["other", "deck"])
def test_a_deal_matches_draws_from_a_list(copies, wanted, place):
    at = holding(copies)
    left, destination = cards_in(at.one), getattr(at, place)
    kit.add(destination, 1)
    expected = [1, *drawn_from_a_list(left, wanted)]
    kit.deal(at.one, destination, wanted, at.stream)
    assert cards_in(destination) == (expected if place == "deck" else sorted(expected))
    assert (cards_in(at.one), at.one.size, destination.size) == (left, len(left), len(expected))
    for zone in (at.one, at.other):
        assert zone.kinds == sum(1 << card for card in set(cards_in(zone)))


def test_every_order_of_five_cards_is_equally_likely():
    at, orders = holding([1] * 5), dict.fromkeys(permutations(range(5)), 0)
    for game in range(3600):
        refill(at, [1] * 5, game)
        kit.deal(at.one, at.deck, 5, at.stream)
        orders[tuple(cards_in(at.deck))] += 1
    assert chisquare(list(orders.values())).pvalue > 1e-4


def test_hands_are_hypergeometric():
    copies, hands = [2, 3, 5], Counter()
    at = holding(copies)
    for game in range(3000):
        refill(at, copies, game)
        kit.deal(at.one, at.other, 6, at.stream)
        hands[tuple(at.other.count)] += 1
    expected = 3000 * multivariate_hypergeom.pmf(list(hands), copies, 6)
    assert expected.sum() == pytest.approx(3000)
    assert chisquare(list(hands.values()), expected).pvalue > 1e-4


def test_a_zone_dealt_to_itself_stays_whole():
    at = holding([2, 3, 5])
    kit.deal(at.one, at.one, 4, at.stream)
    assert (list(at.one.count), at.one.size) == ([2, 3, 5], 10)


@pytest.mark.parametrize(
    ("copies", "wanted", "complaint"), [([2, 3], 6, "empty zone"), ([20_000, 20_000], 1, "overflowed")]
)
def test_an_impossible_deal_is_refused(copies, wanted, complaint):
    at = holding(copies)
    with pytest.raises(RuleError, match=complaint):
        kit.deal(at.one, at.other, wanted, at.stream)
