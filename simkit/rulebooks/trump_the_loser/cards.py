"""Trump the Loser's cards, deck and moves."""

from simkit.kit import Card, Move

# In keep order: the earlier a card comes, the more `basic` wants it. The two Losers must stay last.
TRUMP, STOP, SUPER_TRUMP, REJECT, DO_NOTHING, SHUFFLE, TAKE = range(7)
PICK_THREE, PICK_TWO, PEEK_PICK, INSERT, DITCH, LOSER, BIG_LOSER = range(7, 14)

CARDS = [
    Card("trump", "Counters a Loser", ("Trump",)),
    Card("stop", "Holds a Loser, apart from the hand", ("Stop",)),
    Card("super_trump", "Counters a Big Loser", ("Super Trump",)),
    Card("reject", "Cancels a challenge to its holder", ("Reject",)),
    Card("do_nothing", "Ends the turn without drawing", ("Do Nothing",)),
    Card("shuffle", "Shuffles the discards into the deck, in place of drawing", ("Shuffle",)),
    Card("take", "Challenge: take a named card from an opponent", ("Take",)),
    Card("pick_three", "Challenge: an opponent draws three cards", ("Pick Three", "Pick 3")),
    Card("pick_two", "Challenge: an opponent draws two cards", ("Pick Two", "Pick 2")),
    Card("peek_pick", "Look at three cards of the deck, and take one", ("Peek & Pick", "Peek and Pick")),
    Card("insert", "Challenge: an opponent shuffles one of their cards into the deck", ("Insert",)),
    Card("ditch", "Is discarded at once with a Stop and the Loser that it holds", ("Ditch",)),
    Card("loser", "Knocks out whoever draws it without a Trump or a Stop", ("Loser",)),
    Card("big_loser", "Knocks out whoever draws it without a Super Trump", ("Big Loser",)),
]

DECKS = {
    "trump-the-loser": {
        "trump": 8,
        "stop": 5,
        "super_trump": 2,
        "reject": 6,
        "do_nothing": 6,
        "shuffle": 4,
        "take": 5,
        "pick_three": 3,
        "pick_two": 6,
        "peek_pick": 5,
        "insert": 5,
        "ditch": 5,
        "loser": 10,
        "big_loser": 2,
    }
}

# A challenge's detail is its target, and a Take's extra is the card wanted.
# The detail of DISCARD, GIVE_UP and PICK_PEEKED is a card.
DRAW, PLAY_DO_NOTHING, PLAY_SHUFFLE, PLAY_TAKE, PLAY_PICK_THREE, PLAY_PICK_TWO, PLAY_PEEK_PICK = range(7)
PLAY_INSERT, DISCARD, KEEP_ALL, PLAY_REJECT, ACCEPT, GIVE_UP, PICK_PEEKED = range(7, 14)

MOVES = [
    Move("draw"),
    Move("do_nothing"),
    Move("shuffle"),
    Move("take"),
    Move("pick_three"),
    Move("pick_two"),
    Move("peek_pick"),
    Move("insert"),
    Move("discard"),
    Move("keep_all"),
    Move("reject"),
    Move("accept"),
    Move("give_up"),
    Move("pick_peeked"),
]
