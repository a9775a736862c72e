"""What lies on the table in Palace."""

from simkit import kit
from simkit.kit import Names, PerSeat, Pile, Zone, column, field, rule

from .options import MOST_ON_THE_TABLE, Rules

Phase = Names("playing", "covering", "aiming", "swapping")  # what the next move decides
Aim = Names("skip", "trade", "draw")  # what befalls the opponent who is named

NO_SEAT = -1
ANY_CARD = -1  # as a set of kinds


class State(kit.EffectState):
    hand: PerSeat[Zone] = field(seen_by="owner")
    face_up: PerSeat[Zone]
    face_down: PerSeat[Pile] = field(seen_by="nobody", holds=MOST_ON_THE_TABLE)
    draw_pile: Zone = field(seen_by="nobody")
    pile: Zone
    burnt: Zone

    phase: int = field(means=Phase)
    to_beat: int = field(means="card")
    must_go_lower: bool
    _playable: int  # the set of kinds that those two allow
    run: int  # cards of one value in a row, up to the last card played
    last_played: int = field(means="card")
    direction: int
    skips: PerSeat[int]
    swaps_left: int
    finished: PerSeat[int]  # 1 for the first player out, and so on; 0 while still playing
    pickups: int = column("Piles picked up")

    # Of the play that is being carried out.
    copies_played: int
    must_cover: bool
    plays_again: bool
    aim: int = field(means=Aim)
    aim_amount: int
    target: int = field(means="seat")

    # The cards of each hand that onlookers have not seen go in, and the seats that have held all of it.
    _unseen: PerSeat[Zone] = field(seen_by="nobody", memo=True)
    _held_by: PerSeat[int]


@rule
def cards_held(state: State, seat: int) -> int:
    return state.hand[seat].size + state.face_up[seat].size + state.face_down[seat].size


@rule
def has_shed_all(state: State, seat: int) -> bool:
    return kit.rarely(state.face_down[seat].size == 0) and cards_held(state, seat) == 0


@rule
def zone_in_use(state: State, seat: int) -> Zone:
    """The hand, and after that the face-up cards."""
    return state.hand[seat] if state.hand[seat].kinds else state.face_up[seat]


@rule
def kinds_in_use(state: State, seat: int) -> int:
    return kit.either(state.hand[seat].kinds != 0, state.hand[seat].kinds, state.face_up[seat].kinds)


@rule
def cheapest(rules: Rules, kinds: int) -> int:
    """Of a set that is not empty. A table gives it for eight kinds at a time, in whatever order they are."""
    best = rules.cheapest_of_eight[kinds & 255]
    for byte in range(1, (len(rules.worth) + 7) // 8):
        best = min(best, rules.cheapest_of_eight[byte << 8 | kinds >> 8 * byte & 255])
    return best & 255


@rule
def has_kind(kinds: int, card: int) -> bool:
    return kinds >> card & 1 == 1


@rule
def players_left(state: State, rules: Rules) -> int:
    left = 0
    for seat in range(rules.players):
        left += state.finished[seat] == 0
    return left


@rule
def player_after(state: State, rules: Rules, seat: int) -> int:
    """The next in the direction of play who still holds cards."""
    seat = kit.seat_after(rules, seat, state.direction)
    while state.finished[seat]:
        seat = kit.seat_after(rules, seat, state.direction)
    return seat
