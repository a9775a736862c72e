"""A turn of Tough Luck: what may be played, and what it does."""

from simkit.kit import (
    Moves,
    Names,
    Zone,
    add,
    add_copies,
    begin_turn,
    detail_of,
    draw,
    either,
    kind_of,
    large_rule,
    lowest_bit,
    make_move,
    move_all,
    offer,
    offer_range,
    random_below,
    rarely,
    remove_copies,
    rule,
    seat_after,
    tell,
)

from .cards import AIMED, VALUES, Card, Do
from .knowledge import note_cards_played, note_hand_seen, swap_hands
from .options import DEALERS_FEWEST, TICKS_A_TURN, TICKS_REACH, Rules
from .rounds import deal_round, end_round
from .state import OPEN, Phase, State, has_no_cards, open_kinds, open_zone

# How a move leaves the turn.
Then = Names("next player", "same player again", "turn goes on", "round won")

ALL_COPIES = 1023  # more than any deck has


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    if rarely(state.phase >= Phase.AIMING):
        offer_aims_or_deals(state, rules, moves)
        return
    zone = open_zone(state, state.seat)
    if zone.size:
        offer_cards(state, rules, moves, zone)
    else:
        offer(moves, Do.FLIP)
    by_choice = rarely(rules.voluntary_pickup) and state.phase == Phase.PLAYING and state.pile.size > 0
    if by_choice or moves.size == 0:
        offer(moves, Do.PICK_UP)


@large_rule
def offer_aims_or_deals(state: State, rules: Rules, moves: Moves) -> None:
    if state.phase == Phase.AIMING:
        offer_targets(state, rules, moves, Do.AIM)
    else:
        offer_range(moves, Do.DEAL, DEALERS_FEWEST, rules.most_down)


@rule
def offer_cards(state: State, rules: Rules, moves: Moves, zone: Zone) -> None:
    most = 1 if rarely(state.phase == Phase.COVERING) or plays_singly(state, rules) else ALL_COPIES
    legal = playable_kinds(state)
    card = lowest_bit(legal)
    if state.to_beat == OPEN and state.phase == Phase.PLAYING and card < VALUES and not rules.lead_any:
        offer_range(moves, card, 1, min(zone.count[card], most))
        return
    while legal:
        card = lowest_bit(legal)
        if rarely(needs_target(card)):
            offer_targets(state, rules, moves, card)
        else:
            is_value = card < VALUES  # a special's one move has no detail
            offer_range(moves, card, is_value, min(zone.count[card], most) * is_value)
        legal &= legal - 1


@large_rule
def offer_targets(state: State, rules: Rules, moves: Moves, kind: int) -> None:
    for target in range(rules.players):
        if target != state.seat:
            offer(moves, make_move(kind, target))


@rule
def playable_kinds(state: State) -> int:
    """A bit for each card that is held and is not below the value to beat."""
    return open_kinds(state, state.seat) & -1 << state.to_beat + 1 >> 1


@rule
def plays_singly(state: State, rules: Rules) -> bool:
    """Whether the mover is on face-up cards that must go one at a time."""
    return rarely(not rules.face_up_multiples) and state.hand[state.seat].size == 0


@rule
def needs_target(card: int) -> bool:
    return card in AIMED


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    kind, detail = kind_of(move), detail_of(move)
    seat = state.seat
    state.phase = Phase.PLAYING
    if kind < VALUES:
        outcome = play_values(state, rules, seat, kind, detail)
    elif kind == Do.PICK_UP:
        outcome = pick_up_pile(state, rules, seat)
    elif kind == Do.FLIP:
        outcome = flip(state, rules, seat)
    elif kind == Do.AIM:
        outcome = special_effect(state, rules, state.flipped, detail)
    elif kind == Do.DEAL:
        tell("{seat} deals {n} face down.", seat, detail)
        deal_round(state, rules, detail)
        outcome = Then.TURN_GOES_ON
    else:
        outcome = play_special(state, rules, seat, kind, detail)

    if rarely(outcome == Then.ROUND_WON):
        end_round(state, rules, 1 << state.seat)
    elif outcome != Then.TURN_GOES_ON:
        pass_the_turn(state, rules, seat, outcome == Then.SAME_PLAYER_AGAIN)


@rule
def lay_on_pile(state: State, seat: int, card: int, copies: int) -> None:
    remove_copies(open_zone(state, seat), card, copies)
    add_copies(state.pile, card, copies)
    if copies > 1:
        tell("{seat} plays {n card} of value {card}.", seat, copies, card)
    else:
        tell("{seat} plays {card}.", seat, card)


@rule
def play_values(state: State, rules: Rules, seat: int, card: int, copies: int) -> int:
    lay_on_pile(state, seat, card, copies)
    return Then.ROUND_WON if has_no_cards(state, seat) else value_effect(state, rules, card, copies)


@rule
def play_special(state: State, rules: Rules, seat: int, card: int, target: int) -> int:
    lay_on_pile(state, seat, card, 1)
    return Then.ROUND_WON if has_no_cards(state, seat) else special_effect(state, rules, card, target)


