"""What each seat knows of the hidden cards, and a fresh guess at the rest."""

from simkit.kit import (
    Pile,
    Stream,
    Zone,
    clear,
    copy_cards,
    deal,
    keep_common,
    move_all,
    remove_copies,
    rule,
    swap,
)

from .cards import Card
from .options import Rules
from .state import State


@rule
def note_dealt_hand(state: State, seat: int) -> None:
    state.held_by[seat] = 1 << seat
    clear(state.unseen[seat])
    copy_cards(state.hand[seat], state.unseen[seat])


@rule
def note_cards_played(state: State, seat: int) -> None:
    """Onlookers must take it that the copies they knew of went first. It can wait until the hand grows."""
    keep_common(state.unseen[seat], state.hand[seat])


@rule
def swap_hands(state: State, one: int, other: int) -> None:
    """What is known of a hand goes with it."""
    swap(state.hand[one], state.hand[other])
    state.held_by[one], state.held_by[other] = state.held_by[other], state.held_by[one]
    swap(state.unseen[one], state.unseen[other])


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
        note_cards_played(state, owner)
        copy_cards(state.face_down[owner], pool)
        if not has_held_hand_of(state, seat, owner):
            copy_cards(state.unseen[owner], pool)

    for owner in range(rules.players):
        deal_again(state.face_down[owner], pool, stream)
        if not has_held_hand_of(state, seat, owner):
            hand, unseen = state.hand[owner], state.unseen[owner]
            for card in range(Card.size):
                remove_copies(hand, card, unseen.count[card])
            deal_again(unseen, pool, stream)
            copy_cards(unseen, hand)
    move_all(pool, state.undealt)


@rule
def deal_again(place: Zone | Pile, pool: Zone, stream: Stream) -> None:
    cards = place.size
    clear(place)
    deal(pool, place, cards, stream)
