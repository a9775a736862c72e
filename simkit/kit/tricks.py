"""Tricks of standard cards. A trick is a `Pile`, with the card that was led at the bottom."""

from typing import Any

from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import rule
from simkit.contract.state import Pile, Rules, Zone
from simkit.kit.memory import if_remembered
from simkit.kit.standard_deck import Rank, card_of, count_suit, last_of_suit, suit_of
from simkit.kit.watched_zones import move_card
from simkit.kit.zones import NO_CARD, count

NO_TRUMP = -1


@rule
def can_play_to_trick(hand: Zone, trick: Pile, card: int) -> bool:
    """Whether `hand` holds `card`, and may play it to `trick`: it must follow suit if it can."""
    if not count(hand, card):
        return False
    if trick.size == 0:
        return True
    led = suit_of(trick.cards[0] + 0)
    return suit_of(card) == led or count_suit(hand, led) == 0


@rule
def play_to_trick(hand: Zone, trick: Pile, card: int) -> None:
    """Move `card` from `hand` to `trick`.

    If a remembered hand cannot follow suit, everyone knows from then on that it has none of that suit. So in
    a game where nobody need follow suit, use `move_card`.
    """
    move_card(hand, trick, card)
    led = suit_of(trick.cards[0] + 0)
    if suit_of(card) != led:
        _show_void(hand, led)


@if_remembered
def _show_void(hand: Any, suit: int) -> None:
    if count_suit(hand, suit) == 0:
        for card in range(card_of(Rank.TWO, suit), last_of_suit(hand, suit) + 1):
            hand.lacks[card] = 1


@rule
def beats(card: int, best: int, trump: int) -> bool:
    """Whether `card` beats the `best` of a trick so far. `trump` is a `Suit`, or NO_TRUMP.

    Any card beats NO_CARD, and none beats its own twin.
    """
    if best == NO_CARD:
        return True
    return card > best if suit_of(card) == suit_of(best) else suit_of(card) == trump


@rule
def winning_card(trick: Pile, trump: int) -> int:
    """The highest `trump` in `trick`, or else the highest card of the suit led. NO_CARD if it is empty."""
    best = NO_CARD
    for position in range(trick.size):
        if beats(trick.cards[position] + 0, best, trump):
            best = trick.cards[position] + 0
    return best


@rule
def trick_taker(rules: Rules, trick: Pile, last: int, trump: int) -> int:
    """The seat that played the winning card of `trick`, whole or not, under this `trump`.

    `last` is the seat that played to it last. Play is taken to go up the table of `rules`, missing no seat.
    """
    require(trick.size > 0, "nobody takes a trick that has no cards")
    best, position = winning_card(trick, trump), 0
    while trick.cards[position] != best:
        position += 1
    return (last - (trick.size - 1) + position) % rules.players


@rule
def holder_of(hands: Any, card: int) -> int:
    """The first seat that has `card` in `hands`, a `PerSeat` field, as when one card must be led."""
    seat = 0
    while not count(hands[seat], card):
        seat += 1
        require(seat < len(hands), "no seat holds that card")
    return seat
