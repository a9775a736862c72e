"""Trump the Loser's cards, deck and moves."""

from simkit import kit
from simkit.kit import Move, Names

# In keep order: the earlier a card comes, the more `basic` wants it. The two Losers must stay last.
Card = Names(
    kit.Card("trump", "Counters a Loser", ("Trump",)),
    kit.Card("stop", "Holds a Loser, apart from the hand", ("Stop",)),
    kit.Card("super_trump", "Counters a Big Loser", ("Super Trump",)),
    kit.Card("reject", "Cancels a challenge to its holder", ("Reject",)),
    kit.Card("do_nothing", "Ends the turn without drawing", ("Do Nothing",)),
    kit.Card("shuffle", "Shuffles the discards into the deck, in place of drawing", ("Shuffle",)),
    kit.Card("take", "Challenge: take a named card from an opponent", ("Take",)),
    kit.Card("pick_three", "Challenge: an opponent draws three cards", ("Pick Three", "Pick 3")),
    kit.Card("pick_two", "Challenge: an opponent draws two cards", ("Pick Two", "Pick 2")),
    kit.Card("peek_pick", "Look at three cards of the deck, and take one", ("Peek & Pick", "Peek and Pick")),
    kit.Card("insert", "Challenge: an opponent shuffles one of their cards into the deck", ("Insert",)),
    kit.Card("ditch", "Is discarded at once with a Stop and the Loser that it holds", ("Ditch",)),
    kit.Card("loser", "Knocks out whoever draws it without a Trump or a Stop", ("Loser",)),
    kit.Card("big_loser", "Knocks out whoever draws it without a Super Trump", ("Big Loser",)),
)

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

# To discard, give up or pick a card is not to use it.
Do = Names(
    Move("draw", reads="draw"),
    Move("do_nothing", reads="play Do Nothing"),
    Move("shuffle", reads="play Shuffle"),
    Move("take", reads="play Take on {seat}, naming {card}"),
    Move("pick_three", reads="play Pick Three on {seat}"),
    Move("pick_two", reads="play Pick Two on {seat}"),
    Move("peek_pick", reads="play Peek & Pick"),
    Move("insert", reads="play Insert on {seat}"),
    Move("discard", reads="discard {card}", by_card=False),
    Move("keep_all", reads="play nothing"),
    Move("reject", reads="reject"),
    Move("accept", reads="accept"),
    Move("give_up", reads="shuffle {card} into the deck", by_card=False),
    Move("pick_peeked", reads="pick {card}", by_card=False),
)
