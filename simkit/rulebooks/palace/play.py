"""A turn of Palace: what may be played, and what follows."""

from simkit import kit
from simkit.kit import NO_CARD, Moves, large_rule, make_move, offer, rarely, rule, tell

from .cards import Do
from .hands import draw_cards, forget_cards_played
from .opening import finish_swapping, offer_swaps, swap_cards
from .options import Rules
from .state import (
    NO_SEAT,
    Phase,
    State,
    cheapest,
    has_kind,
    has_shed_all,
    kinds_in_use,
    player_after,
    zone_in_use,
)
from .verbs import Verb, burn, go_out, hit_target, leave_nothing_to_beat


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    if rarely(is_asked_a_question(state)):
        offer_answers(state, rules, moves)
        return
    held = kinds_in_use(state, state.seat)
    if held:
        offer_plays(state, rules, moves, held & state._playable)
    else:
        offer(moves, Do.FLIP)
    may_give_up = rarely(rules.voluntary_pickup) and state.pile.size > 0 and state.phase == Phase.PLAYING
    if moves.size == 0 or may_give_up:
        offer(moves, Do.PICK_UP)


@rule
def is_asked_a_question(state: State) -> bool:
    return (state.phase >= Phase.AIMING) | state.choosing


@large_rule
def offer_answers(state: State, rules: Rules, moves: Moves) -> None:
    if state.choosing:
        kit.offer_choices(state, rules, moves, Do.CHOOSE)
    elif state.phase == Phase.SWAPPING:
        offer_swaps(state, moves)
    else:
        offer_opponents(state, rules, moves, NO_CARD)


@large_rule
def offer_opponents(state: State, rules: Rules, moves: Moves, card: int) -> None:
    """To play `card` on, or with NO_CARD, for a card that is on the pile already."""
    for seat in range(rules.players):
        if seat != state.seat and not state.finished[seat]:
            offer(moves, make_move(Do.AIM, seat) if card == NO_CARD else make_move(Do.PLAY_ON, card, seat))


@rule
def offer_plays(state: State, rules: Rules, moves: Moves, playable: int) -> None:
    zone, is_covering = zone_in_use(state, state.seat), state.phase == Phase.COVERING
    if state.to_beat == NO_CARD and rules.lead_lowest and not is_covering and playable & rules.ordinary:
        playable &= rules.same_value[cheapest(rules, playable)]
    in_sets = 0 if rarely(is_covering) else rules.with_values
    while playable:
        card = kit.lowest_bit(playable)
        playable &= playable - 1
        if rarely(has_kind(rules.aimed, card)):
            offer_opponents(state, rules, moves, card)
        else:
            most = kit.either(has_kind(in_sets, card), zone.count[card], 1)
            kit.offer_range(moves, make_move(Do.PLAY, 0, card), 1, most)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    kind = kit.kind_of(move)
    if kind == Do.PLAY:
        play_cards(state, rules, kit.extra_of(move), kit.detail_of(move))
    elif kind == Do.PICK_UP:
        pick_up_pile(state, rules)
    elif kind == Do.FLIP:
        flip_card(state, rules)
    else:
        apply_rare_move(state, rules, move)


@large_rule
def apply_rare_move(state: State, rules: Rules, move: int) -> None:
    kind, detail, extra = kit.kind_of(move), kit.detail_of(move), kit.extra_of(move)
    if kind == Do.PLAY_ON:
        state.target = extra
        play_cards(state, rules, detail, 1)
    elif kind == Do.SWAP:
        swap_cards(state, rules, detail, extra)
    elif kind == Do.KEEP:
        tell("{seat} is ready.", state.seat)
        finish_swapping(state, rules)
    elif kind == Do.AIM:
        state.phase, state.target = Phase.PLAYING, detail
        hit_target(state, rules)
        finish_play(state, rules)
    else:
        tell("{seat} decides to {move}.", state.seat, move)
        kit.take_choice(state, rules, move)
        finish_play(state, rules)


