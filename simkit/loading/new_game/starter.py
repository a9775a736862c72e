"""Gather loot, and lock it in a vault before a thief takes it. Edit this into a game of your own."""

from simkit import kit
from simkit.kit import Game, Move, Moves, Names, PerSeat, Pile, Player, Zone, field, option, rule, tell

Card = Names(  # rules call them Card.COIN, Card.GEM and so on
    kit.Card("coin", "Adds 1 to your loot"),
    kit.Card("gem", "Adds 3 to your loot"),
    kit.Card("thief", "Takes all of an opponent's loot"),
    kit.Card("vault", "Turns your loot into points"),
)
Do = Names(  # the kinds of move; one that is named after a card uses that card
    Move("coin", reads="play a coin"),
    Move("gem", reads="play a gem"),
    Move("thief", reads="steal from {seat}"),  # a blank says what the move's detail is
    Move("vault", reads="lock the loot away"),
)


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
        # `simkit replay` tells everything, but the other seats hear only "Seat 1 holds 3 cards."
        kit.tell_masked(seat, "{seat} holds {cards}.", seat, state.hand[seat])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    hand = state.hand[state.seat]
    for card, move in ((Card.COIN, Do.COIN), (Card.GEM, Do.GEM), (Card.VAULT, Do.VAULT)):
        if kit.count(hand, card):
            kit.offer(moves, move)
    for victim in range(rules.players):
        if kit.count(hand, Card.THIEF) and victim != state.seat:
            kit.offer(moves, kit.make_move(Do.THIEF, victim))


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind = state.seat, kit.kind_of(move)
    if kind == Do.THIEF:
        kit.move_card(state.hand[seat], state.discards, Card.THIEF)
        victim = kit.detail_of(move)
        tell("{seat} steals {n} from {seat}.", seat, state.loot[victim], victim)
        state.stolen += state.loot[victim]
        state.loot[seat] += state.loot[victim]
        state.loot[victim] = 0
    elif kind == Do.VAULT:
        kit.move_card(state.hand[seat], state.discards, Card.VAULT)
        state.score[seat] += state.loot[seat]
        tell("{seat} locks away {n}, and has {n point}.", seat, state.loot[seat], state.score[seat])
        state.loot[seat] = 0
    else:
        card = Card.GEM if kind == Do.GEM else Card.COIN
        kit.move_card(state.hand[seat], state.discards, card)
        state.loot[seat] += 3 if card == Card.GEM else 1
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
        kind = kit.kind_of(move)
        worth = 3.0 if kind == Do.GEM else 1.0
        if kind == Do.THIEF:
            worth = state.loot[kit.detail_of(move)] - 1
        elif kind == Do.VAULT:
            worth = 2 * state.loot[state.seat] - 2
        worth += kit.random_fraction(player.random)  # so that ties favour no seat
        if worth > best_worth:
            best, best_worth = move, worth
    return best


GAME = Game(
    name="starter",
    title="Starter",
    max_players=6,
    cards=Card,
    decks={"standard": {"coin": 20, "gem": 8, "thief": 8, "vault": 12}},
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Takes the most loot, and locks it away once it has a little.")},
)
