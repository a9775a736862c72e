"""What a player of Trump the Loser may do at each decision."""

from simkit.kit import NO_CARD, Moves, Zone, lowest, lowest_from, make_move, offer, rule

from .cards import Card, Do
from .options import Rules
from .state import Phase, State, has


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.seat
    if state.phase == Phase.DRAWING:
        offer(moves, Do.DRAW)
        if has(state, seat, Card.DO_NOTHING):
            offer(moves, Do.DO_NOTHING)
        if has(state, seat, Card.SHUFFLE):
            offer(moves, Do.SHUFFLE)
    elif state.phase == Phase.PLAYING:
        offer_plays(state, rules, moves)
    elif state.phase == Phase.ANSWERING:
        offer(moves, Do.REJECT)
        offer(moves, Do.ACCEPT)
    elif state.phase == Phase.INSERTING:
        offer_each_kind(moves, Do.GIVE_UP, state.hand[seat])
    else:
        offer_each_kind(moves, Do.PICK_PEEKED, state.peeked[seat])


@rule
def offer_plays(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.seat
    offer_each_kind(moves, Do.DISCARD, state.hand[seat])
    if has(state, seat, Card.PEEK_PICK):
        offer(moves, Do.PEEK_PICK)
    for target in range(rules.players):
        if target != seat and not state.out[target]:
            offer_challenges(state, moves, target)
    if not rules.must_play:
        offer(moves, Do.KEEP_ALL)


@rule
def offer_challenges(state: State, moves: Moves, target: int) -> None:
    seat, their_hand = state.seat, state.hand[target]
    if has(state, seat, Card.TAKE):
        card = lowest(their_hand)
        while card != NO_CARD:
            offer(moves, make_move(Do.TAKE, target, card))
            card = lowest_from(their_hand, card + 1)
    if has(state, seat, Card.PICK_THREE):
        offer(moves, make_move(Do.PICK_THREE, target))
    if has(state, seat, Card.PICK_TWO):
        offer(moves, make_move(Do.PICK_TWO, target))
    if has(state, seat, Card.INSERT) and their_hand.size:
        offer(moves, make_move(Do.INSERT, target))


@rule
def offer_each_kind(moves: Moves, kind: int, zone: Zone) -> None:
    card = lowest(zone)
    while card != NO_CARD:
        offer(moves, make_move(kind, card))
        card = lowest_from(zone, card + 1)
