"""What lies on the table in Trump the Loser."""

from simkit import kit
from simkit.kit import Array, PerSeat, Pile, Zone, column, field, rule, tally

from .cards import STOP, TRUMP

# What the next move decides. A move that leaves nothing to decide leads to TURN_OVER.
DRAWING, PLAYING, ANSWERING, INSERTING, PEEKING, TURN_OVER = range(6)

# How a card came off the deck.
OWN_DRAW, BY_PICK_TWO, BY_PICK_THREE, BY_PEEK = range(4)
WAYS = ("on their own draw", "from a Pick Two", "from a Pick Three", "from a Peek & Pick")
WAYS_TO_DRAW = len(WAYS)
CAUSES = [f"{card} {way}" for card in ("Loser", "Big Loser") for way in WAYS]


class State(kit.State):
    hand: PerSeat[Zone]
    held: PerSeat[Zone]  # Stops, and a Loser for each
    discards: Zone
    removed: Zone

    # Nobody ever knows where in the deck a card lies, so the engine's own `resample` is exact.
    deck: Pile = field(seen_by="nobody")
    peeked: PerSeat[Zone] = field(seen_by="owner")

    phase: int
    challenge: int  # the card that `turn_seat` has played on `seat`
    wanted: int  # the card that a Take names

    out_turn: PerSeat[int] = column("Turn in which the seat went out, or 0", averaged=False)
    eliminations: Array[int] = tally("Players knocked out, by cause", CAUSES)


@rule
def has(state: State, seat: int, card: int) -> bool:
    return state.hand[seat].count[card] > 0


@rule
def trumps_and_stops(state: State, seat: int) -> int:
    return state.hand[seat].count[TRUMP] + state.hand[seat].count[STOP]