@rule
def play_cards(state: State, rules: Rules, card: int, copies: int) -> None:
    seat = state.seat
    kit.remove_copies(zone_in_use(state, seat), card, copies)
    kit.add_copies(state.pile, card, copies)
    if copies == 1:
        tell("{seat} plays {card}.", seat, card)
    else:
        tell("{seat} plays {n}x {card}.", seat, copies, card)
    if rarely(state.hand[seat].size < rules.refill_to) and state.draw_pile.size:
        draw_cards(state, seat, min(rules.refill_to - state.hand[seat].size, state.draw_pile.size))
    land_on_pile(state, rules, card, copies)


@rule
def flip_card(state: State, rules: Rules) -> None:
    card = kit.draw(state.face_down[state.seat])
    tell("{seat} flips {card}.", state.seat, card)
    kit.add(state.pile, card)
    if has_kind(state._playable, card):
        land_on_pile(state, rules, card, 1)
    else:
        pick_up_pile(state, rules)


@rule
def pick_up_pile(state: State, rules: Rules) -> None:
    tell("{seat} picks up {n card}.", state.seat, state.pile.size)
    forget_cards_played(state, state.seat)
    kit.move_all(state.pile, state.hand[state.seat])
    state.pickups += 1
    leave_nothing_to_beat(state)
    state.run, state.phase, state.plays_again = 0, Phase.PLAYING, False
    pass_turn(state, rules)


@rule
def set_value_to_beat(state: State, rules: Rules, card: int) -> None:
    state.to_beat, state.must_go_lower, state._playable = card, False, rules.goes_on[card]


@rule
def land_on_pile(state: State, rules: Rules, card: int, copies: int) -> None:
    state.run = copies + kit.either(has_kind(rules.same_value[card], state.last_played), state.run, 0)
    state.last_played = card
    is_eventful = (
        (not rules.is_plain[card]) | (state.run >= rules.run_that_burns) | (state.phase != Phase.PLAYING)
    )
    if rarely(is_eventful) or has_shed_all(state, state.seat):
        carry_out_play(state, rules, card, copies)
    else:
        set_value_to_beat(state, rules, card)
        pass_turn(state, rules)


@large_rule
def carry_out_play(state: State, rules: Rules, card: int, copies: int) -> None:
    state.phase, state.copies_played = Phase.PLAYING, copies
    if has_shed_all(state, state.seat):
        go_out(state, rules, state.seat)
        if state.over:
            return
    if not has_kind(rules.with_values, card):
        state.run = 0
    elif not rules.cards.effect[card].amount[Verb.SEE_THROUGH]:
        set_value_to_beat(state, rules, card)
    if state.run >= rules.run_that_burns:
        burn(state, rules)
    else:
        kit.begin_effect(state, rules.cards.effect[card])
    finish_play(state, rules)


@rule
def finish_play(state: State, rules: Rules) -> None:
    if not Verb.resolve(state, rules):
        return
    is_still_in = state.finished[state.seat] == 0
    must_cover, plays_again = state.must_cover and is_still_in, state.plays_again and is_still_in
    state.target, state.copies_played, state.must_cover = NO_SEAT, 0, False
    state.plays_again = plays_again and must_cover
    if must_cover:
        state.phase = Phase.COVERING
    elif plays_again:
        kit.begin_turn(state, state.seat)
    else:
        pass_turn(state, rules)


@rule
def pass_turn(state: State, rules: Rules) -> None:
    seat = kit.seat_after(rules, state.seat, state.direction)
    if rarely(state.skips[seat] | state.finished[seat] != 0):
        pass_over_seats(state, rules)
    else:
        kit.begin_turn(state, seat)


@large_rule
def pass_over_seats(state: State, rules: Rules) -> None:
    seat = player_after(state, rules, state.seat)
    while state.skips[seat]:
        tell("{seat} misses a turn.", seat)
        state.skips[seat] -= 1
        seat = player_after(state, rules, seat)
    kit.begin_turn(state, seat)
