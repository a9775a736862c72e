"""Royal Hush's cards, deck, categories of Hand and moves."""

from simkit.kit import Card, Move

RANK_NAMES = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
SUIT_NAMES = ["Clubs", "Diamonds", "Hearts", "Spades"]
SUITS = len(SUIT_NAMES)

# Suited cards come first, by rank and then by suit.
WILD = len(RANK_NAMES) * SUITS
FIRST_JOKER = WILD + 1
JOKER_COINS = (1, 2, 3)

CARDS = [
    *(
        Card(f"{rank if rank.isdigit() else rank[0]}{suit[0]}", "A suited card", (f"{rank} of {suit}",))
        for rank in RANK_NAMES
        for suit in SUIT_NAMES
    ),
    Card("wild", "Stands for any card in a Hand", ("Wild", "Wild Card")),
    *(Card(f"joker_{n}", f"Pays every player {n} when turned up", (f"Joker {n}",)) for n in JOKER_COINS),
]
KINDS = len(CARDS)
JOKER_NAMES = [card.name for card in CARDS[FIRST_JOKER:]]

DECKS = {
    "royal-hush": {**{card.name: 1 for card in CARDS[:WILD]}, "wild": 6, **dict.fromkeys(JOKER_NAMES, 2)}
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
PAIR, TWO_PAIR, THREE_KIND, STRAIGHT, FLUSH = range(5)
FULL_HOUSE, FOUR_KIND, STRAIGHT_FLUSH, FIVE_KIND, ROYAL_FLUSH = range(5, 10)
SPOKEN = (
    *("a pair", "two pair", "three of a kind", "a straight", "a flush"),
    *("a full house", "four of a kind", "a straight flush", "five of a kind", "a royal flush"),
)
BLUFF = len(CATEGORIES)
READINGS = [*CATEGORIES, "bluff"]
LONGEST_HAND = 5

# Laying a Hand is the move with its category's number. A bluff, a purchase and a sale name their card.
PASS, DRAW, STOP, BUY, BUY_WILD, CASH, CASH_JOKER = range(BLUFF + 1, BLUFF + 8)
MOVES = [
    *(Move(f"lay_{category}", reward=f"points.{category}") for category in CATEGORIES),
    *(Move(name) for name in ("bluff", "pass", "draw", "stop", "buy")),
    Move("buy_wild", card="wild"),
    Move("cash"),
    *(Move(f"cash_{joker}", card=joker) for joker in JOKER_NAMES),
]
