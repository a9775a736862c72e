"""Royal Hush's house rules."""

from typing import Any, Literal

from simkit import kit
from simkit.kit import Array, DealError, field, option

from .cards import CATEGORIES, LONGEST_HAND, Card, Category

MOST_SUITED_COPIES = 4
MOST_COINS_STORED = 2_000_000_000


def _points(default: int, hand: str, *instead: int) -> Any:
    return option(default, f"Points for {hand}; 0 takes it out", assumed=True, instead=instead)


class Points(kit.Group):
    pair: int = _points(1, "a pair", 2)
    two_pair: int = _points(3, "two pair", 2, 4)
    three_kind: int = _points(4, "three of a kind", 3, 6)
    straight: int = _points(7, "a straight", 5, 8)
    flush: int = _points(8, "a flush", 7, 10)
    full_house: int = _points(10, "a full house", 8, 12)
    four_kind: int = _points(12, "four of a kind", 10, 16)
    straight_flush: int = _points(20, "a straight flush", 15, 25)
    five_kind: int = _points(25, "five of a kind", 0, 30)
    royal_flush: int = _points(30, "a royal flush", 20, 50)


class Options(kit.Options):
    hand_size: int = option(3, "Cards dealt to each player", max=1000)
    start_coins: int = option(4, "Coins that each player starts with")
    later_seat_coins: int = option(0, "Extra starting coins for each seat that plays before yours")
    coins: int = option(32, "Coins in the box; those not handed out are the bank")
    market_size: int = option(3, "Cards turned up as the Market", max=1000)
    draw: int = option(2, "Cards taken by a draw", max=1000)
    card_cost: int = option(2, "The price of a suited card")
    wild_cost: int = option(4, "The price of a Wild")
    cash_value: int = option(1, "Coins paid for a cashed card")
    points: Points = Points()
    refill: Literal["every_purchase", "to_minimum"] = option(
        "every_purchase", "When a bought card is replaced", assumed=True
    )
    joker_drawn: Literal["dead", "pays"] = option("dead", "What a Joker dealt or drawn does", assumed=True)
    bank: Literal["limited", "unlimited"] = option("limited", "Whether the bank can run out", assumed=True)
    hands_per_turn: int = option(1, "Hands that may be laid in a turn", min=1, assumed=True, instead=[2])


class Rules(kit.Rules):
    hand_size: int
    start_coins: int
    later_seat_coins: int
    coins: int
    market_size: int
    draw: int
    card_cost: int
    wild_cost: int
    cash_value: int
    refill_to_minimum: bool
    joker_drawn_pays: bool
    bank_unlimited: bool
    hands_per_turn: int

    # Worked out by `prepare`. A set of categories has one bit for each.
    has_duplicates: bool  # of a suited card
    pays: Array[int] = field(length=Category.size)
    in_play: int  # the categories that pay
    of_size: Array[int] = field(length=LONGEST_HAND + 1)  # those of them with so many cards
    best_of: Array[int] = field(length=1 << len(CATEGORIES))  # for each set; a bluff if none of it pays


def prepare(rules: Rules, options: Options) -> None:
    _check_the_cards(rules)
    _check_the_coins(rules)
    rules.has_duplicates = any(rules.copies[card] > 1 for card in range(Card.WILD))

    pays = [*(getattr(options.points, name) for name in CATEGORIES), 0]
    best = [Category.BLUFF]
    for category, size in enumerate(CATEGORIES.values()):
        rules.pays[category] = pays[category]
        if pays[category]:
            rules.in_play |= 1 << category
            rules.of_size[size] |= 1 << category
        best += [category if pays[category] >= max(pays[rival], 1) else rival for rival in best]
    for categories, category in enumerate(best):
        rules.best_of[categories] = category


def _check_the_cards(rules: Rules) -> None:
    for card in range(Card.WILD):
        if rules.copies[card] > MOST_SUITED_COPIES:
            raise DealError(
                f"the deck has {rules.copies[card]} copies of `{Card[card].name}`; "
                f"a suited card may have up to {MOST_SUITED_COPIES}"
            )
    needed = rules.players * rules.hand_size + rules.market_size
    if needed > rules.deck.size:
        raise DealError(
            f"{rules.players} hands of {rules.hand_size} and a Market of {rules.market_size} need "
            f"{needed:,} cards, but the deck has {rules.deck.size}; "
            "lower `hand_size` or `market_size`, seat fewer players or add cards"
        )


def _check_the_coins(rules: Rules) -> None:
    needed = sum(rules.start_coins + seat * rules.later_seat_coins for seat in range(rules.players))
    if needed > rules.coins and not rules.bank_unlimited:
        lower = "`start_coins` or `later_seat_coins`" if rules.later_seat_coins else "`start_coins`"
        raise DealError(
            f"{rules.players} players start with {needed:,} coins in all, but `coins` is {rules.coins:,}; "
            f"raise `coins` or lower {lower}"
        )
    if rules.bank_unlimited and rules.cash_value * rules.deck.size * rules.max_turns > MOST_COINS_STORED:
        raise DealError(
            "an unlimited bank could pay out more coins than can be stored; lower `cash_value` or `max_turns`"
        )
