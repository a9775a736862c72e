"""Tough Luck's cards, decks and moves."""

from simkit.kit import Card, Move

# Cards 0 to 10 are the values 2 to 12. Every later card is a special.
VALUES = 11
REVERSE, CLEAR, RESTART, SKIP, TRADE = range(VALUES, VALUES + 5)

CARDS = [
    *(Card(str(value), "A value card") for value in range(2, 2 + VALUES)),
    Card("reverse", "Turns the direction of play", ("Reverse",)),
    Card("clear", "Takes the pile out of the game", ("Clear",)),
    Card("restart", "Is covered with any card, which sets a new value", ("Restart",)),
    Card("skip", "An opponent loses their next turn", ("Skip", "Skip a Turn")),
    Card("trade", "Swaps hands with an opponent", ("Trade", "Trade Hands")),
]
KINDS = len(CARDS)

FIRST_DECK = {**{card.name: 8 for card in CARDS[:VALUES]}, "reverse": 4, "clear": 4, "restart": 4}
DECKS = {"tough-luck": FIRST_DECK, "tough-luck-2": {**FIRST_DECK, "skip": 4, "trade": 4}}

# Playing a card is the move with that card's number. Its detail is the number of copies of a value,
# or the seat that a Skip or Trade is aimed at.
PICK_UP, FLIP, AIM, DEAL_DOWN = range(KINDS, KINDS + 4)
MOVES = [*(Move(card.name) for card in CARDS), Move("pick_up"), Move("flip"), Move("aim"), Move("deal")]


def one_deck_for_four(players: int) -> list[str]:
    return ["tough-luck"] * -(-players // 4)
