"""A game of Royal Hush: the set-up, a turn, and the reveal."""

from simkit.kit import (
    Moves,
    add,
    begin_turn,
    detail_of,
    draw,
    fill,
    kind_of,
    large_rule,
    lowest_bit,
    make_move,
    move_all,
    offer,
    remove,
    rule,
    seat_after,
    shuffle,
    tell,
    win,
)

from .cards import (
    BLUFF,
    BUY,
    CASH,
    DRAW,
    FIRST_JOKER,
    PASS,
    SPOKEN,
    STOP,
)
from .hands import categories_in, keep_usual_pick, lay_picked
from .knowledge import LAID, note
from .market import affordable, buy, buying, can_cash, cash, cashing, draw_cards, pay
from .options import Rules
from .state import ACTING, BUYING, CASHING, LAYING, READINGS_EACH, State


@rule
def setup(state: State, rules: Rules) -> None:
    fill(state.deck, rules)
    shuffle(state.deck, state.deal)
    state.bank = rules.coins
    for seat in range(rules.players):
        pay(state, seat, rules.start_coins + seat * rules.later_seat_coins)
    for seat in range(rules.players):
        draw_cards(state, rules, seat, rules.hand_size)
    open_market(state, rules)
    begin_turn(state, 0)


@rule
def open_market(state: State, rules: Rules) -> None:
    """Jokers wait aside and are shuffled back together, so that a deck of nothing else cannot stall."""
    jokers = state.scratch
    while state.market.size < rules.market_size and state.deck.size:
        card = draw(state.deck)
        add(jokers if card >= FIRST_JOKER else state.market, card)
    if jokers.size:
        move_all(jokers, state.deck)
        shuffle(state.deck, state.deal)
    tell("The Market has {cards}.", state.market)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    hand, phase = state.hand[state.seat], state.phase
    offer(moves, DRAW if phase == ACTING else PASS if phase == LAYING else STOP)
    if phase == LAYING:
        categories = categories_in(hand, rules)
        for category in range(BLUFF):
            if categories >> category & 1:
                offer(moves, category)

    for_sale = affordable(state, rules) if phase in (ACTING, BUYING) else 0
    while for_sale:
        offer(moves, buying(lowest_bit(for_sale)))
        for_sale &= for_sale - 1

    held = hand.kinds if phase == LAYING or (phase != BUYING and can_cash(state, rules)) else 0
    while held:
        card = lowest_bit(held)
        offer(moves, make_move(BLUFF, card) if phase == LAYING else cashing(card))
        held &= held - 1


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    kind, card, seat = kind_of(move), detail_of(move), state.seat
    state.phase = LAYING
    if kind <= BLUFF:
        lay(state, rules, seat, kind, card)
    elif kind == PASS:
        tell("{seat} keeps {n card} in hand.", seat, state.hand[seat].size)
    elif kind == DRAW:
        draw_cards(state, rules, seat, rules.draw)
    elif kind == STOP:
        tell("{seat} has {n coin} now.", seat, state.coins[seat])
    elif BUY <= kind < CASH:
        buy(state, rules, seat, card)
        state.phase = BUYING if affordable(state, rules) else LAYING
    else:
        cash(state, rules, seat, card)
        state.phase = CASHING if can_cash(state, rules) else LAYING

    if kind == PASS or state.laid_this_turn == rules.hands_per_turn or state.hand[seat].size == 0:
        finish_turn(state, rules, seat)


@rule
def lay(state: State, rules: Rules, seat: int, category: int, bluff_card: int) -> None:
    hand = state.hand[seat]
    if category == BLUFF:
        remove(hand, bluff_card)
        add(state.picked, bluff_card)
    else:
        move_all(hand, state.picked)
        keep_usual_pick(state.picked, rules, category, hand)
    tell("{seat} lays {cards} face down.", seat, state.picked)
    note(state, seat, LAID + state.picked.size)
    scored = lay_picked(state, rules, seat)
    if scored == BLUFF:
        tell("A bluff.")
    else:
        tell("{word}, for {n point}.", SPOKEN[scored], rules.pays[scored])
    state.laid_this_turn += 1


@rule
def finish_turn(state: State, rules: Rules, seat: int) -> None:
    state.phase, state.laid_this_turn = ACTING, 0
    ends = state.deck.size == 0 and seat == rules.players - 1
    if ends or state.turns == rules.max_turns:
        reveal_hands(state, rules)
    if ends:
        name_winners(state, rules)
    else:
        begin_turn(state, seat_after(rules, seat, 1))


@large_rule
def reveal_hands(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        tell("{seat} shows {n point}, and has {n coin}.", seat, state.score[seat], state.coins[seat])
        for category in range(READINGS_EACH):
            state.hands[category] += state.face_down[seat * READINGS_EACH + category]


@rule
def standing(state: State, rules: Rules, seat: int) -> int:
    """Points, with coins to break ties."""
    richer_than = 0
    for other in range(rules.players):
        richer_than += state.coins[seat] > state.coins[other]
    return state.score[seat] * rules.players + richer_than


@large_rule
def name_winners(state: State, rules: Rules) -> None:
    best = 0
    for seat in range(rules.players):
        best = max(best, standing(state, rules, seat))
    for seat in range(rules.players):
        if standing(state, rules, seat) == best:
            win(state, seat)
