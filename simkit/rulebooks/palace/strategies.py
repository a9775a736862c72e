"""Palace's `basic` player."""

from simkit import kit
from simkit.kit import Player, large_rule, make_move, rarely, rule

from .cards import Do
from .options import Rules
from .play import is_asked_a_question
from .state import Aim, Phase, State, cards_held, cheapest, has_kind, kinds_in_use, player_after, zone_in_use
from .verbs import Verb


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    if rarely(is_asked_a_question(state)):
        return answer(state, rules)
    held = kinds_in_use(state, state.seat)
    if not held & state._playable:
        if held:
            return Do.PICK_UP
        return Do.FLIP
    card = cheapest(rules, held & state._playable)
    if rarely(has_kind(rules.aimed, card)):
        is_trade = rules.cards.effect[card].amount[Verb.TRADE_HANDS] > 0
        return make_move(Do.PLAY_ON, card, opponent_to_name(state, rules, is_trade))
    plays_all = has_kind(rules.ordinary, card) & (state.phase == Phase.PLAYING)
    return make_move(Do.PLAY, kit.either(plays_all, zone_in_use(state, state.seat).count[card], 1), card)


@large_rule
def answer(state: State, rules: Rules) -> int:
    if state.choosing:
        return kit.first_choice(state, rules, Do.CHOOSE)
    if state.phase == Phase.AIMING:
        return make_move(Do.AIM, opponent_to_name(state, rules, state.aim == Aim.TRADE))
    hand, taken = state.hand[state.seat], cheapest(rules, state.face_up[state.seat].kinds)
    laid = taken
    for card in range(len(hand.count)):
        if hand.count[card] and rules.worth[card] > rules.worth[laid]:
            laid = card
    return Do.KEEP if laid == taken else make_move(Do.SWAP, laid, taken)


@large_rule
def opponent_to_name(state: State, rules: Rules, is_trade: bool) -> int:
    """The one with the fewest cards, or for a trade the smallest hand. Of equals, the next to play."""
    named = seat = player_after(state, rules, state.seat)
    for _ in range(rules.players):
        seat = player_after(state, rules, seat)
        has_smaller_hand = state.hand[seat].size < state.hand[named].size
        has_fewer = has_smaller_hand if is_trade else cards_held(state, seat) < cards_held(state, named)
        if seat != state.seat and has_fewer:
            named = seat
    return named
