"""Dealing Palace, swapping cards, and finding who starts."""

from simkit import kit
from simkit.kit import Moves, large_rule, rule, tell, tell_masked

from .cards import Do
from .hands import forget_cards_played
from .options import Rules
from .state import NO_SEAT, Phase, State, cheapest
from .verbs import leave_nothing_to_beat


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.draw_pile, rules)
    for seat in range(rules.players):
        hand, face_up = state.hand[seat], state.face_up[seat]
        kit.deal(state.draw_pile, state.face_down[seat], rules.face_down, state.deal)
        kit.deal(state.draw_pile, face_up, rules.face_up, state.deal)
        kit.deal(state.draw_pile, hand, rules.dealt_to_hand, state.deal)
        tell_masked(seat, "{seat} is dealt {cards}.", seat, hand)
        tell("{seat} has {cards} face up.", seat, face_up)
        kit.copy_cards(hand, state._unseen[seat])
        state._held_by[seat] = 1 << seat
    leave_nothing_to_beat(state)
    state.direction, state.target = 1, NO_SEAT
    if rules.swap and rules.face_up and rules.dealt_to_hand:
        state.phase, state.swaps_left = Phase.SWAPPING, rules.face_up
    else:
        start_play(state, rules)


@rule
def offer_swaps(state: State, moves: Moves) -> None:
    hand, face_up = state.hand[state.seat], state.face_up[state.seat]
    kit.offer(moves, Do.KEEP)
    for laid in range(len(hand.count)):
        for taken in range(len(hand.count) if hand.count[laid] else 0):
            if face_up.count[taken] and taken != laid:
                kit.offer(moves, kit.make_move(Do.SWAP, laid, taken))


@rule
def swap_cards(state: State, rules: Rules, laid: int, taken: int) -> None:
    seat = state.seat
    tell("{seat} lays {card} face up, and takes {card}.", seat, laid, taken)
    kit.move_card(state.hand[seat], state.face_up[seat], laid)
    forget_cards_played(state, seat)
    kit.move_card(state.face_up[seat], state.hand[seat], taken)
    state.swaps_left -= 1
    if state.swaps_left == 0:
        finish_swapping(state, rules)


@rule
def finish_swapping(state: State, rules: Rules) -> None:
    if state.seat + 1 < rules.players:
        state.seat, state.swaps_left = state.seat + 1, rules.face_up
    else:
        state.phase, state.swaps_left = Phase.PLAYING, 0
        start_play(state, rules)


@large_rule
def start_play(state: State, rules: Rules) -> None:
    starter = 0
    if rules.starts_random:
        starter = kit.random_below(state.deal, rules.players)
    elif rules.starts_lowest_card:
        starter = holder_of_lowest(state, rules)
    kit.begin_turn(state, starter)


@rule
def holder_of_lowest(state: State, rules: Rules) -> int:
    """Among the ordinary cards in hands. The sheet has no suits to part equals, so chance does."""
    holder, lowest, tied = 0, len(rules.worth) + 1, 0
    for seat in range(rules.players):
        held = state.hand[seat].kinds & rules.ordinary
        worth = rules.worth[cheapest(rules, held)] if held else len(rules.worth)
        if worth < lowest:
            lowest, tied = worth, 0
        if worth == lowest:
            tied += 1
            if kit.random_below(state.deal, tied) == 0:
                holder = seat
    return holder
