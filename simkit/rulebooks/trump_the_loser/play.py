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
    win,
)

from .cards import (
    ACCEPT,
    DISCARD,
    DO_NOTHING,
    DRAW,
    GIVE_UP,
    INSERT,
    KEEP_ALL,
    PEEK_PICK,
    PICK_PEEKED,
    PICK_THREE,
    PICK_TWO,
    PLAY_DO_NOTHING,
    PLAY_PEEK_PICK,
    PLAY_PICK_THREE,
    PLAY_PICK_TWO,
    PLAY_REJECT,
    PLAY_SHUFFLE,
    PLAY_TAKE,
    REJECT,
    SHUFFLE,
    TAKE,
)
from .deck import shuffle_discards_in, shuffle_in
from .losers import add_to_hand, draw_card, is_loser, receive
from .options import Rules
from .state import (
    ANSWERING,
    BY_PEEK,
    BY_PICK_THREE,
    BY_PICK_TWO,
    DRAWING,
    INSERTING,
    OWN_DRAW,
    PEEKING,
    PLAYING,
    TURN_OVER,
    State,
    has,
)

CARDS_PEEKED = 3


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind, detail = state.seat, kind_of(move), detail_of(move)
    phase = TURN_OVER
    if kind == DRAW:
        phase = draw_for_turn(state, rules, seat)
    elif kind == DISCARD:
        tell("{seat} discards {card}.", seat, detail)
        discard(state, seat, detail)
    elif kind == KEEP_ALL:
        tell("{seat} plays nothing.", seat)
    elif kind == PLAY_DO_NOTHING:
        tell("{seat} plays Do Nothing.", seat)
        discard(state, seat, DO_NOTHING)
    elif kind == PLAY_SHUFFLE:
        tell("{seat} plays Shuffle.", seat)
        shuffle_discards_in(state)
        discard(state, seat, SHUFFLE)
    elif kind == PLAY_PEEK_PICK:
        phase = peek(state, seat)
    elif kind == PICK_PEEKED:
        pick_peeked(state, rules, seat, detail)
    elif kind == PLAY_REJECT:
        tell("{seat} rejects it.", seat)
        discard(state, seat, REJECT)
    elif kind == ACCEPT:
        tell("{seat} keeps their Reject.", seat)
        phase = carry_out_challenge(state, rules)
    elif kind == GIVE_UP:
        tell("{seat} shuffles {card} into the deck.", seat, detail)
        remove(state.hand[seat], detail)
        shuffle_in(state, detail)
    else:
        phase = challenge(state, rules, challenge_card(kind), detail, extra_of(move))

    state.phase = phase
    if phase == TURN_OVER:
        finish_turn(state, rules)


@rule
def discard(state: State, seat: int, card: int) -> None:
    move_card(state.hand[seat], state.discards, card)


@rule
def draw_for_turn(state: State, rules: Rules, seat: int) -> int:
    card = draw_card(state, rules, seat, OWN_DRAW)
    if is_loser(card) and rules.counter_ends_turn:
        return TURN_OVER
    return PLAYING if state.hand[seat].size else TURN_OVER


@rule
def peek(state: State, seat: int) -> int:
    """There is always a card to see: if need be, the Peek & Pick itself comes back from the discards."""
    tell("{seat} plays Peek & Pick.", seat)
    discard(state, seat, PEEK_PICK)
    if state.deck.size < CARDS_PEEKED:
        shuffle_discards_in(state)
    for _ in range(min(CARDS_PEEKED, state.deck.size)):
        add(state.peeked[seat], draw(state.deck))
    tell("{seat} sees {cards}.", seat, state.peeked[seat])
    return PEEKING


@rule
def pick_peeked(state: State, rules: Rules, seat: int, card: int) -> None:
    tell("{seat} picks {card}.", seat, card)
    peeked = state.peeked[seat]
    remove(peeked, card)
    while peeked.size:
        other = lowest(peeked)
        remove(peeked, other)
        shuffle_in(state, other)
    receive(state, rules, seat, card, BY_PEEK)


@rule
def challenge_card(kind: int) -> int:
    if kind == PLAY_TAKE:
        return TAKE
    if kind == PLAY_PICK_THREE:
        return PICK_THREE
    return PICK_TWO if kind == PLAY_PICK_TWO else INSERT


@rule
def challenge(state: State, rules: Rules, card: int, target: int, wanted: int) -> int:
    if card == TAKE:
        tell("{seat} plays Take on {seat}, naming {card}.", state.seat, target, wanted)
    else:
        tell("{seat} plays {card} on {seat}.", state.seat, card, target)
    discard(state, state.seat, card)
    state.seat, state.challenge, state.wanted = target, card, wanted
    return ANSWERING if has(state, target, REJECT) else carry_out_challenge(state, rules)


@large_rule
def carry_out_challenge(state: State, rules: Rules) -> int:
    target = state.seat
    if state.challenge == INSERT:
        return INSERTING
    if state.challenge == TAKE:
        tell("{seat} hands it over.", target)
        remove(state.hand[target], state.wanted)
        add_to_hand(state, rules, state.turn_seat, state.wanted)
        return TURN_OVER
    cards, way = (3, BY_PICK_THREE) if state.challenge == PICK_THREE else (2, BY_PICK_TWO)
    for _ in range(cards):
        if not state.out[target]:
            draw_card(state, rules, target, way)
    return TURN_OVER


@rule
def finish_turn(state: State, rules: Rules) -> None:
    state.phase = DRAWING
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
