"""Tough Luck's `basic` player."""

from simkit.kit import (
    Player,
    Stream,
    Zone,
    large_rule,
    lowest_bit,
    make_move,
    random_below,
    rarely,
    rule,
    seat_after,
)

from .cards import AIM, CLEAR, DEAL_DOWN, FLIP, PICK_UP, RESTART, REVERSE, SKIP, TRADE, VALUES
from .options import DEALERS_FEWEST, Rules
from .play import needs_target, one_at_a_time, playable_kinds
from .state import AIMING, State, cards_left, open_zone

SPECIALS_IN_ORDER_OF_USE = (RESTART, CLEAR, SKIP, REVERSE, TRADE)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    zone = open_zone(state, state.seat)
    if rarely(state.phase >= AIMING):
        return aim_or_deal(state, rules, player)
    playable = playable_kinds(state, zone)
    if not playable:
        return PICK_UP if zone.size else FLIP
    card = lowest_bit(playable)
    if card < VALUES:
        if one_at_a_time(state, rules):
            return make_move(card, 1)
        return make_move(card, zone.count[card])
    card = first_special(zone, card)
    return make_move(card, best_target(state, rules, card) if needs_target(card) else 0)


@large_rule
def aim_or_deal(state: State, rules: Rules, player: Player) -> int:
    if state.phase == AIMING:
        return make_move(AIM, best_target(state, rules, state.flipped))
    return make_move(DEAL_DOWN, dealers_pick(rules, player.random))


@rule
def dealers_pick(rules: Rules, luck: Stream) -> int:
    """How many cards `basic` deals face down."""
    return DEALERS_FEWEST + random_below(luck, rules.most_down - DEALERS_FEWEST + 1)


@rule
def first_special(zone: Zone, otherwise: int) -> int:
    for card in SPECIALS_IN_ORDER_OF_USE:
        if zone.count[card]:
            return card
    return otherwise


@large_rule
def best_target(state: State, rules: Rules, card: int) -> int:
    """Skip whoever has the fewest cards, and trade with whoever has the smallest hand."""
    seat = target = state.seat
    fewest = rules.deck.size + 1
    for _ in range(rules.players - 1):
        seat = seat_after(rules, seat, state.direction)
        cards = cards_left(state, seat) if card == SKIP else state.hand[seat].size
        if cards < fewest:
            target, fewest = seat, cards
    return target
