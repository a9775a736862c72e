"""Trump the Loser's `basic` player. Cards are numbered in keep order, so the lowest is the best."""

from simkit.kit import Player, highest, lowest, make_move, next_seat, rule

from .cards import (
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
    STOP,
    SUPER_TRUMP,
    TAKE,
    TRUMP,
)
from .options import Rules
from .state import ANSWERING, DRAWING, INSERTING, PLAYING, State, has, trumps_and_stops

NOBODY = -1
WORTH_TAKING = (TRUMP, STOP, SUPER_TRUMP)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    seat = state.seat
    if state.phase == DRAWING:
        return draw_if_protected(state, seat)
    if state.phase == PLAYING:
        return best_play(state, rules, seat)
    if state.phase == ANSWERING:
        return PLAY_REJECT
    if state.phase == INSERTING:
        return make_move(GIVE_UP, highest(state.hand[seat]))
    return make_move(PICK_PEEKED, lowest(state.peeked[seat]))


@rule
def draw_if_protected(state: State, seat: int) -> int:
    if trumps_and_stops(state, seat):
        return DRAW
    if has(state, seat, DO_NOTHING):
        return PLAY_DO_NOTHING
    return PLAY_SHUFFLE if has(state, seat, SHUFFLE) else DRAW


@rule
def best_play(state: State, rules: Rules, seat: int) -> int:
    if has(state, seat, TAKE):
        for card in WORTH_TAKING:
            target = nearest_with(state, rules, card)
            if target != NOBODY:
                return make_move(PLAY_TAKE, target, card)
    if rules.players > 1 and (has(state, seat, PICK_THREE) or has(state, seat, PICK_TWO)):
        kind = PLAY_PICK_THREE if has(state, seat, PICK_THREE) else PLAY_PICK_TWO
        return make_move(kind, least_protected(state, rules))
    if has(state, seat, PEEK_PICK):
        return PLAY_PEEK_PICK
    if has(state, seat, INSERT):
        target = smallest_hand(state, rules)
        if target != NOBODY:
            return make_move(PLAY_INSERT, target)
    return make_move(DISCARD, highest(state.hand[seat])) if rules.must_play else KEEP_ALL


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
