"""Tricks of standard cards. A trick is a `Pile`, with the card that was led at the bottom."""

from typing import Any

from simkit.compiler.primitives.hints import either
from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import rule
from simkit.contract.state import KINDS_IN_MASK, Pile, Rules, Zone
from simkit.kit.memory import if_remembered
from simkit.kit.standard_deck import Rank, card_of, count_suit, last_of_suit, suit_of
from simkit.kit.watched_zones import move_card
from simkit.kit.zones import NO_CARD, count

NO_TRUMP = -1
_LAST_POSITION = (1 << 16) - 1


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
def playable_to_trick(hand: Zone, trick: Pile) -> int:
    """All that `can_play_to_trick` allows `hand` to play to `trick`, as a set of bits like its `kinds`."""
    require(len(hand.count) <= KINDS_IN_MASK, "a set of cards has room for 62 kinds; use `can_play_to_trick`")
    if trick.size == 0:
        return hand.kinds
    following = hand.kinds & (1 << Rank.size) - 1 << card_of(Rank.TWO, suit_of(trick.cards[0] + 0))
    return either(following != 0, following, hand.kinds)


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
    return trick.cards[_winning_position(trick, trump)] + 0 if trick.size else NO_CARD


@rule
def _winning_position(trick: Pile, trump: int) -> int:
    """Each card gets one number, which orders them as `beats` does without a branch to guess."""
    best, led = 0, suit_of(trick.cards[0] + 0)
    for position in range(trick.size):
        card = trick.cards[position] + 0
        standing = 2 * (suit_of(card) == trump) + (suit_of(card) == led)
        best = max(best, standing << 32 | card << 16 | _LAST_POSITION - position)
    return _LAST_POSITION - (best & _LAST_POSITION)


@rule
def trick_taker(rules: Rules, trick: Pile, last: int, trump: int) -> int:
    """The seat that played the winning card of `trick`, whole or not, under this `trump`.

    `last` is the seat that played to it last. Play is taken to go up the table of `rules`, missing no seat.
    """
    require(trick.size > 0, "nobody takes a trick that has no cards")
    return (last - (trick.size - 1) + _winning_position(trick, trump)) % rules.players


@rule
def holder_of(hands: Any, card: int) -> int:
    """The first seat that has `card` in `hands`, a `PerSeat` field, as when one card must be led."""
    seat = 0
    while not count(hands[seat], card):
        seat += 1
        require(seat < len(hands), "no seat holds that card")
    return seat
