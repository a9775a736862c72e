"""What each seat knows of the hidden cards, and a fresh guess at the rest."""

from simkit.kit import Stream, add, add_copies, draw_random, move_all, remove_copies, rule, swap

from .cards import KINDS
from .options import Rules
from .state import State


@rule
def note_dealt_hand(state: State, seat: int) -> None:
    state.hand_number[seat] = seat
    state.held_by[seat] = 1 << seat
    for card in range(KINDS):
        state.unseen[seat * KINDS + card] = state.hand[seat].count[card]


@rule
def note_card_played(state: State, seat: int, card: int) -> None:
    """Onlookers must take it that the copies they knew of went first."""
    slot = state.hand_number[seat] * KINDS + card
    state.unseen[slot] = min(state.unseen[slot], state.hand[seat].count[card])


@rule
def swap_hands(state: State, one: int, other: int) -> None:
    swap(state.hand[one], state.hand[other])
    state.hand_number[one], state.hand_number[other] = state.hand_number[other], state.hand_number[one]


@rule
def note_hand_seen(state: State, seat: int) -> None:
    state.held_by[state.hand_number[seat]] |= 1 << seat


@rule
def has_held_hand_of(state: State, seat: int, owner: int) -> bool:
    return state.held_by[state.hand_number[owner]] >> seat & 1 == 1


@rule
def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """Pool every card that `seat` has not seen, and deal them back to the same places."""
    if state.turns == state.turns_before_round:
        return  # the dealer is still choosing, and nothing is dealt
    pool = state.scratch
    move_all(state.undealt, pool)
    for owner in range(rules.players):
        down = state.face_down[owner]
        for position in range(down.size):
            add(pool, down.cards[position] + 0)
        if not has_held_hand_of(state, seat, owner):
            for card in range(KINDS):
                add_copies(pool, card, state.unseen[state.hand_number[owner] * KINDS + card])

    for owner in range(rules.players):
        down = state.face_down[owner]
        for position in range(down.size):
            down.cards[position] = draw_random(pool, stream)
        if not has_held_hand_of(state, seat, owner):
            redeal_unseen(state, owner, stream)
    move_all(pool, state.undealt)


@rule
def redeal_unseen(state: State, owner: int, stream: Stream) -> None:
    first = state.hand_number[owner] * KINDS
    cards = 0
    for card in range(KINDS):
        cards += state.unseen[first + card]
        remove_copies(state.hand[owner], card, state.unseen[first + card])
        state.unseen[first + card] = 0
    for _ in range(cards):
        card = draw_random(state.scratch, stream)
        add(state.hand[owner], card)
        state.unseen[first + card] += 1
