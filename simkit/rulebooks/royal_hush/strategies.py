"""Royal Hush's `basic` player."""

from simkit import kit
from simkit.kit import NO_CARD, lowest_bit, lowest_from, option, rule

from .cards import FIRST_JOKER, Card, Category, Do
from .hands import categories_if, categories_in, worth
from .market import affordable, buying, can_cash, cashing
from .options import Rules
from .state import Phase, State


class Patience(kit.Group):
    hold: int = option(7, "The fewest points worth buying for or laying, until the deck runs low")


class BasicPlayer(kit.Player):
    hold: int


@rule
def basic(state: State, rules: Rules, player: BasicPlayer) -> int:
    hand, phase = state.hand[state.seat], state.phase
    if phase == Phase.LAYING:
        category = rules.best_of[categories_in(hand, rules)]
        deck_is_low = state.deck.size <= rules.draw * rules.players
        return (
            category
            if category != Category.BLUFF and (rules.pays[category] >= player.hold or deck_is_low)
            else Do.PASS
        )
    if phase != Phase.CASHING:
        card = best_purchase(state, rules, player.hold)
        if card != NO_CARD:
            return buying(card)
    joker = lowest_from(hand, FIRST_JOKER)
    if (
        joker != NO_CARD
        and phase != Phase.BUYING
        and (phase == Phase.CASHING or should_cash_jokers(state, rules))
    ):
        return cashing(joker)
    return Do.DRAW if phase == Phase.ACTING else Do.STOP


@rule
def best_purchase(state: State, rules: Rules, hold: int) -> int:
    hand, for_sale = state.hand[state.seat], affordable(state, rules)
    best, best_worth = NO_CARD, max(hold - 1, 0) if state.deck.size else 0
    while for_sale:
        card = lowest_bit(for_sale)
        for_sale &= for_sale - 1
        new_worth = worth(rules, categories_if(hand, rules, card, 1))
        if new_worth > best_worth:
            best, best_worth = card, new_worth
    return best if best != NO_CARD and best_worth > worth(rules, categories_in(hand, rules)) else NO_CARD


@rule
def should_cash_jokers(state: State, rules: Rules) -> bool:
    coins, takings = state.coins[state.seat], 0
    for joker in range(FIRST_JOKER, Card.size):
        takings += state.hand[state.seat].count[joker] * rules.cash_value
    return can_cash(state, rules) and (state.deck.size == 0 or coins < rules.card_cost <= coins + takings)
