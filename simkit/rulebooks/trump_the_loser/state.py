"""What lies on the table in Trump the Loser."""

from simkit import kit
from simkit.kit import Array, Names, PerSeat, Pile, Zone, column, field, rule, tally

from .cards import Card

# What the next move decides. A move that leaves nothing to decide leads to TURN_OVER.
Phase = Names("drawing", "playing", "answering", "inserting", "peeking", "turn over")

# How a card came off the deck.
Way = Names("on their own draw", "from a Pick Two", "from a Pick Three", "from a Peek & Pick")
CAUSES = [f"{card} {way}" for card in ("Loser", "Big Loser") for way in Way]


class State(kit.State):
    hand: PerSeat[Zone]
    held: PerSeat[Zone]  # Stops, and a Loser for each
    discards: Zone
    removed: Zone

    # Nobody ever knows where in the deck a card lies, so the engine's own `resample` is exact.
    deck: Pile = field(seen_by="nobody")
    peeked: PerSeat[Zone] = field(seen_by="owner")

    phase: int = field(means=Phase)
    challenge: int = field(means="card")  # the card that `turn_seat` has played on `seat`
    wanted: int = field(means="card")  # the card that a Take names

    out_turn: PerSeat[int] = column("Turn in which the seat went out, or 0", averaged=False)
    eliminations: Array[int] = tally("Players knocked out, by cause", CAUSES)


@rule
def has(state: State, seat: int, card: int) -> bool:
    return state.hand[seat].count[card] > 0


@rule
def trumps_and_stops(state: State, seat: int) -> int:
    return state.hand[seat].count[Card.TRUMP] + state.hand[seat].count[Card.STOP]
