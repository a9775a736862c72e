"""What a player of Trump the Loser may do at each decision."""

from simkit.kit import NO_CARD, Moves, Zone, lowest, lowest_from, make_move, offer, rule

from .cards import (
    ACCEPT,
    DISCARD,
    DO_NOTHING,
    DRAW,
    GIVE_UP,
    INSERT,
    KEEP_ALL,
    PEEK_PICK,
    PICK_PEEKED,
    PICK_THREE,
    PICK_TWO,
    PLAY_DO_NOTHING,
    PLAY_INSERT,
    PLAY_PEEK_PICK,
    PLAY_PICK_THREE,
    PLAY_PICK_TWO,
    PLAY_REJECT,
    PLAY_SHUFFLE,
    PLAY_TAKE,
    SHUFFLE,
    TAKE,
)
from .options import Rules
from .state import ANSWERING, DRAWING, INSERTING, PLAYING, State, has


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.seat
    if state.phase == DRAWING:
        offer(moves, DRAW)
        if has(state, seat, DO_NOTHING):
            offer(moves, PLAY_DO_NOTHING)
        if has(state, seat, SHUFFLE):
            offer(moves, PLAY_SHUFFLE)
    elif state.phase == PLAYING:
        offer_plays(state, rules, moves)
    elif state.phase == ANSWERING:
        offer(moves, PLAY_REJECT)
        offer(moves, ACCEPT)
    elif state.phase == INSERTING:
        offer_each_kind(moves, GIVE_UP, state.hand[seat])
    else:
        offer_each_kind(moves, PICK_PEEKED, state.peeked[seat])


@rule
def offer_plays(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.seat
    offer_each_kind(moves, DISCARD, state.hand[seat])
    if has(state, seat, PEEK_PICK):
        offer(moves, PLAY_PEEK_PICK)
    for target in range(rules.players):
        if target != seat and not state.out[target]:
            offer_challenges(state, moves, target)
    if not rules.must_play:
        offer(moves, KEEP_ALL)


@rule
def offer_challenges(state: State, moves: Moves, target: int) -> None:
    seat, their_hand = state.seat, state.hand[target]
    if has(state, seat, TAKE):
        card = lowest(their_hand)
        while card != NO_CARD:
            offer(moves, make_move(PLAY_TAKE, target, card))
            card = lowest_from(their_hand, card + 1)
    if has(state, seat, PICK_THREE):
        offer(moves, make_move(PLAY_PICK_THREE, target))
    if has(state, seat, PICK_TWO):
        offer(moves, make_move(PLAY_PICK_TWO, target))
    if has(state, seat, INSERT) and their_hand.size:
        offer(moves, make_move(PLAY_INSERT, target))


@rule
def offer_each_kind(moves: Moves, kind: int, zone: Zone) -> None:
    card = lowest(zone)
    while card != NO_CARD:
        offer(moves, make_move(kind, card))
        card = lowest_from(zone, card + 1)
