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
    tell_masked,
    tell_only,
    win,
)

from .cards import FIRST_JOKER, SPOKEN, Category, Do
from .hands import categories_in, keep_usual_pick, lay_picked
from .knowledge import LAID, note
from .market import affordable, buy, buying, can_cash, cash, cashing, draw_cards, pay
from .options import Rules
from .state import Phase, State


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
    offer(moves, Do.DRAW if phase == Phase.ACTING else Do.PASS if phase == Phase.LAYING else Do.STOP)
    if phase == Phase.LAYING:
        categories = categories_in(hand, rules)
        for category in range(Category.BLUFF):
            if categories >> category & 1:
                offer(moves, category)

    for_sale = affordable(state, rules) if phase in (Phase.ACTING, Phase.BUYING) else 0
    while for_sale:
        offer(moves, buying(lowest_bit(for_sale)))
        for_sale &= for_sale - 1

    held = hand.kinds if phase == Phase.LAYING or (phase != Phase.BUYING and can_cash(state, rules)) else 0
    while held:
        card = lowest_bit(held)
        offer(moves, make_move(Do.BLUFF, card) if phase == Phase.LAYING else cashing(card))
        held &= held - 1


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    kind, card, seat = kind_of(move), detail_of(move), state.seat
    state.phase = Phase.LAYING
    if kind <= Do.BLUFF:
        lay(state, rules, seat, kind, card)
    elif kind == Do.PASS:
        tell("{seat} keeps {n card} in hand.", seat, state.hand[seat].size)
    elif kind == Do.DRAW:
        draw_cards(state, rules, seat, rules.draw)
    elif kind == Do.STOP:
        tell("{seat} has {n coin} now.", seat, state.coins[seat])
    elif Do.BUY <= kind < Do.CASH:
        buy(state, rules, seat, card)
        state.phase = Phase.BUYING if affordable(state, rules) else Phase.LAYING
    else:
        cash(state, rules, seat, card)
        state.phase = Phase.CASHING if can_cash(state, rules) else Phase.LAYING

    if kind == Do.PASS or state.laid_this_turn == rules.hands_per_turn or state.hand[seat].size == 0:
        finish_turn(state, rules, seat)


@rule
def lay(state: State, rules: Rules, seat: int, category: int, bluff_card: int) -> None:
    hand = state.hand[seat]
    if category == Category.BLUFF:
        remove(hand, bluff_card)
        add(state.picked, bluff_card)
    else:
        move_all(hand, state.picked)
        keep_usual_pick(state.picked, rules, category, hand)
    tell_masked(seat, "{seat} lays {cards} face down.", seat, state.picked)
    note(state, seat, LAID + state.picked.size)
    scored = lay_picked(state, rules, seat)
    if scored == Category.BLUFF:
        tell_only(seat, "A bluff.")
    else:
        tell_only(seat, "{word}, for {n point}.", SPOKEN[scored], rules.pays[scored])
    state.laid_this_turn += 1


@rule
def finish_turn(state: State, rules: Rules, seat: int) -> None:
    state.phase, state.laid_this_turn = Phase.ACTING, 0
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
        for category in range(Category.size):
            state.hands[category] += state.face_down[seat * Category.size + category]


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
