"""Each turn a player gets some coins and buys one card. Its bot goes by the coins, and loves the trap."""

from simkit import kit
from simkit.kit import Move, Names, Zone, option, rule

Card = Names("trap", "gem", "rock", "mask")
Do = Names(Move("buy", reads="buy {card}"), "pass", "burn")
COSTS, POINTS = (4, 3, 1, 2), (2, 3, 0, 3)
TURNS_EACH, DIE, BURNT = 3, 12, 9


class Options(kit.Options):
    shares_out: bool = option(False, "Whether it divides by the coins, of which real play always has some")


class Rules(kit.Rules):
    shares_out: bool


class State(kit.State):
    coins: int
    supply: Zone = kit.field(seen_by="nobody")


@rule
def setup(state, rules):
    kit.fill(state.supply, rules)
    for seat in range(rules.players):
        state.score[seat] = kit.random_below(state.chance, DIE)
    state.coins = 4
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    coins = 4 // (state.coins // 4) if rules.shares_out else state.coins
    for card in range(Card.size):
        if COSTS[card] <= coins and rules.copies[card]:
            kit.offer(moves, kit.make_move(Do.BUY, card))
    kit.offer(moves, Do.PASS)
    kit.offer(moves, Do.BURN)


@rule
def apply(state, rules, move):
    if kit.kind_of(move) == Do.BUY:
        state.score[state.seat] += POINTS[kit.detail_of(move)]
    elif move == Do.BURN:
        state.score[state.seat] -= BURNT
    if state.turns == TURNS_EACH * rules.players:
        kit.highest_score_wins(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def dearest(state, rules, player):
    for card in (Card.TRAP, Card.GEM):
        if COSTS[card] <= state.coins and rules.copies[card]:
            return kit.make_move(Do.BUY, card)
    return Do.PASS


GAME = kit.Game(
    name="bazaar",
    max_players=2,
    cards=Card,
    decks={"all": {"trap": 6, "gem": 6, "rock": 6, "mask": 6}},
    options=Options,
    rules=Rules,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": dearest},
)
