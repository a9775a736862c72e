"""Trump the Loser's `basic` player. Cards are numbered in keep order, so the lowest is the best."""

from simkit.kit import Player, highest, lowest, make_move, next_seat, rule

from .cards import Card, Do
from .options import Rules
from .state import Phase, State, has, trumps_and_stops

NOBODY = -1
WORTH_TAKING = (Card.TRUMP, Card.STOP, Card.SUPER_TRUMP)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    seat = state.seat
    if state.phase == Phase.DRAWING:
        return draw_if_protected(state, seat)
    if state.phase == Phase.PLAYING:
        return best_play(state, rules, seat)
    if state.phase == Phase.ANSWERING:
        return Do.REJECT
    if state.phase == Phase.INSERTING:
        return make_move(Do.GIVE_UP, highest(state.hand[seat]))
    return make_move(Do.PICK_PEEKED, lowest(state.peeked[seat]))


@rule
def draw_if_protected(state: State, seat: int) -> int:
    if trumps_and_stops(state, seat):
        return Do.DRAW
    if has(state, seat, Card.DO_NOTHING):
        return Do.DO_NOTHING
    return Do.SHUFFLE if has(state, seat, Card.SHUFFLE) else Do.DRAW


@rule
def best_play(state: State, rules: Rules, seat: int) -> int:
    if has(state, seat, Card.TAKE):
        for card in WORTH_TAKING:
            target = nearest_with(state, rules, card)
            if target != NOBODY:
                return make_move(Do.TAKE, target, card)
    if rules.players > 1 and (has(state, seat, Card.PICK_THREE) or has(state, seat, Card.PICK_TWO)):
        kind = Do.PICK_THREE if has(state, seat, Card.PICK_THREE) else Do.PICK_TWO
        return make_move(kind, least_protected(state, rules))
    if has(state, seat, Card.PEEK_PICK):
        return Do.PEEK_PICK
    if has(state, seat, Card.INSERT):
        target = smallest_hand(state, rules)
        if target != NOBODY:
            return make_move(Do.INSERT, target)
    return make_move(Do.DISCARD, highest(state.hand[seat])) if rules.must_play else Do.KEEP_ALL


@rule
def nearest_with(state: State, rules: Rules, card: int) -> int:
    opponent = next_seat(state, rules, state.seat)
    while opponent != state.seat:
        if has(state, opponent, card):
            return opponent
        opponent = next_seat(state, rules, opponent)
    return NOBODY


@rule
def least_protected(state: State, rules: Rules) -> int:
    target = opponent = next_seat(state, rules, state.seat)
    while opponent != state.seat:
        if trumps_and_stops(state, opponent) < trumps_and_stops(state, target):
            target = opponent
        opponent = next_seat(state, rules, opponent)
    return target


@rule
def smallest_hand(state: State, rules: Rules) -> int:
    """Among the opponents who have a card."""
    target, fewest = NOBODY, rules.deck.size + 1
    opponent = next_seat(state, rules, state.seat)
    while opponent != state.seat:
        if 0 < state.hand[opponent].size < fewest:
            target, fewest = opponent, state.hand[opponent].size
        opponent = next_seat(state, rules, opponent)
    return target
