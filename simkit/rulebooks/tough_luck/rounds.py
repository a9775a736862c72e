"""Dealing a round of Tough Luck, and scoring it."""

from simkit.kit import (
    begin_turn,
    clear,
    deal,
    fill,
    large_rule,
    lowest_bit,
    lowest_score_wins,
    next_round,
    rule,
    seat_after,
    tell,
    tell_masked,
    win,
)

from .cards import VALUES, Card
from .knowledge import note_dealt_hand
from .options import Rules
from .state import OPEN, Phase, State


@rule
def setup(state: State, rules: Rules) -> None:
    start_round(state, rules, rules.players - 1)


@rule
def start_round(state: State, rules: Rules, dealer: int) -> None:
    fill(state.undealt, rules)
    state.to_beat, state.run = OPEN, 0
    state.direction = 1
    state.timer_direction = 1 if rules.timer_direction_left else -1
    state.ticks_since_ring = 0
    state.seat = dealer
    state.phase = Phase.DEALING
    if not rules.face_down_dealer:
        deal_round(state, rules, rules.face_down)


@large_rule
def deal_round(state: State, rules: Rules, down: int) -> None:
    up = down if rules.as_many_up_as_down else rules.face_up
    for seat in range(rules.players):
        deal(state.undealt, state.face_down[seat], down, state.deal)
        deal(state.undealt, state.face_up[seat], up, state.deal)
        deal(state.undealt, state.hand[seat], rules.cards_each - down - up, state.deal)
        note_dealt_hand(state, seat)
        tell_masked(
            seat, "{seat} holds {cards}, with {cards} face up.", seat, state.hand[seat], state.face_up[seat]
        )
    state.phase = Phase.PLAYING
    begin_turn(state, seat_after(rules, state.seat, 1))


@rule
def cost_of_cards(state: State, rules: Rules, seat: int) -> int:
    hand, face_up = state.hand[seat], state.face_up[seat]
    cost = rules.cost[0] * (hand.size + face_up.size)
    for special in range(VALUES, Card.size):
        cost += (rules.cost[special] - rules.cost[0]) * (hand.count[special] + face_up.count[special])
    for position in range(state.face_down[seat].size):
        cost += rules.cost[state.face_down[seat].cards[position]]
    return cost


@large_rule
def end_round(state: State, rules: Rules, finishers: int) -> None:
    """`finishers` has a bit for each seat that is out of cards. The first of them deals next."""
    highest = 0
    for seat in range(rules.players):
        state.score[seat] += cost_of_cards(state, rules, seat)
        highest = max(highest, state.score[seat])
        if finishers >> seat & 1:
            tell("{seat} has no cards left.", seat)
            if not rules.scoring_points:
                win(state, seat)
    if not rules.scoring_points:
        return
    for seat in range(rules.players):
        tell("{seat} has {n point}.", seat, state.score[seat])
    if highest >= rules.target_score:
        lowest_score_wins(state, rules)
    else:
        gather_cards(state, rules)
        next_round(state)
        tell("Round {n} begins.", state.rounds)
        start_round(state, rules, lowest_bit(finishers))


@rule
def gather_cards(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        clear(state.hand[seat])
        clear(state.face_up[seat])
        clear(state.face_down[seat])
        state.skips[seat] = 0
    clear(state.pile)
    clear(state.burnt)
    clear(state.undealt)
