"""Tough Luck's `basic` player."""

from simkit.kit import (
    Player,
    Stream,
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
from .play import playable_kinds, plays_singly
from .state import AIMING, COVERING, PLAYING, State, cards_left, open_kinds, open_zone


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    if rarely(state.phase != PLAYING):
        if state.phase != COVERING:
            return aim_or_deal(state, rules, player)
        cover = lowest_bit(playable_kinds(state))
        if cover < VALUES:
            return make_move(cover, 1)
    playable = playable_kinds(state)
    if not playable:
        if open_kinds(state, state.seat):
            return PICK_UP
        return FLIP
    card = lowest_bit(playable)
    if card < VALUES:
        if plays_singly(state, rules):
            return make_move(card, 1)
        return make_move(card, open_zone(state, state.seat).count[card])
    # Only specials are left. With a `return` each, the rules are compiled for that one card.
    if is_among(RESTART, playable):
        return RESTART
    if is_among(CLEAR, playable):
        return CLEAR
    if is_among(SKIP, playable):
        return make_move(SKIP, best_target(state, rules, SKIP))
    if is_among(REVERSE, playable):
        return REVERSE
    return make_move(TRADE, best_target(state, rules, TRADE))


@rule
def is_among(card: int, kinds: int) -> bool:
    return kinds >> card & 1 == 1


@large_rule
def aim_or_deal(state: State, rules: Rules, player: Player) -> int:
    if state.phase == AIMING:
        return make_move(AIM, best_target(state, rules, state.flipped))
    return make_move(DEAL_DOWN, dealers_pick(rules, player.random))


@rule
def dealers_pick(rules: Rules, luck: Stream) -> int:
    """How many cards `basic` deals face down."""
    return DEALERS_FEWEST + random_below(luck, rules.most_down - DEALERS_FEWEST + 1)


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
