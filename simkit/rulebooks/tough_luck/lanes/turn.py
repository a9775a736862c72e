"""One move in every lane. It mirrors `play.apply` and `strategies.basic`, with masks for branches."""

from typing import Any, NamedTuple

from simkit.engine.lane_kit import Mask, Vector, in_every_lane, lanes_of, load, only, store, where
from simkit.kit import rule

from .. import cards
from ..options import Rules
from .board import (
    CLEAR,
    COVERING,
    DIRECTION,
    FACE_DOWN,
    FACE_UP,
    FIRST_SPECIAL,
    GAME,
    HAND,
    IDLE,
    NUMBER,
    ONE_OF_EACH,
    OUTCOME,
    OVERFLOWED,
    PAST_THE_CAP,
    PICKUPS,
    PILE,
    RESTART,
    REVERSE,
    RUN,
    SEAT,
    SKIP,
    SKIPS,
    TO_BEAT,
    TRADE,
    TURN,
    carries,
    kinds_in,
    size_of,
)

NEVER = 1 << 16  # a run that is longer than any deck


class Variant(NamedTuple):
    """The house rules, read once, since the compiler must assume that any store changes `Rules`."""

    players: int
    max_turns: int
    burn_run: int
    has_targets: bool
    face_up_singly: Mask
    blind_must_beat: Mask
    specials_keep_run: Mask
    again_after_reverse: Mask
    again_after_burn: Mask
    again_after_pickup: Mask


@rule
def read_variant(rules: Rules) -> Variant:
    return Variant(
        rules.players,
        rules.max_turns,
        (rules.burn_run or NEVER) & 0xFFFF_FFFF,
        rules.copies[cards.SKIP] + rules.copies[cards.TRADE] > 0,
        in_every_lane(not rules.face_up_multiples),
        in_every_lane(rules.blind_must_beat),
        in_every_lane(not rules.specials_break_run),
        in_every_lane(rules.players == 2),
        in_every_lane(rules.after_burn_same),
        in_every_lane(rules.after_pickup_same),
    )


@rule
def play_move(board: Any, variant: Variant) -> int:
    """Returns a bit for each lane whose round has ended, with the reason in OUTCOME."""
    players = variant.players
    seat, to_beat = load(board, SEAT), load(board, TO_BEAT)
    hand, up, down = load(board, HAND), load(board, FACE_UP), load(board, FACE_DOWN)
    for other in range(1, players):
        theirs = seat == load(board, NUMBER + other)
        hand = where(theirs, load(board, HAND + other), hand)
        up = where(theirs, load(board, FACE_UP + other), up)
        down = where(theirs, load(board, FACE_DOWN + other), down)

    no_hand = hand == 0
    zone = hand | only(no_hand, up)
    blind = zone == 0
    legal = kinds_in(zone) & 0 - (to_beat | only(to_beat == 0, 1))
    card = (legal & 0 - legal) | only(blind, 1 << (down >> 2 & 60))
    special, matches = card > FIRST_SPECIAL - 1, card == to_beat
    alone = blind | special | (load(board, COVERING) > 0) | (no_hand & variant.face_up_singly)
    played = where(alone, card, zone & (card << 4) - card)
    fails = (card < to_beat) | (blind & matches & variant.blind_must_beat)

    hand -= only(~no_hand, played)
    up -= only(no_hand & ~blind, played)
    down = where(blind, (down >> 8 << 4) | (down & 15) - 1, down)
    pile = load(board, PILE)
    carried = carries(pile, played)
    pile += played
    carried |= carries(hand, only(fails, pile))
    hand += only(fails, pile)
    store(board, PICKUPS, load(board, PICKUPS) + only(fails, 1))
    won = (hand | up | down) == 0

    run = only(matches | (special & variant.specials_keep_run), load(board, RUN)) + only(~special, played)
    burns = ~(special | fails | (run < card * variant.burn_run))
    restarts, reverses = card == RESTART, card == REVERSE
    pile_goes = fails | burns | (card == CLEAR)
    store(board, PILE, only(~pile_goes, pile))
    store(board, TO_BEAT, only(~(pile_goes | restarts), where(special, to_beat, card)))
    store(board, RUN, run)
    store(board, COVERING, only(restarts, 1))
    direction = load(board, DIRECTION) ^ only(reverses, -2)  # which swaps 1 and -1
    store(board, DIRECTION, direction)

    again = reverses & variant.again_after_reverse | burns & variant.again_after_burn
    passes = ~(again | fails & variant.again_after_pickup | restarts)
    following = neighbour(players, seat, only(passes, direction))
    winner = seat
    if variant.has_targets:
        skips, trades = (card == SKIP) & ~won, (card == TRADE) & ~won
        if lanes_of(skips | trades):
            target = best_target(board, players, seat, direction, trades)
            waiting, skip = load(board, SKIPS), only(skips, 1 << (target << 2))
            carried |= carries(waiting, skip)
            store(board, SKIPS, waiting + skip)
            hand, target_is_out = trade_hands(board, players, where(trades, target, -1), hand)
            won = (hand | up | down) == 0
            winner = where(target_is_out & ~won, target, seat)
            won |= target_is_out
        following = past_skipped_players(board, players, following, only(passes, direction))
    store(board, SEAT, following)

    for other in range(players):
        theirs = seat == load(board, NUMBER + other)
        store(board, HAND + other, replaced(load(board, HAND + other), theirs, hand))
        store(board, FACE_UP + other, replaced(load(board, FACE_UP + other), theirs, up))
        store(board, FACE_DOWN + other, replaced(load(board, FACE_DOWN + other), theirs, down))
    turn = load(board, TURN) + only(~(restarts | won), 1)
    store(board, TURN, turn)

    overflowed = carried & (ONE_OF_EACH - 1) > 0
    ended = lanes_of(won | overflowed | (turn > variant.max_turns))
    if ended:
        store(board, OUTCOME, where(overflowed, OVERFLOWED, where(won, winner, PAST_THE_CAP)))
        ended &= lanes_of(load(board, GAME) != IDLE)
    return ended


