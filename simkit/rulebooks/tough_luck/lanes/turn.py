"""One step in every lane. It mirrors `play.apply` and `strategies.basic`, with masks for branches."""

from typing import Any, NamedTuple

from simkit.engine.lane_kit import Mask, any_lane, in_every_lane, lanes_of, load, one_if, only, store, where
from simkit.kit import rule

from ..cards import Card
from ..options import MOST_DOWN, Rules
from .board import (
    CLEAR,
    COVERING,
    FACE_DOWN,
    FACE_UP,
    HAND,
    MOST_TURNS,
    OUTCOME,
    OUTGROWN,
    PAST_THE_CAP,
    PICKUPS,
    PILE,
    RESTART,
    REVERSE,
    REVERSED,
    RUN,
    SEAT,
    SKIP,
    TO_BEAT,
    TRADE,
    TURN,
    VALUES,
    WAIT,
    first_row,
)
from .counts import (
    copies_of,
    counts_only,
    counts_where,
    kinds_in,
    load_counts,
    number_in,
    store_counts,
    together,
    without_one,
)
from .dealing import most_face_down
from .specials import aim, keep_sizes, lose_turns, reseat, wait_after_reverse


class Variant(NamedTuple):
    """The house rules, in the form that a step needs."""

    players: int
    face_down: int
    last_turn: int
    past_last_turn: int  # the outcome
    run_that_burns: int
    has_targets: bool
    face_up_singly: Mask
    blind_must_beat: Mask
    specials_break_run: Mask
    again_after_burn: Mask
    again_after_pickup: Mask


@rule
def read_variant(rules: Rules) -> Variant:
    return Variant(
        rules.players,
        most_face_down(rules),
        min(rules.max_turns, MOST_TURNS),
        PAST_THE_CAP if rules.max_turns <= MOST_TURNS else OUTGROWN,
        rules.run_that_burns,
        rules.copies[Card.SKIP] + rules.copies[Card.TRADE] > 0,
        in_every_lane(not rules.face_up_multiples),
        in_every_lane(rules.blind_must_beat),
        in_every_lane(rules.specials_break_run),
        in_every_lane(rules.after_burn_same),
        in_every_lane(rules.after_pickup_same),
    )


@rule
def play_move(board: Any, variant: Variant, chair: int) -> int:
    """Returns a bit for each lane whose round has ended, with the reason in OUTCOME."""
    mine, wait, to_beat = first_row(chair), load(board, WAIT), load(board, TO_BEAT)
    moving = wait == 0
    if variant.has_targets:
        moving = lose_turns(board, mine, moving)

    # The choice.
    hand, up = load_counts(board, mine + HAND), load_counts(board, mine + FACE_UP)
    no_hand = kinds_in(hand) == 0
    zone = counts_where(no_hand, up, hand)
    blind = moving & (kinds_in(zone) == 0)
    high_enough = only(moving, 0 - (to_beat + one_if(to_beat == 0)))
    legal = kinds_in(zone) & high_enough
    card = (legal & 0 - legal) | only(blind, load(board, mine + FACE_DOWN))
    special, matches = ~(card & ~VALUES == 0), card == to_beat
    fails = moving & (card & high_enough == 0) | blind & matches & variant.blind_must_beat
    covering = load(board, COVERING) > 0
    one = only(blind | special | covering | no_hand & variant.face_up_singly, card)
    # A hand that picks up the pile is first laid on it, so that one sum serves every kind of move.
    whole_kinds = (card ^ one) | only(fails & ~no_hand, -1)
    laid = copies_of(zone, whole_kinds)
    laid = laid[0] | one, laid[1], laid[2], laid[3]

    # What it does.
    copies, run = number_in(laid), load(board, RUN)
    value = moving & ~(special | fails)
    run = where(value, copies + only(matches, run), only(~(special & variant.specials_break_run), run))
    burns, restarts, reverses = value & (run > variant.run_that_burns - 1), card == RESTART, card == REVERSE
    pile_goes = fails | burns | (card == CLEAR)
    store(board, TO_BEAT, only(~(pile_goes | restarts), where(value, card, to_beat)))
    store(board, RUN, run)
    store(board, COVERING, only(restarts | covering & ~moving, 1))
    store(board, PICKUPS, load(board, PICKUPS) + one_if(fails))
    store(board, REVERSED, load(board, REVERSED) + one_if(reverses))
    again = restarts | burns & variant.again_after_burn | fails & variant.again_after_pickup
    delay = only(again, variant.players - 1) | only(reverses, wait_after_reverse(variant.players, chair))
    store(board, WAIT, wait - one_if(wait > 0) + delay)

    # The cards move.
    pile, too_many = together(load_counts(board, PILE), laid)
    store_counts(board, PILE, counts_only(~pile_goes, pile))
    left = without_one(copies_of(zone, ~whole_kinds), only(~blind, one))
    up = counts_where(no_hand, left, load_counts(board, mine + FACE_UP))
    store_counts(board, mine + FACE_UP, up)
    hand = counts_where(fails, pile, counts_only(~no_hand, left))
    store_counts(board, mine + HAND, hand)
    next_down = where(blind, load(board, mine + FACE_DOWN + 1), load(board, mine + FACE_DOWN))
    won = moving & (kinds_in(hand) | kinds_in(up) | next_down == 0)
    outgrown = too_many != 0

    winner = load(board, mine + SEAT)
    if variant.has_targets:
        keep_sizes(board, mine, only(~(card == 0), copies), no_hand, fails, pile_goes)
        skips, trades = (card == SKIP) & ~won, (card == TRADE) & ~won
        if any_lane(skips | trades):
            won_by_trade, winner = aim(board, variant.players, chair, skips, trades)
            won |= won_by_trade

    turn = load(board, TURN) + one_if(moving & ~(restarts | won))
    store(board, TURN, turn)
    ended = won | outgrown | moving & (turn > variant.last_turn)
    drop_flipped(board, mine + FACE_DOWN, variant.face_down, blind)
    if chair == variant.players - 1:
        reseat(board, variant.players, variant.has_targets, variant.face_down)
    if not any_lane(ended):
        return 0
    store(board, OUTCOME, where(won, winner, variant.past_last_turn) | only(outgrown, OUTGROWN))
    return lanes_of(ended)


@rule
def drop_flipped(board: Any, first: int, face_down: int, blind: Mask) -> None:
    for k in range(MOST_DOWN):
        if k == face_down:
            break
        store(board, first + k, where(blind, load(board, first + k + 1), load(board, first + k)))
