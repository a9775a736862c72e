"""Dealing Trump the Loser, and keeping its deck shuffled."""

from simkit.kit import add, begin_turn, deal, large_rule, move_all, random_below, rule, shuffle, tell

from .options import Rules
from .state import State


@rule
def setup(state: State, rules: Rules) -> None:
    for position in range(rules.safe_cards):
        add(state.deck, rules.deck.cards[position] + 0)
    for seat in range(rules.players):
        deal(state.deck, state.hand[seat], rules.hand_size, state.deal)
        tell("{seat} is dealt {cards}.", seat, state.hand[seat])
    for position in range(rules.safe_cards, rules.deck.size):
        add(state.deck, rules.deck.cards[position] + 0)
    shuffle(state.deck, state.deal)
    begin_turn(state, 0)


@large_rule
def shuffle_discards_in(state: State) -> None:
    if state.discards.size:
        tell("The deck is shuffled with {n discard}.", state.discards.size)
        move_all(state.discards, state.deck)
        shuffle(state.deck, state.chance)


@rule
def shuffle_in(state: State, card: int) -> None:
    """The rest is in random order already, so one swap is as good as a whole shuffle."""
    deck = state.deck
    add(deck, card)
    position = random_below(state.chance, deck.size)
    deck.cards[deck.size - 1] = deck.cards[position]
    deck.cards[position] = card
