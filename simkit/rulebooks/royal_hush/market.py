"""Coins, the Market and the deck."""

from simkit.kit import add, draw, large_rule, make_move, move_all, remove, rule, seat_after, tell, tell_masked

from .cards import FIRST_JOKER, Card, Do
from .knowledge import UNSEEN, note, note_cashed
from .options import Rules
from .state import State

ONLY_WILDS = 1 << Card.WILD
ONLY_SUITED = ONLY_WILDS - 1


@rule
def pay(state: State, seat: int, coins: int) -> None:
    state.bank -= coins
    state.coins[seat] += coins


@rule
def bank_can_pay(state: State, rules: Rules, coins: int) -> bool:
    return rules.bank_unlimited | (state.bank >= coins)


@rule
def affordable(state: State, rules: Rules) -> int:
    """A bit for each kind of card in the Market that the player can pay for."""
    coins = state.coins[state.seat]
    within_reach = ONLY_SUITED * (coins >= rules.card_cost) | ONLY_WILDS * (coins >= rules.wild_cost)
    return state.market.kinds & within_reach


@rule
def can_cash(state: State, rules: Rules) -> bool:
    return bank_can_pay(state, rules, rules.cash_value) & (state.hand[state.seat].size > 0)


@rule
def buying(card: int) -> int:
    return make_move(Do.BUY_WILD if card == Card.WILD else Do.BUY, card)


@rule
def cashing(card: int) -> int:
    return make_move(Do.CASH if card < FIRST_JOKER else Do.CASH_JOKER_1 + card - FIRST_JOKER, card)


@large_rule
def pay_joker(state: State, rules: Rules, seat: int, joker: int) -> None:
    """A coin at a time round the table, starting with `seat`."""
    add(state.discards, joker)
    due, paid = (joker - FIRST_JOKER + 1) * rules.players, 0
    while paid < due and bank_can_pay(state, rules, 1):
        pay(state, seat, 1)
        seat, paid = seat_after(rules, seat, 1), paid + 1
    tell("{card} turns up, and the bank shares out {n coin}.", joker, paid)


@large_rule
def draw_cards(state: State, rules: Rules, seat: int, cards: int) -> None:
    drawn = state.picked
    while drawn.size < cards and state.deck.size:
        card = draw(state.deck)
        if card >= FIRST_JOKER and rules.joker_drawn_pays:
            pay_joker(state, rules, seat, card)
        else:
            add(drawn, card)
            note(state, seat, UNSEEN)
    tell_masked(seat, "{seat} draws {cards}.", seat, drawn)
    move_all(drawn, state.hand[seat])


@rule
def buy(state: State, rules: Rules, seat: int, card: int) -> None:
    price = rules.wild_cost if card == Card.WILD else rules.card_cost
    tell("{seat} buys {card} for {n coin}.", seat, card, price)
    pay(state, seat, -price)
    remove(state.market, card)
    add(state.hand[seat], card)
    note(state, seat, card)
    state.buys += 1

    wanted = rules.market_size if rules.refill_to_minimum else state.market.size + 1
    while state.market.size < wanted and state.deck.size:
        turned_up = draw(state.deck)
        if turned_up >= FIRST_JOKER:
            pay_joker(state, rules, seat, turned_up)
        else:
            tell("{card} joins the Market.", turned_up)
            add(state.market, turned_up)


@rule
def cash(state: State, rules: Rules, seat: int, card: int) -> None:
    tell("{seat} cashes {card} for {n coin}.", seat, card, rules.cash_value)
    pay(state, seat, rules.cash_value)
    remove(state.hand[seat], card)
    add(state.discards if card >= FIRST_JOKER else state.market, card)
    note_cashed(state, seat, card)
