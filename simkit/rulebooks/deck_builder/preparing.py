"""Checking a scenario of the deck-builder, and sorting its cards."""

from simkit import kit
from simkit.kit import DealError

from .cards import Kind
from .options import MOST_CARDS, Options, Rules
from .verbs import Verb


def prepare(rules: Rules, options: Options) -> None:
    cards, kinds = rules.cards, range(len(rules.copies))
    for card in kinds:
        kit.add_copies(rules.supply, card, rules.copies[card])
        kit.add_copies(rules.starting_deck, card, cards.start[card])
        rules.starting_points += cards.start[card] * cards.points[card]
        rules.is_money[card] = cards.kind[card].count[Kind.MONEY] > 0
        is_played = cards.effect[card].first_step > 0 and not rules.is_money[card]
        rules.is_action[card] = is_played or cards.kind[card].count[Kind.ACTION] > 0
        if rules.is_money[card] and rules.copies[card] and not cards.start[card]:
            rules.coins_worth_buying[card] = cards.effect[card].amount[Verb.COINS]
    rules.most_coins = max(rules.coins_worth_buying[card] for card in kinds)
    add_starting_cards(rules)
    mark_goals(rules, options)


def add_starting_cards(rules: Rules) -> None:
    """A sheet's counts are the supply's, so these join the cards that the engine keeps track of."""
    if not rules.starting_deck.size:
        raise DealError(
            "the players have no cards to start with; give some a `start`, or add the deck `base`"
        )
    if (total := rules.deck.size + rules.players * rules.starting_deck.size) > MOST_CARDS:
        raise DealError(f"with the players' own there are {total:,} cards; the limit is {MOST_CARDS:,}")
    for card in range(len(rules.copies)):
        rules.copies[card] += rules.players * rules.cards.start[card]
    kit.clear(rules.deck)
    for card in range(len(rules.copies)):
        for _ in range(rules.copies[card]):
            kit.add(rules.deck, card)


def mark_goals(rules: Rules, options: Options) -> None:
    """Where the sheet marks no pile as ending the game, it is the one that scores the most."""
    on_sale = [card for card in range(len(rules.copies)) if rules.supply.count[card]]
    if not on_sale:
        raise DealError("the supply is empty; give some card a count")
    goals = [card for card in on_sale if rules.cards.ends_game[card]]
    goals = goals or [max(on_sale, key=lambda card: rules.cards.points[card])]
    for card in goals:
        rules.is_goal[card] = True
