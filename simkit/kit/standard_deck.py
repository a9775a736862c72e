"""The 52 cards, by suit and then from the two up to the ace."""

from simkit.compiler.primitives.integers import is_below, require
from simkit.compiler.rule import rule
from simkit.contract.game import Card
from simkit.contract.names import Names
from simkit.contract.state import Pile, Zone
from simkit.kit.zones import Place, count, for_either

Suit = Names("Clubs", "Diamonds", "Hearts", "Spades")
Rank = Names(
    "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"
)
_NUMERALS = {Rank.words[rank]: str(rank + 2) for rank in range(Rank.JACK)}


def _card(rank: str, suit: str) -> Card:
    name = f"{_NUMERALS.get(rank, rank)} of {suit}"
    spellings = (name, f"{rank} of {suit}", _NUMERALS.get(rank, rank[0]) + suit[0])
    return Card(name, printed=tuple(dict.fromkeys(spellings)))


StandardCard = Names(*(_card(rank, suit) for suit in Suit.words for rank in Rank.words))
STANDARD_DECK = dict.fromkeys(StandardCard.words, 1)
_CLUBS, _TWOS = (1 << Rank.size) - 1, sum(1 << suit * Rank.size for suit in range(Suit.size))


@rule
def suit_of(card: int) -> int:
    """The `Suit` of a standard `card`."""
    return card // Rank.size


@rule
def rank_of(card: int) -> int:
    """The `Rank` of a standard `card`, from 0 for a two to 12 for an ace."""
    return card % Rank.size


@rule
def card_of(rank: int, suit: int) -> int:
    """The standard card of this `rank` and `suit`."""
    return suit * Rank.size + rank


@rule
def cards_of_suit(suit: int) -> int:
    """The standard cards of this `suit`, as a set of bits like a zone's `kinds`."""
    require(is_below(suit, Suit.size), "there is no such suit")
    return _CLUBS << card_of(Rank.TWO, suit)


@rule
def cards_of_rank(rank: int) -> int:
    """The standard cards of this `rank`, as a set of bits like a zone's `kinds`."""
    require(is_below(rank, Rank.size), "there is no such rank")
    return _TWOS << rank


def _count_in_zone(zone: Zone, suit: int) -> int:
    cards, first = 0, card_of(Rank.TWO, suit)
    if is_below(first, max(len(zone.count) - Rank.ACE, 0)):  # a loop of fixed length has no end to guess
        for rank in range(Rank.size):
            cards += zone.count[first + rank]
        return cards
    for card in range(first, last_of_suit(zone, suit) + 1):
        cards += count(zone, card)
    return cards


def _count_in_pile(pile: Pile, suit: int) -> int:
    cards = 0
    for position in range(pile.size):
        cards += suit_of(pile.cards[position] + 0) == suit
    return cards


_count_suit = for_either(_count_in_zone, _count_in_pile)


@rule
def count_suit(place: Place, suit: int) -> int:
    """How many cards of this `suit` lie in `place`, a zone or a pile."""
    return _count_suit(place, suit)


@rule
def last_of_suit(zone: Zone, suit: int) -> int:
    """Cards that a game lists after the 52, such as jokers, make a short suit of their own."""
    return min(card_of(Rank.ACE, suit), len(zone.count) - 1)


# No name in Python starts with a digit, so rules write TWO_OF_CLUBS.
vars(StandardCard).update(
    (f"{Rank.words[rank_of(card)]}_of_{Suit.words[suit_of(card)]}".upper(), card)
    for card in range(StandardCard.size)
)
