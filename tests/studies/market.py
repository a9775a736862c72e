"""Each turn a player buys one card or passes. A gem is worth most, a pebble nothing, and a rat loses."""

from simkit import kit
from simkit.kit import Move, Names, PerSeat, Zone, rule

Card = Names("gem", "coin", "pebble", "rat", "relic")
Do = Names(
    Move("buy", reads="buy {card}"),
    Move("order", reads="pay {n coin} for {card}"),
    Move("admire", reads="admire {card}", by_card=False),
    "pass",
)
POINTS = (4, 3, 0, -3, 9)


class State(kit.State):
    market: Zone
    museum: Zone
    owned: PerSeat[Zone]
    bought: kit.Array[int] = kit.tally("Cards bought", Card.words)


@rule
def setup(state, rules):
    kit.fill(state.market, rules)
    while kit.count(state.market, Card.RELIC):
        kit.move_card(state.market, state.museum, Card.RELIC)
    for seat in range(rules.players):
        state.score[seat] = kit.random_below(state.chance, 12)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    for card in range(Card.size):
        if kit.count(state.market, card):
            kit.offer(moves, kit.make_move(Do.BUY, card))
            kit.offer(moves, kit.make_move(Do.ORDER, 1, card))
    kit.offer(moves, kit.make_move(Do.ADMIRE, Card.RELIC))
    kit.offer(moves, Do.PASS)


@rule
def apply(state, rules, move):
    kind = kit.kind_of(move)
    if kind in (Do.BUY, Do.ORDER):
        card = kit.detail_of(move) if kind == Do.BUY else kit.extra_of(move)
        kit.move_card(state.market, state.owned[state.seat], card)
        state.score[state.seat] += POINTS[card]
        state.bought[card] += 1
    if state.turns == 2 * rules.players:
        kit.highest_score_wins(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def basic(state, rules, player):
    """It is not given the legal moves, so it goes by the market."""
    best = kit.lowest(state.market)
    return kit.make_move(Do.BUY, best) if best != kit.NO_CARD else Do.PASS


GAME = kit.Game(
    name="market",
    max_players=2,
    cards=Card,
    decks={"all": {"gem": 4, "coin": 4, "pebble": 4, "rat": 4, "relic": 1}},
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": basic},
)
