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

from .cards import VALUES, Card, Do
from .options import DEALERS_FEWEST, Rules
from .play import playable_kinds, plays_singly
from .state import Phase, State, cards_left, open_kinds, open_zone


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    if rarely(state.phase != Phase.PLAYING):
        if state.phase != Phase.COVERING:
            return aim_or_deal(state, rules, player)
        cover = lowest_bit(playable_kinds(state))
        if cover < VALUES:
            return make_move(cover, 1)
    playable = playable_kinds(state)
    if not playable:
        if open_kinds(state, state.seat):
            return Do.PICK_UP
        return Do.FLIP
    card = lowest_bit(playable)
    if card < VALUES:
        if plays_singly(state, rules):
            return make_move(card, 1)
        return make_move(card, open_zone(state, state.seat).count[card])
    # Only specials are left. With a `return` each, the rules are compiled for that one card.
    if is_among(Card.RESTART, playable):
        return Do.RESTART
    if is_among(Card.CLEAR, playable):
        return Do.CLEAR
    if is_among(Card.SKIP, playable):
        return make_move(Do.SKIP, best_target(state, rules, Card.SKIP))
    if is_among(Card.REVERSE, playable):
        return Do.REVERSE
    return make_move(Do.TRADE, best_target(state, rules, Card.TRADE))


@rule
def is_among(card: int, kinds: int) -> bool:
    return kinds >> card & 1 == 1


@large_rule
def aim_or_deal(state: State, rules: Rules, player: Player) -> int:
    if state.phase == Phase.AIMING:
        return make_move(Do.AIM, best_target(state, rules, state.flipped))
    return make_move(Do.DEAL, dealers_pick(rules, player.random))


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
        cards = cards_left(state, seat) if card == Card.SKIP else state.hand[seat].size
        if cards < fewest:
            target, fewest = seat, cards
    return target
