"""Each seat takes a ticket and shows it. Then a die decides who wins, or that nobody does."""

from simkit import kit
from simkit.kit import Game, PerSeat, Pile, Zone, field, option, rule

BONUS = 0  # added to the first seat's chance


class Options(kit.Options):
    first: int = option(50, "Seat 1's chance in 100", max=100)
    second: int = option(50, "Seat 2's chance in 100", max=100)
    together: bool = option(False, "Every seat shares any win")
    passes: int = option(100, "The chance in 100 that a seat passes the turn on", max=100)
    bug: int = option(0, "Which rule divides by zero", max=3)


class Rules(kit.Rules):
    first: int
    second: int
    together: bool
    passes: int
    bug: int


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    shown: int


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.add(state.hand[seat], kit.draw(state.deck))
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, 0)


@rule
def apply(state, rules, move):
    state.shown += 1 + 0 // (rules.bug - 1)
    if state.shown < rules.players:
        if kit.random_below(state.chance, 100) < rules.passes:
            kit.end_turn(state, rules)
        return
    roll = kit.random_below(state.chance, 100) + 0 // (rules.bug // 2 - 1)
    if roll >= rules.first + BONUS + rules.second:
        kit.nobody_wins(state)
    elif rules.together:
        for seat in range(rules.players):
            kit.win(state, seat)
    else:
        kit.win(state, 0 if roll < rules.first + BONUS else min(1, rules.players - 1))


GAME = Game(
    name="lottery",
    cards=["red", "blue"],
    decks={"tickets": {"red": 2, "blue": 1}},
    min_players=1,
    max_players=4,
    default_players=2,
    options=Options,
    rules=Rules,
    state=State,
    moves=["show"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
