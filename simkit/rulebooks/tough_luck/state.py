"""What lies on the table in Tough Luck."""

from simkit import kit
from simkit.kit import Array, PerSeat, Pile, Zone, column, field, rule

from .cards import KINDS
from .options import MOST_DOWN

# What the next move decides.
PLAYING, COVERING, AIMING, DEALING = range(4)

OPEN = -1  # the pile has no value to beat
MOST_PLAYERS = 12


class State(kit.State):
    hand: PerSeat[Zone] = field(seen_by="owner")
    face_up: PerSeat[Zone]
    face_down: PerSeat[Pile] = field(seen_by="nobody", holds=MOST_DOWN)
    pile: Zone
    burnt: Zone
    undealt: Pile = field(seen_by="nobody")

    phase: int
    to_beat: int
    run: int  # cards of that value in a row
    flipped: int  # the Skip or Trade that is being aimed
    direction: int
    timer_direction: int
    skips: PerSeat[int]
    pickups: int = column("Piles picked up")

    # What attentive players remember. Hands keep their number as they change owners. Whoever has held
    # a hand knows all of it; the others know every card that it has picked up and not played since.
    hand_number: PerSeat[int]
    held_by: PerSeat[int]  # by hand number: one bit for each seat
    unseen: Array[int] = field(seen_by="nobody", length=MOST_PLAYERS * KINDS)  # by hand number and card


@rule
def cards_left(state: State, seat: int) -> int:
    return state.hand[seat].size + state.face_up[seat].size + state.face_down[seat].size


@rule
def open_zone(state: State, seat: int) -> Zone:
    """The zone that a seat plays from. It is empty when only face-down cards are left."""
    return state.hand[seat] if state.hand[seat].size else state.face_up[seat]
