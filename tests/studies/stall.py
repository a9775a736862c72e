"""Each player spends one purse over four turns, and a die rolled at the end adds luck.

A star is the best buy, one to a player. A ruby and a garnet are twins, and junk is never worth its cost.
"""

from simkit import kit
from simkit.kit import Move, Names, PerCard, PerSeat, Zone, rule

Card = Names("star", "ruby", "garnet", "junk")
Do = Names(Move("buy", reads="buy {card}"), "pass")
PURSE, TURNS_EACH, DIE = 12, 4, 60


class Cards(kit.Attributes):
    cost: PerCard[int] = kit.attribute(0, "The coins that buy it", max=20)
    points: PerCard[int] = kit.attribute(0, "What it scores", max=50)


class State(kit.State):
    coins: PerSeat[int]
    supply: Zone
    owned: PerSeat[Zone]


@rule
def setup(state, rules):
    kit.fill(state.supply, rules)
    for seat in range(rules.players):
        state.coins[seat] = PURSE
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    for card in range(Card.size):
        is_for_sale = kit.count(state.supply, card) > 0 and rules.cards.cost[card] <= state.coins[state.seat]
        if is_for_sale and not (card == Card.STAR and kit.count(state.owned[state.seat], card) > 0):
            kit.offer(moves, kit.make_move(Do.BUY, card))
    kit.offer(moves, Do.PASS)


@rule
def apply(state, rules, move):
    if kit.kind_of(move) == Do.BUY:
        card = kit.detail_of(move)
        kit.move_card(state.supply, state.owned[state.seat], card)
        state.coins[state.seat] -= rules.cards.cost[card]
        state.score[state.seat] += rules.cards.points[card]
    if state.turns < TURNS_EACH * rules.players:
        kit.end_turn(state, rules)
        return
    for seat in range(rules.players):
        state.score[seat] += kit.random_below(state.chance, DIE)
    kit.highest_score_wins(state, rules)


GAME = kit.Game(
    name="stall",
    max_players=2,
    cards=Card,
    attributes=Cards,
    sheets={"all": "stall.csv"},
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
