"""Tough Luck's cards, decks and moves."""

from simkit import kit
from simkit.kit import Move, Names

# Cards 0 to 10 are the values 2 to 12. Every later card is a special.
VALUES = 11

Card = Names(
    *(kit.Card(str(value), "A value card") for value in range(2, 2 + VALUES)),
    kit.Card("reverse", "Turns the direction of play", ("Reverse",)),
    kit.Card("clear", "Takes the pile out of the game", ("Clear",)),
    kit.Card("restart", "Is covered with any card, which sets a new value", ("Restart",)),
    kit.Card("skip", "An opponent loses their next turn", ("Skip", "Skip a Turn")),
    kit.Card("trade", "Swaps hands with an opponent", ("Trade", "Trade Hands")),
)
AIMED = (Card.SKIP, Card.TRADE)

FIRST_DECK = {**{card.name: 8 for card in Card[:VALUES]}, "reverse": 4, "clear": 4, "restart": 4}
DECKS = {"tough-luck": FIRST_DECK, "tough-luck-2": {**FIRST_DECK, "skip": 4, "trade": 4}}


def playing(card: int) -> Move:
    if card < VALUES:
        return Move(Card[card].name, reads=f"play {{n card}} of value {Card.words[card]}")
    return Move(Card[card].name, reads=f"play {Card.words[card]}" + " on {seat}" * (card in AIMED))


# The cards' moves come first, so playing a card is the move with that card's number.
Do = Names(
    *map(playing, range(Card.size)),
    Move("pick_up", reads="pick up the pile"),
    Move("flip", reads="flip a face-down card"),
    Move("aim", reads="aim it at {seat}"),
    Move("deal", reads="deal {n card} face down"),
)


def one_deck_for_four(players: int) -> list[str]:
    return ["tough-luck"] * -(-players // 4)
