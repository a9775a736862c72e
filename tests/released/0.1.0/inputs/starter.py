"""Gather loot, and lock it in a vault before a thief takes it. Edit this into a game of your own."""

from simkit import kit
from simkit.kit import Card, Game, Moves, PerSeat, Pile, Player, Strategy, Zone, field, option, rule, tell

# A card is its position in CARDS. Here each kind of move is the playing of one card, so they share numbers.
COIN, GEM, THIEF, VAULT = range(4)
CARDS = [
    Card("coin", "Adds 1 to your loot"),
    Card("gem", "Adds 3 to your loot"),
    Card("thief", "Takes all of an opponent's loot"),
    Card("vault", "Turns your loot into points"),
]


class Options(kit.Options):  # what `--set rules.goal=20` or a scenario file may change
    goal: int = option(12, "Points that win the game", min=1, max=1000)
    hand_size: int = option(3, "Cards in each hand", min=1, max=10)


class Rules(kit.Rules):  # the same options, as rules read them
    goal: int
    hand_size: int


class State(kit.State):  # all that is on the table; `seat` (who decides) and `score` come with it
    deck: Pile = field(seen_by="nobody")  # a Pile has an order, and a Zone has none
    hand: PerSeat[Zone] = field(seen_by="owner")
    discards: Zone
    loot: PerSeat[int]
    stolen: int = kit.column("Loot stolen")  # a column is stored with every game, and reported


def prepare(rules: Rules, options: Options) -> None:
    """Refuse settings that cannot be played. This runs once, as ordinary Python."""
    if rules.deck.size < rules.players * options.hand_size:
        raise kit.DealError(f"{rules.deck.size} cards are too few; add cards or lower `hand_size`")


@rule  # every function that runs during a game is a rule, and is compiled
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], rules.hand_size, state.deal)
        tell("{seat} holds {cards}.", seat, state.hand[seat])  # heard in `simkit replay`
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    hand = state.hand[state.seat]
    for card in (COIN, GEM, VAULT):
        if kit.count(hand, card):
            kit.offer(moves, card)
    for victim in range(rules.players):
        if kit.count(hand, THIEF) and victim != state.seat:
            kit.offer(moves, kit.make_move(THIEF, victim))  # a move can carry a detail


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, card = state.seat, kit.kind_of(move)
    kit.move_card(state.hand[seat], state.discards, card)
    if card == THIEF:
        victim = kit.detail_of(move)
        tell("{seat} steals {n} from {seat}.", seat, state.loot[victim], victim)
        state.stolen += state.loot[victim]
        state.loot[seat] += state.loot[victim]
        state.loot[victim] = 0
    elif card == VAULT:
        state.score[seat] += state.loot[seat]
        tell("{seat} locks away {n}, and has {n point}.", seat, state.loot[seat], state.score[seat])
        state.loot[seat] = 0
    else:
        state.loot[seat] += 3 if card == GEM else 1
        tell("{seat} plays a {card}, and has {n} in loot.", seat, card, state.loot[seat])
    if state.score[seat] >= rules.goal:
        kit.win(state, seat)
    else:
        kit.add(state.hand[seat], kit.draw_or_reshuffle(state.deck, state.discards, state.chance))
        kit.end_turn(state, rules)


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    """A strategy returns a legal move, and reads only what its seat can see."""
    best, best_worth = 0, -100.0
    for index in range(moves.size):
        move = moves.move[index]
        card = kit.kind_of(move)
        worth = 3.0 if card == GEM else 1.0
        if card == THIEF:
            worth = state.loot[kit.detail_of(move)] - 1
        elif card == VAULT:
            worth = 2 * state.loot[state.seat] - 2
        worth += kit.random_fraction(player.random)  # so that ties favour no seat
        if worth > best_worth:
            best, best_worth = move, worth
    return best


GAME = Game(
    name="starter",
    title="Starter",
    max_players=6,
    cards=CARDS,
    decks={"standard": {"coin": 20, "gem": 8, "thief": 8, "vault": 12}},
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=[card.name for card in CARDS],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": Strategy(basic, "Takes the most loot, and locks it away once it has a little.")},
)