@rule
def replaced(old: Vector, mask: Mask, new: Vector) -> Vector:
    # With `where`, the compiler would use a masked store, which is very slow on some processors.
    return old ^ only(mask, old ^ new)


@rule
def neighbour(players: int, seat: Vector, step: Vector) -> Vector:
    seat += step
    return only(~(seat == players), seat + only(seat < 0, players))


@rule
def past_skipped_players(board: Any, players: int, seat: Vector, step: Vector) -> Vector:
    # A lane that stays with its mover needs no care: a player who is moving has no skips.
    skips = load(board, SKIPS)
    while True:
        skipped = skips >> (seat << 2) & 15 > 0
        if not lanes_of(skipped):
            return seat
        skips -= only(skipped, 1 << (seat << 2))
        store(board, SKIPS, skips)
        seat = neighbour(players, seat, only(skipped, step))


@rule
def best_target(board: Any, players: int, seat: Vector, direction: Vector, trades: Mask) -> Vector:
    # Cards, then distance in the direction of play, then the seat itself, as one number to minimise.
    best = seat | 1 << 30
    for other in range(players):
        on_table = size_of(load(board, FACE_UP + other)) + (load(board, FACE_DOWN + other) & 15)
        cards = size_of(load(board, HAND + other)) + only(~trades, on_table)
        distance = where(direction > 0, other - seat, seat - other)
        rank = cards << 8 | where(distance < 0, distance + players, distance) << 4 | other
        best = where((rank < best) & (seat != other), rank, best)
    return best & 15


@rule
def trade_hands(board: Any, players: int, target: Vector, hand: Vector) -> tuple[Vector, Mask]:
    """The mover's new hand, and where the trade leaves the target with no cards."""
    received, targets_cards = hand, hand | 1
    for other in range(players):
        chosen, theirs = target == other, load(board, HAND + other)
        received = where(chosen, theirs, received)
        on_table = load(board, FACE_UP + other) | load(board, FACE_DOWN + other)
        targets_cards = where(chosen, hand | on_table, targets_cards)
        store(board, HAND + other, replaced(theirs, chosen, hand))
    return received, targets_cards == 0
