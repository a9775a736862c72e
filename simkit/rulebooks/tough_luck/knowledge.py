"""What each seat knows of the hidden cards, and a fresh guess at the rest."""

from simkit.kit import Stream, add, add_copies, draw_random, move_all, remove_copies, rule, swap

from .cards import KINDS
from .options import Rules
from .state import State


@rule
def note_dealt_hand(state: State, seat: int) -> None:
    state.held_by[seat] = 1 << seat
    for card in range(KINDS):
        state.unseen[seat * KINDS + card] = state.hand[seat].count[card]


@rule
def note_card_played(state: State, seat: int, card: int, left: int) -> None:
    """Onlookers must take it that the copies they knew of went first."""
    slot = seat * KINDS + card
    state.unseen[slot] = min(state.unseen[slot], left)


@rule
def swap_hands(state: State, one: int, other: int) -> None:
    """What is known of a hand goes with it."""
    swap(state.hand[one], state.hand[other])
    state.held_by[one], state.held_by[other] = state.held_by[other], state.held_by[one]
    for card in range(KINDS):
        here, there = one * KINDS + card, other * KINDS + card
        state.unseen[here], state.unseen[there] = state.unseen[there], state.unseen[here]


@rule
def note_hand_seen(state: State, seat: int) -> None:
    state.held_by[seat] |= 1 << seat


@rule
def has_held_hand_of(state: State, seat: int, owner: int) -> bool:
    return state.held_by[owner] >> seat & 1 == 1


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
                add_copies(pool, card, state.unseen[owner * KINDS + card])

    for owner in range(rules.players):
        down = state.face_down[owner]
        for position in range(down.size):
            down.cards[position] = draw_random(pool, stream)
        if not has_held_hand_of(state, seat, owner):
            redeal_unseen(state, owner, stream)
    move_all(pool, state.undealt)


@rule
def redeal_unseen(state: State, owner: int, stream: Stream) -> None:
    first = owner * KINDS
    cards = 0
    for card in range(KINDS):
        cards += state.unseen[first + card]
        remove_copies(state.hand[owner], card, state.unseen[first + card])
        state.unseen[first + card] = 0
    for _ in range(cards):
        card = draw_random(state.scratch, stream)
        add(state.hand[owner], card)
        state.unseen[first + card] += 1
