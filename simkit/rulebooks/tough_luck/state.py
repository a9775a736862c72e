"""What lies on the table in Tough Luck."""

from simkit import kit
from simkit.kit import Names, PerSeat, Pile, Zone, column, either, field, rarely, rule

from .options import MOST_DOWN

# What the next move decides.
Phase = Names("playing", "covering", "aiming", "dealing")

OPEN = -1  # the pile has no value to beat
MOST_PLAYERS = 12


class State(kit.State):
    hand: PerSeat[Zone] = field(seen_by="owner")
    face_up: PerSeat[Zone]
    face_down: PerSeat[Pile] = field(seen_by="nobody", holds=MOST_DOWN)
    pile: Zone
    burnt: Zone
    undealt: Zone = field(seen_by="nobody")

    phase: int = field(means=Phase)
    to_beat: int = field(means="card")
    run: int  # cards of that value in a row
    flipped: int = field(means="card")  # the Skip or Trade that is being aimed
    direction: int
    timer_direction: int
    ticks_since_ring: int
    skips: PerSeat[int]
    pickups: int = column("Piles picked up")

    # What attentive players remember. Whoever has held a hand knows all of it; the others know every
    # card that it has picked up and not played since.
    held_by: PerSeat[int]  # one bit for each seat that has held this seat's hand
    unseen: PerSeat[Zone] = field(seen_by="nobody", memo=True)  # as of `note_cards_played`


@rule
def cards_left(state: State, seat: int) -> int:
    return state.hand[seat].size + state.face_up[seat].size + state.face_down[seat].size


@rule
def has_no_cards(state: State, seat: int) -> bool:
    return rarely(state.face_down[seat].size == 0) and cards_left(state, seat) == 0


@rule
def open_zone(state: State, seat: int) -> Zone:
    """The zone that a seat plays from. It is empty when only face-down cards are left."""
    return state.hand[seat] if state.hand[seat].kinds else state.face_up[seat]


@rule
def open_kinds(state: State, seat: int) -> int:
    """`open_zone(state, seat).kinds`, without waiting to learn which zone that is."""
    in_hand = state.hand[seat].kinds
    return either(in_hand != 0, in_hand, state.face_up[seat].kinds)
