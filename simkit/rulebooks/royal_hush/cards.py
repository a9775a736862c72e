"""Royal Hush's cards, deck, categories of Hand and moves."""

from simkit import kit
from simkit.kit import Move, Names

RANK_NAMES = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
SUIT_NAMES = ["Clubs", "Diamonds", "Hearts", "Spades"]
SUITS = len(SUIT_NAMES)

JOKER_COINS = (1, 2, 3)

# Suited cards come first, by rank and then by suit.
Card = Names(
    *(
        kit.Card(f"{rank if rank.isdigit() else rank[0]}{suit[0]}", "A suited card", (f"{rank} of {suit}",))
        for rank in RANK_NAMES
        for suit in SUIT_NAMES
    ),
    kit.Card("wild", "Stands for any card in a Hand", ("Wild", "Wild Card")),
    *(kit.Card(f"joker_{n}", f"Pays every player {n} when turned up", (f"Joker {n}",)) for n in JOKER_COINS),
)
FIRST_JOKER = Card.JOKER_1
JOKER_NAMES = [card.name for card in Card[FIRST_JOKER:]]

DECKS = {
    "royal-hush": {**{card.name: 1 for card in Card[: Card.WILD]}, "wild": 6, **dict.fromkeys(JOKER_NAMES, 2)}
}

# The cards in a Hand of each category. Of two that pay the same, a Hand scores the later.
CATEGORIES = {
    "pair": 2,
    "two_pair": 4,
    "three_kind": 3,
    "straight": 5,
    "flush": 5,
    "full_house": 5,
    "four_kind": 4,
    "straight_flush": 5,
    "five_kind": 5,
    "royal_flush": 5,
}
Category = Names(*CATEGORIES, "bluff")
SPOKEN = (
    *("a pair", "two pair", "three of a kind", "a straight", "a flush"),
    *("a full house", "four of a kind", "a straight flush", "five of a kind", "a royal flush"),
)
LONGEST_HAND = 5

# Laying a Hand, or a bluff, is the move with its category's number. A suited card gets its worth from the
# Hand that it is in, so its purchases and sales are priced together.
Do = Names(
    *(
        Move(f"lay_{category}", reads=f"lay {spoken}", reward=f"points.{category}")
        for category, spoken in zip(CATEGORIES, SPOKEN, strict=True)
    ),
    Move("bluff", reads="bluff with {card}", by_card=False),
    Move("pass", reads="pass"),
    Move("draw", reads="draw"),
    Move("stop", reads="stop"),
    Move("buy", reads="buy {card}", by_card=False),
    Move("buy_wild", card="wild", reads="buy {card}"),
    Move("cash", reads="cash {card}", by_card=False),
    *(Move(f"cash_{joker}", card=joker, reads="cash {card}") for joker in JOKER_NAMES),
)
