"""A small game in which every name is one that some format would take for markup, a formula or a path."""

from simkit import kit
from simkit.kit import Card, Game, Moves, Pile, Player, Strategy, field, option, rule, tell

NAMES = ["<script>", "Ca$$h", "=1+1", "[rare]", "_x", "None", "../x", "龍", "a\x1b[31m\x07\nb"]
KINDS = len(NAMES)
ALL = " ".join(NAMES)


class Options(kit.Options):
    goal: int = option(20, ALL, min=1, max=100)


class Rules(kit.Rules):
    goal: int


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: kit.PerSeat[kit.Zone] = field(seen_by="owner")
    discards: kit.Zone
    龍: int = kit.column(ALL)


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], 3, state.deal)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    for card in range(KINDS):
        if kit.count(state.hand[state.seat], card):
            kit.offer(moves, card)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat = state.seat
    tell("{seat} plays {card}.", seat, move)
    kit.move_card(state.hand[seat], state.discards, move)
    state.score[seat] += move
    state.龍 += move
    if state.score[seat] >= rules.goal:
        kit.win(state, seat)
    else:
        kit.add(state.hand[seat], kit.draw_or_reshuffle(state.deck, state.discards, state.chance))
        kit.end_turn(state, rules)


@rule
def highest(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    return moves.move[moves.size - 1]


HIGHEST = Strategy(highest, ALL)

GAME = Game(
    name="../x",
    title=ALL,
    description=ALL,
    max_players=4,
    default_players=2,
    cards=[Card(name, ALL) for name in NAMES],
    decks={"<script>": dict.fromkeys(NAMES, 4)},
    options=Options,
    rules=Rules,
    state=State,
    moves=NAMES,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    standing_name=ALL,
    assumptions=NAMES,
    strategies=dict.fromkeys(NAMES, HIGHEST),
)
