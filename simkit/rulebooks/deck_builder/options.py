"""The deck-builder's house rules."""

from simkit import kit
from simkit.kit import PerCard, Zone, option

from .cards import Cards

MOST_CARDS = 5000


class Options(kit.Options):
    hand_size: int = option(5, "Cards drawn for each turn", min=1, max=50)
    actions: int = option(1, "Actions that a turn starts with", max=50)
    buys: int = option(1, "Buys that a turn starts with", min=1, max=50)
    empty_piles: int = option(3, "The game also ends when so many piles are gone", min=1, max=1000)
    solo_goal: int = option(4, "Alone, a player needs so many of the card that ends the game", min=1, max=250)


class Rules(kit.Rules):
    cards: Cards
    hand_size: int
    actions: int
    buys: int
    empty_piles: int
    solo_goal: int

    # Worked out by `prepare`.
    supply: Zone
    starting_deck: Zone
    starting_points: int
    is_money: PerCard[bool]
    is_action: PerCard[bool]
    is_goal: PerCard[bool]
    coins_worth_buying: PerCard[int]  # what a money card gives, unless players start with it
    most_coins: int
