import random
from dataclasses import replace
from functools import reduce
from itertools import product

import pytest

from simkit import kit
from simkit.errors import RuleError
from simkit.kit import NO_TRUMP, Names, Rank, StandardCard, Suit
from simkit.rulebooks import whist
from simkit.scenario.loading import load_scenario
from simkit.testing import StackedGame


def test_a_card_has_a_rank_a_suit_and_a_constant():
    for (rank, rank_word), (suit, suit_word) in product(enumerate(Rank.words), enumerate(Suit.words)):
        card = getattr(StandardCard, f"{rank_word}_of_{suit_word}".upper())
        assert (kit.rank_of(card), kit.suit_of(card), kit.card_of(rank, suit)) == (rank, suit, card)
    assert StandardCard.words[StandardCard.TEN_OF_HEARTS] == "10 of Hearts"
    assert StandardCard.words[StandardCard.QUEEN_OF_SPADES] == "Queen of Spades"
    assert sum(kit.STANDARD_DECK.values()) == StandardCard.size == 52


@pytest.mark.parametrize(
    "text",
    [
        "Card,Count\n10 of Hearts,3\nQueen of Spades,2\n",
        "Card,Count\nten of hearts,3\nQS,2\n",
        "Rank,Suit,Count\n10,♥,3\nQ,spade,2\n",
    ],
)
def test_deck_lists_know_the_cards(text, write):
    table = load_scenario("whist", set={"decks": write("deck.csv", text), "rules.hand_size": 1}).table
    copies = table.rules["copies"][0]
    assert (copies[StandardCard.TEN_OF_HEARTS], copies[StandardCard.QUEEN_OF_SPADES], sum(copies)) == (
        3,
        2,
        5,
    )


@pytest.mark.parametrize(
    ("trick", "trump", "position"),
    [
        ("5 of Clubs, Ace of Spades, 6 of Clubs, 2 of Clubs", NO_TRUMP, 2),
        ("5 of Clubs, 2 of Spades, 6 of Clubs, Ace of Hearts", Suit.SPADES, 1),
        ("5 of Spades, 2 of Clubs, Ace of Spades, 3 of Clubs", Suit.CLUBS, 3),
        ("5 of Spades, Ace of Clubs", Suit.HEARTS, 0),
        ("5 of Spades, 9 of Spades, 9 of Spades", NO_TRUMP, 1),
    ],
)
def test_who_takes_a_trick(trick, trump, position):
    game, cards = StackedGame("whist"), trick.split(", ")
    game.put(game.state.trick, *cards)
    assert StandardCard.words[kit.winning_card(game.state.trick, trump)] == cards[position]
    for leader in range(4):
        last = (leader + len(cards) - 1) % 4
        assert kit.trick_taker(game.rules, game.state.trick, last, trump) == (leader + position) % 4


def cards_in(bits):
    return [card for card in range(62) if bits >> card & 1]


def test_suits_and_ranks_as_sets_of_cards():
    for suit in range(Suit.size):
        assert cards_in(kit.cards_of_suit(suit)) == [kit.card_of(rank, suit) for rank in range(Rank.size)]
    for rank in range(Rank.size):
        assert cards_in(kit.cards_of_rank(rank)) == [kit.card_of(rank, suit) for suit in range(Suit.size)]
    with pytest.raises(RuleError, match="no such suit"):
        kit.cards_of_suit(NO_TRUMP)
    with pytest.raises(RuleError, match="no such rank"):
        kit.cards_of_rank(Rank.size)


def test_whole_hands_and_tricks_are_judged_as_they_are_card_by_card():
    cards, chance = Names(*StandardCard, "Red Joker", "Black Joker"), random.Random(0)
    game = StackedGame(replace(whist.GAME, cards=cards))
    hand, trick = game.state.hand[0], game.state.trick
    for _ in range(300):
        played, trump = (
            chance.choices(range(cards.size), k=chance.randrange(5)),
            chance.choice([NO_TRUMP, *range(4)]),
        )
        game.put(trick, *(cards.words[card] for card in played))
        game.put(hand, *chance.choices(cards.words, k=chance.randrange(6)))
        allowed = [card for card in range(cards.size) if kit.can_play_to_trick(hand, trick, card)]
        assert cards_in(kit.playable_to_trick(hand, trick)) == allowed
        if played:
            best = reduce(
                lambda best, card, trump=trump: card if kit.beats(card, best, trump) else best, played
            )
            assert kit.winning_card(trick, trump) == best


def test_an_empty_trick_has_no_taker_and_a_missing_card_no_holder():
    game = StackedGame("whist", set={"rules.hand_size": 1})
    with pytest.raises(RuleError, match="no cards"):
        kit.trick_taker(game.rules, game.state.trick, 0, NO_TRUMP)
    with pytest.raises(RuleError, match="no seat holds"):
        kit.holder_of(game.state.hand, kit.top(game.state.deck))


@pytest.mark.parametrize(
    ("hand", "lacks"),
    [
        (["2 of Hearts", "3 of Clubs"], set(range(StandardCard.TWO_OF_SPADES, StandardCard.size))),
        (["2 of Spades", "3 of Clubs"], set()),
        (["2 of Hearts", "3 of Spades"], set()),  # a revoke, which shows nothing that is true
    ],
)
def test_only_failing_to_follow_suit_shows_that_a_hand_has_none(hand, lacks):
    game = StackedGame("whist")
    game.put(game.state.trick, "Ace of Spades")
    game.put(game.state.hand[1], *hand)
    kit.play_to_trick(game.state.hand[1], game.state.trick, StandardCard.words.index(hand[0]))
    assert {card for card, lacked in enumerate(game.state.hand[1].lacks) if lacked} == lacks


def test_a_joker_after_the_standard_cards_is_a_suit_of_its_own():
    cards = Names(*StandardCard, "Joker")
    game = StackedGame(replace(whist.GAME, cards=cards))
    game.put(game.state.trick, "Joker")
    game.put(game.state.hand[0], "2 of Clubs", "Joker")
    assert not kit.can_play_to_trick(game.state.hand[0], game.state.trick, StandardCard.TWO_OF_CLUBS)
    game.put(game.state.hand[0], "2 of Clubs")
    kit.play_to_trick(game.state.hand[0], game.state.trick, StandardCard.TWO_OF_CLUBS)
    assert game.state.hand[0].lacks[cards.JOKER]
