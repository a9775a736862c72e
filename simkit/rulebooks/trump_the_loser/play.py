"""A turn of Trump the Loser. Each step returns the phase that follows it."""

from simkit.kit import (
    add,
    detail_of,
    draw,
    end_turn,
    extra_of,
    kind_of,
    large_rule,
    lowest,
    move_card,
    next_seat,
    nobody_wins,
    remove,
    rule,
    tell,
    tell_masked,
    win,
)

from .cards import Card, Do
from .deck import shuffle_discards_in, shuffle_in
from .losers import add_to_hand, draw_card, is_loser, receive
from .options import Rules
from .state import Phase, State, Way, has

CARDS_PEEKED = 3


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind, detail = state.seat, kind_of(move), detail_of(move)
    phase = Phase.TURN_OVER
    if kind == Do.DRAW:
        phase = draw_for_turn(state, rules, seat)
    elif kind == Do.DISCARD:
        tell("{seat} discards {card}.", seat, detail)
        discard(state, seat, detail)
    elif kind == Do.KEEP_ALL:
        tell("{seat} plays nothing.", seat)
    elif kind == Do.DO_NOTHING:
        tell("{seat} plays Do Nothing.", seat)
        discard(state, seat, Card.DO_NOTHING)
    elif kind == Do.SHUFFLE:
        tell("{seat} plays Shuffle.", seat)
        shuffle_discards_in(state)
        discard(state, seat, Card.SHUFFLE)
    elif kind == Do.PEEK_PICK:
        phase = peek(state, seat)
    elif kind == Do.PICK_PEEKED:
        pick_peeked(state, rules, seat, detail)
    elif kind == Do.REJECT:
        tell("{seat} rejects it.", seat)
        discard(state, seat, Card.REJECT)
    elif kind == Do.ACCEPT:
        tell("{seat} keeps their Reject.", seat)
        phase = carry_out_challenge(state, rules)
    elif kind == Do.GIVE_UP:
        tell("{seat} shuffles {card} into the deck.", seat, detail)
        remove(state.hand[seat], detail)
        shuffle_in(state, detail)
    else:
        phase = challenge(state, rules, challenge_card(kind), detail, extra_of(move))

    state.phase = phase
    if phase == Phase.TURN_OVER:
        finish_turn(state, rules)


@rule
def discard(state: State, seat: int, card: int) -> None:
    move_card(state.hand[seat], state.discards, card)


@rule
def draw_for_turn(state: State, rules: Rules, seat: int) -> int:
    card = draw_card(state, rules, seat, Way.ON_THEIR_OWN_DRAW)
    if is_loser(card) and rules.counter_ends_turn:
        return Phase.TURN_OVER
    return Phase.PLAYING if state.hand[seat].size else Phase.TURN_OVER


@rule
def peek(state: State, seat: int) -> int:
    """There is always a card to see: if need be, the Peek & Pick itself comes back from the discards."""
    tell("{seat} plays Peek & Pick.", seat)
    discard(state, seat, Card.PEEK_PICK)
    if state.deck.size < CARDS_PEEKED:
        shuffle_discards_in(state)
    for _ in range(min(CARDS_PEEKED, state.deck.size)):
        add(state.peeked[seat], draw(state.deck))
    tell_masked(seat, "{seat} sees {cards}.", seat, state.peeked[seat])
    return Phase.PEEKING


@rule
def pick_peeked(state: State, rules: Rules, seat: int, card: int) -> None:
    tell("{seat} picks {card}.", seat, card)
    peeked = state.peeked[seat]
    remove(peeked, card)
    while peeked.size:
        other = lowest(peeked)
        remove(peeked, other)
        shuffle_in(state, other)
    receive(state, rules, seat, card, Way.FROM_A_PEEK_PICK)


@rule
def challenge_card(kind: int) -> int:
    if kind == Do.TAKE:
        return Card.TAKE
    if kind == Do.PICK_THREE:
        return Card.PICK_THREE
    return Card.PICK_TWO if kind == Do.PICK_TWO else Card.INSERT


@rule
def challenge(state: State, rules: Rules, card: int, target: int, wanted: int) -> int:
    if card == Card.TAKE:
        tell("{seat} plays Take on {seat}, naming {card}.", state.seat, target, wanted)
    else:
        tell("{seat} plays {card} on {seat}.", state.seat, card, target)
    discard(state, state.seat, card)
    state.seat, state.challenge, state.wanted = target, card, wanted
    return Phase.ANSWERING if has(state, target, Card.REJECT) else carry_out_challenge(state, rules)


@large_rule
def carry_out_challenge(state: State, rules: Rules) -> int:
    target = state.seat
    if state.challenge == Card.INSERT:
        return Phase.INSERTING
    if state.challenge == Card.TAKE:
        tell("{seat} hands it over.", target)
        remove(state.hand[target], state.wanted)
        add_to_hand(state, rules, state.turn_seat, state.wanted)
        return Phase.TURN_OVER
    cards, way = (
        (3, Way.FROM_A_PICK_THREE) if state.challenge == Card.PICK_THREE else (2, Way.FROM_A_PICK_TWO)
    )
    for _ in range(cards):
        if not state.out[target]:
            draw_card(state, rules, target, way)
    return Phase.TURN_OVER


@rule
def finish_turn(state: State, rules: Rules) -> None:
    state.phase = Phase.DRAWING
    following = next_seat(state, rules, state.turn_seat)
    if rules.players == 1:
        finish_solo_turn(state, rules)
    elif state.score[following] == rules.players - 1:  # it has outlasted all the others
        tell("{seat} is the last player in.", following)
        win(state, following)
    else:
        end_turn(state, rules)


@rule
def finish_solo_turn(state: State, rules: Rules) -> None:
    if state.out[0]:
        nobody_wins(state)
    elif state.turns >= rules.solo_turns:
        tell("{seat} has survived {n turn}.", 0, state.turns)
        win(state, 0)
    else:
        end_turn(state, rules)
