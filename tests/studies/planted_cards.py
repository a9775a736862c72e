"""Each turn a player plays a card or passes, and a die adds luck. The highest score wins."""

from simkit import kit
from simkit.kit import Game, Move, PerSeat, Pile, Zone, field, option, rule

CROWN, COIN, BLANK, TOLL, CHARM = range(5)
PASS = CHARM  # a charm has no move: it scores by being dealt
HAND = 3


class Options(kit.Options):
    crown: int = option(12, "Points for a crown")
    coin: int = option(2, "Points for a coin")


class Rules(kit.Rules):
    crown: int
    coin: int


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    played: Zone


def prepare(rules, options):
    if rules.deck.size < rules.players * HAND:
        raise kit.DealError("too few cards")


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], HAND, state.deal)
        state.score[seat] = kit.random_below(state.chance, 10) + kit.count(state.hand[seat], CHARM)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    hand = state.hand[state.seat]
    if kit.count(hand, TOLL):  # which must be played
        kit.offer(moves, TOLL)
        return
    for card in (CROWN, COIN, BLANK):
        if kit.count(hand, card):
            kit.offer(moves, card)
    kit.offer(moves, PASS)


@rule
def apply(state, rules, move):
    seat = state.seat
    if move != PASS:
        kit.remove(state.hand[seat], move)
        kit.add(state.played, move)
        state.score[seat] += rules.crown * (move == CROWN) + rules.coin * (move == COIN)
    if state.turns < rules.players * HAND:
        kit.begin_turn(state, (seat + 1) % rules.players)
        return
    best = 8  # which is what a lone player must reach
    for rival in range(rules.players):
        best = max(best, state.score[rival])
    winners = 0
    for rival in range(rules.players):
        winners |= (state.score[rival] == best) << rival
    state.winners, state.over = winners, True


@rule
def first_move(state, rules, player, moves):
    return moves.move[0]


GAME = Game(
    name="planted",
    min_players=1,
    max_players=4,
    default_players=3,
    cards=["crown", "coin", "blank", "toll", "<i>charm"],
    decks={"planted": {"crown": 1, "coin": 8, "blank": 4, "toll": 3, "<i>charm": 4}},
    moves=[Move("crown", reward="crown"), Move("coin", reward="coin"), "blank", "toll", "pass"],
    options=Options,
    rules=Rules,
    state=State,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": first_move},
)
