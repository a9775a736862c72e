"""Primitives, streams, zones and piles. One kernel exercises them all, since compiling is slow."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from simkit import kit
from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives import integers as primitives
from simkit.compiler.primitives.memory import record_at
from simkit.contract.layout import Layout, Sizes
from simkit.contract.state import KINDS_IN_MASK
from simkit.contract.views import view
from simkit.errors import RuleError
from simkit.kit import NO_CARD, Array, Pile, Stream, Zone, field, rule
from simkit.kit.narration import cards_in
from simkit.kit.randomness import move_stream, new_stream, random_word, stream_start

EDGES = [0, 1, -1, 2**31, -(2**32), 2**62, 2**63 - 1, -(2**63)]
WORDS, STEPS = 13, 200


class Places:
    one: Zone
    other: Zone
    common: Zone
    deck: Pile
    discards: Pile
    stream: Stream
    word: int
    computed: Array[int] = field(length=WORDS)
    seen: Array[int] = field(length=7)


@rule
def compute(at, word):
    out, stream = at.computed, at.stream
    out[0], out[1] = primitives.mix(word), primitives.top_bits(word, 7)
    out[2], out[3] = primitives.wrapping_add(word, word), primitives.wrapping_multiply(word, word)
    out[4], out[5], out[6] = kit.lowest_bit(word), kit.highest_bit(word), kit.count_bits(word)
    out[7], out[8] = stream_start(word, word >> 24, 2), random_word(stream)
    out[9], out[10] = kit.random_below(stream, 2**31 - 1), kit.roll(stream, 6)
    out[11] = int(kit.random_fraction(stream) * 2.0**53)
    move = kit.make_move(word & 1023, word >> 10 & 1023, word >> 20 & 1023)
    out[12] = kit.kind_of(move) | kit.detail_of(move) << 10 | kit.extra_of(move) << 20


@rule
def look(at, card):
    seen = at.seen
    seen[0], seen[1], seen[2] = kit.lowest(at.one), kit.highest(at.one), kit.lowest_from(at.one, card)
    seen[3], seen[4], seen[5] = kit.count(at.one, card), kit.count(at.deck, card), kit.top(at.deck)
    seen[6] = kit.lowest(at.other)
    kit.clear(at.common)
    kit.copy_cards(at.one, at.common)
    kit.keep_common(at.common, at.other)


@rule
def rearrange(at, rules, action, card):
    if action == 0:
        kit.clear(at.one)
        kit.clear(at.other)
        kit.clear(at.deck)
        kit.clear(at.discards)
        kit.fill(at.one, rules)
        kit.fill(at.deck, rules)
    elif action == 1:
        kit.deal(at.deck, at.one, min(at.deck.size, 5), at.stream)
    elif action == 2:
        kit.deal(at.one, at.discards, min(at.one.size, 5), at.stream)
    elif action == 3:
        copies = kit.count(at.one, card)
        kit.remove_copies(at.one, card, copies)
        kit.add_copies(at.other, card, copies)
    elif action == 4:
        kit.swap(at.one, at.other)
    elif action == 5:
        kit.move_all(at.other, at.one)
    elif action == 6:
        kit.move_all(at.other, at.deck)
    elif action == 7:
        kit.move_all(at.deck, at.other)
    elif action == 8 and kit.count(at.deck, card):
        kit.move_card(at.deck, at.other, card)
    elif action == 9 and kit.count(at.one, card):
        kit.move_card(at.one, at.deck, card)
    elif action == 12:
        kit.deal(at.deck, at.deck, min(at.deck.size, 3), at.stream)
    elif action == 13:
        kit.deal(at.one, at.other, min(at.one.size, card), at.stream)
    elif action > 9 and at.deck.size + at.discards.size:
        kit.put_under(at.deck, kit.draw_or_reshuffle(at.deck, at.discards, at.stream))


@rule
def step(places, settings, action, card):
    at = record_at(places, 0)
    compute(at, at.word)
    rearrange(at, record_at(settings, 0), action, card)
    look(at, card)


def laid_out(kinds):
    """Empty places, and rules whose deck has two of each kind."""
    sizes = Sizes(2, kinds, 4 * kinds)
    places, rules = (np.zeros(1, Layout(record, sizes).dtype) for record in (Places, kit.Rules))
    rules["copies"], rules["deck"]["size"] = 2, 2 * kinds
    rules["deck"]["cards"][0, : 2 * kinds] = np.repeat(np.arange(kinds), 2)
    return places, rules


def stacked(pile):
    at = view(laid_out(5)[0])
    for card in pile:
        kit.add(at.deck, card)
    return at


@pytest.mark.parametrize("kinds", [11, KINDS_IN_MASK, KINDS_IN_MASK + 8])
def test_compiled_and_plain_agree_with_each_other_and_with_lists(kinds):
    compiled, rules = laid_out(kinds)
    plain = compiled.copy()
    at, kernel = view(plain), compile_kernel(step, (compiled, rules, 0, 0))
    random = np.random.default_rng(kinds)
    words = EDGES + random.integers(-(2**63), 2**63 - 1, 1500).tolist()
    for number, word in enumerate(words):
        action, card = int(random.integers(1, 14)) if number % STEPS else 0, int(random.integers(kinds))
        compiled["word"] = plain["word"] = word
        kernel(compiled, rules, action, card)
        step(plain, rules, action, card)
        assert compiled == plain, (number, action)

        one, other, deck, discards = map(cards_in, (at.one, at.other, at.deck, at.discards))
        assert Counter(one + other + deck + discards) == dict.fromkeys(range(kinds), 4)
        assert (at.one.size, at.other.size) == (len(one), len(other))
        common = sorted((Counter(one) & Counter(other)).elements())
        assert (cards_in(at.common), at.common.size) == (common, len(common))
        if kinds <= KINDS_IN_MASK:
            assert [zone.kinds for zone in (at.one, at.other, at.common)] == [
                sum(1 << card for card in set(cards)) for cards in (one, other, common)
            ]
        assert at.computed[WORDS - 1] == word & 2**30 - 1
        assert list(at.seen) == [
            min(one, default=NO_CARD),
            max(one, default=NO_CARD),
            min((held for held in one if held >= card), default=NO_CARD),
            one.count(card),
            deck.count(card),
            deck[-1] if deck else NO_CARD,
            min(other, default=NO_CARD),
        ]


@pytest.mark.parametrize("cards", [-1, 0, 1, 4, 5, 10])
@pytest.mark.parametrize("place", ["one", "discards", "deck"])
def test_dealing_a_pile_draws_as_one_card_after_another_would(cards, place):
    dealt, drawn = stacked([0, 1, 2, 3, 4] * 2), stacked([0, 1, 2, 3, 4] * 2)
    for at in (dealt, drawn):
        move_stream(at.stream, 7)
    kit.deal(dealt.deck, getattr(dealt, place), cards, dealt.stream)
    for _ in range(cards):
        kit.add(getattr(drawn, place), kit.draw_random(drawn.deck, drawn.stream))
    assert dealt.records == drawn.records


@pytest.mark.parametrize("offered", [0, 4087, 4088, 4090])
@pytest.mark.parametrize(("first", "last"), [(1, 0), (5, 2), (0, 0), (1, 6), (1, 8), (1, 9), (1018, 1023)])
def test_a_range_of_moves_is_offered_whole_or_refused(offered, first, last):
    moves = view(np.zeros(1, Layout(kit.Moves, Sizes(2, 1, 1)).dtype))
    moves.size, wanted = offered, [kit.make_move(3, detail) for detail in range(first, last + 1)]
    if offered + len(wanted) > 4096:
        with pytest.raises(RuleError, match="more than 4,096"):
            kit.offer_range(moves, 3, first, last)
    else:
        kit.offer_range(moves, 3, first, last)
        assert list(moves.move[offered : moves.size]) == wanted


def test_a_filled_zone_has_the_copies_that_prepare_left():
    at, rules = map(view, laid_out(5))
    rules.copies[3] = 0
    kit.fill(at.one, rules)
    assert (list(at.one.count), at.one.size, at.one.kinds) == ([2, 2, 2, 0, 2], 8, 0b10111)


def test_the_seat_after_is_always_at_the_table():
    rules = view(laid_out(5)[1])
    rules.players = 4
    assert [kit.seat_after(rules, seat, 1) for seat in range(-1, 5)] == [0, 1, 2, 3, 0, 0]
    assert [kit.seat_after(rules, seat, -1) for seat in range(-1, 5)] == [3, 3, 0, 1, 2, 3]


def test_a_memo_is_no_place_and_must_list_cards():
    class Remembering:
        hand: Zone
        seen: Zone = field(memo=True)

    class Mistaken:
        seen: int = field(memo=True)

    assert [info.holds_cards for info in Layout(Remembering, Sizes(2, 3, 4)).fields] == [True, False]
    with pytest.raises(TypeError, match="`memo` is for a Zone or a Pile"):
        Layout(Mistaken, Sizes(2, 3, 4))


def test_a_stream_is_splitmix64():
    stream = new_stream(0)
    words = [random_word(stream) % 2**64 for _ in range(3)]
    assert words == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_seeds_games_and_purposes_each_have_their_own_stream():
    starts = {stream_start(seed, game, use) for seed in range(20) for game in range(20) for use in range(20)}
    assert len(starts) == 20**3


def test_piles_keep_their_order():
    at = stacked([0, 1, 2, 1, 3])
    kit.remove(at.deck, 1)
    kit.put_under(at.deck, 4)
    assert kit.draw(at.deck) == 3
    kit.move_all(at.deck, at.discards)
    assert (cards_in(at.deck), cards_in(at.discards)) == ([], [4, 0, 1, 2])
    assert kit.draw_or_reshuffle(at.deck, at.one, at.stream) == NO_CARD


@pytest.mark.parametrize("way", ["shuffle", "from a pile", "from a zone"])
def test_every_order_is_equally_likely(way):
    at, orders = stacked([]), Counter()
    source = at.one if way == "from a zone" else at.deck
    for game in range(1200):
        move_stream(at.stream, stream_start(0, game, 0))
        for card in range(3):
            kit.add(source, card)
        if way == "shuffle":
            kit.shuffle(source, at.stream)
            kit.move_all(source, at.discards)
        else:
            kit.deal(source, at.discards, 3, at.stream)
        orders[tuple(cards_in(at.discards))] += 1
        kit.clear(at.discards)
    assert len(orders) == 6
    assert chisquare(list(orders.values())).pvalue > 1e-4


@pytest.mark.parametrize(
    ("act", "complaint"),
    [
        (lambda at: kit.draw(at.discards), "empty pile"),
        (lambda at: kit.draw_random(at.one, at.stream), "empty zone"),
        (lambda at: kit.remove(at.one, 0), "does not hold it"),
        (lambda at: kit.remove(at.deck, 1), "does not hold it"),
        (lambda at: kit.add(at.one, 5), "no such card"),
        (lambda at: kit.add(at.discards, NO_CARD), "no such card"),
        (lambda at: kit.add(at.deck, 0), "overflowed"),
        (lambda at: kit.random_below(at.stream, 0), "at least 1"),
        (lambda at: kit.make_move(0, 1024), "1,023"),
        (lambda at: setattr(at, "word", 2**63), "overflowed"),
        (lambda at: setattr(at, "word", 0.5), "whole numbers"),
    ],
)
def test_the_impossible_is_refused(act, complaint):
    with pytest.raises(RuleError, match=complaint):
        act(stacked([0] * 20))