@rule
def flip(state: State, rules: Rules, seat: int) -> int:
    card = draw(state.face_down[seat])
    add(state.pile, card)
    tell("{seat} flips {card}.", seat, card)
    if card < state.to_beat or (card == state.to_beat and rules.blind_must_beat):
        return pick_up_pile(state, rules, seat)
    if has_no_cards(state, seat):
        return Then.ROUND_WON
    if card < VALUES:
        return value_effect(state, rules, card, 1)
    if needs_target(card):
        state.phase, state.flipped = Phase.AIMING, card
        return Then.TURN_GOES_ON
    return special_effect(state, rules, card, seat)


@rule
def pick_up_pile(state: State, rules: Rules, seat: int) -> int:
    tell("{seat} picks up {n card}.", seat, state.pile.size)
    note_cards_played(state, seat)
    move_all(state.pile, state.hand[seat])
    state.to_beat, state.run = OPEN, 0
    state.pickups += 1
    return Then.SAME_PLAYER_AGAIN if rules.after_pickup_same else Then.NEXT_PLAYER


@rule
def burn_pile(state: State) -> None:
    tell("The pile of {n} leaves the game.", state.pile.size)
    move_all(state.pile, state.burnt)
    state.to_beat, state.run = OPEN, 0


@rule
def value_effect(state: State, rules: Rules, card: int, copies: int) -> int:
    state.run = copies + either(card == state.to_beat, state.run, 0)
    state.to_beat = card
    if rarely(state.run >= rules.run_that_burns):
        burn_pile(state)
        return Then.SAME_PLAYER_AGAIN if rules.after_burn_same else Then.NEXT_PLAYER
    return Then.NEXT_PLAYER


@rule
def special_effect(state: State, rules: Rules, card: int, target: int) -> int:
    if rules.specials_break_run:
        state.run = 0
    if card == Card.RESTART:
        state.to_beat, state.run = OPEN, 0
        state.phase = Phase.COVERING
        return Then.TURN_GOES_ON
    if card == Card.CLEAR:
        burn_pile(state)
    elif card == Card.REVERSE:
        state.direction = -state.direction
        if rules.players == 2:
            return Then.SAME_PLAYER_AGAIN
    elif card == Card.SKIP:
        tell("It is aimed at {seat}.", target)
        state.skips[target] += 1
    elif card == Card.TRADE:
        return trade_hands(state, state.seat, target)
    return Then.NEXT_PLAYER


@large_rule
def trade_hands(state: State, seat: int, target: int) -> int:
    tell(
        "{seat} gives {n card} to {seat}, and gets {n}.",
        seat,
        state.hand[seat].size,
        target,
        state.hand[target].size,
    )
    swap_hands(state, seat, target)
    note_hand_seen(state, seat)
    note_hand_seen(state, target)
    if has_no_cards(state, seat):
        return Then.ROUND_WON
    if has_no_cards(state, target):
        state.seat = target
        return Then.ROUND_WON
    return Then.NEXT_PLAYER


@rule
def pass_the_turn(state: State, rules: Rules, seat: int, same_player: bool) -> None:
    if not same_player:
        seat = seat_after(rules, seat, state.direction)
    if rarely(rules.timer_ticks | state.skips[seat] != 0):
        pass_with_timer_and_skips(state, rules, same_player)
    else:
        begin_turn(state, seat)


@large_rule
def pass_with_timer_and_skips(state: State, rules: Rules, same_player: bool) -> None:
    if rules.timer_ticks and time_runs_out(state, rules):
        finishers = ring_timer(state, rules)
        if finishers:
            end_round(state, rules, finishers)
            return
    seat = state.seat
    if not same_player:
        seat = seat_after(rules, seat, state.direction)
        while state.skips[seat]:
            tell("{seat} loses a turn.", seat)
            state.skips[seat] -= 1
            seat = seat_after(rules, seat, state.direction)
    begin_turn(state, seat)


@rule
def time_runs_out(state: State, rules: Rules) -> bool:
    """Counts the time of the turn just played. A timer that has run out starts again."""
    state.ticks_since_ring += TICKS_A_TURN
    if not rules.steady_pace:
        state.ticks_since_ring += random_below(state.chance, 2 * TICKS_REACH + 1) - TICKS_REACH
    if state.ticks_since_ring < rules.timer_ticks:
        return False
    state.ticks_since_ring = 0
    return True


@rule
def ring_timer(state: State, rules: Rules) -> int:
    """Returns a bit for each seat that it leaves with no cards."""
    if not rules.timer_pass_hands:
        tell("The timer rings, and play turns round.")
        state.direction = -state.direction
        return 0
    tell(
        "The timer rings, and {seat} passes to {seat}, as all pass their hands.",
        0,
        seat_after(rules, 0, state.timer_direction),
    )
    # Seat 0 swaps with each other seat in turn, which moves every hand on by one.
    seat = 0
    for _ in range(rules.players - 1):
        seat = seat_after(rules, seat, state.timer_direction)
        swap_hands(state, 0, seat)
    state.timer_direction = -state.timer_direction
    finishers = 0
    for seat in range(rules.players):
        note_hand_seen(state, seat)
        if has_no_cards(state, seat):
            finishers |= 1 << seat
    return finishers
