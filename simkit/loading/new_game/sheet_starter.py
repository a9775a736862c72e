"""Take turns to pick a card from a market. The cards come from a sheet: edit these rules into your own."""

from simkit import kit
from simkit.kit import Game, Move, Moves, Names, PerSeat, Player, Zone, option, rule, tell


class Cards(kit.Attributes):  # the sheet's columns; rules read one as `rules.cards.NAME[card]`
    pass


Do = Names(Move("take", reads="take {card}"))  # the kinds of move


class Options(kit.Options):  # what `--set rules.picks=8` or a scenario file may change
    market_size: int = option(4, "Cards on offer at a time", min=1, max=50)
    picks: int = option(5, "Cards that each player takes, while any are left", min=1, max=1000)


class Rules(kit.Rules):  # the attributes and the options, as rules read them
    cards: Cards
    market_size: int
    picks: int


class State(kit.State):  # all that is on the table; `seat` (who decides) and `score` come with it
    deck: Zone  # it has no order, so dealing from it is a surprise although its cards are no secret
    market: Zone
    taken: PerSeat[Zone]


def prepare(rules: Rules, options: Options) -> None:
    """Refuse settings that cannot be played. This runs once, as ordinary Python."""
    if rules.deck.size == 0:
        raise kit.DealError("there are no cards to take; give one a count")


@rule  # every function that runs during a game is a rule, and is compiled
def points_for(state: State, rules: Rules, card: int) -> int:
    return 1 + kit.count(state.taken[state.seat], card)  # each copy is worth more than the last


@rule
def fill_market(state: State, rules: Rules) -> None:
    kit.deal(
        state.deck, state.market, min(rules.market_size - state.market.size, state.deck.size), state.deal
    )


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    fill_market(state, rules)
    tell("The market has {cards}.", state.market)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    card = kit.lowest(state.market)
    while card != kit.NO_CARD:
        kit.offer(moves, kit.make_move(Do.TAKE, card))
        card = kit.lowest_from(state.market, card + 1)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, card = state.seat, kit.detail_of(move)
    state.score[seat] += points_for(state, rules, card)
    kit.move_card(state.market, state.taken[seat], card)
    tell("{seat} takes {card}, and has {n point}.", seat, card, state.score[seat])
    fill_market(state, rules)
    if state.market.size == 0 or state.turns == rules.picks * rules.players:
        kit.highest_score_wins(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    """A strategy returns a legal move, and reads only what its seat can see."""
    best = moves.move[0]
    for index in range(1, moves.size):
        move = moves.move[index]
        if points_for(state, rules, kit.detail_of(move)) > points_for(state, rules, kit.detail_of(best)):
            best = move
    return best


GAME = Game(
    name="sheet-starter",
    title="Sheet starter",
    max_players=6,
    default_players=2,
    attributes=Cards,
    sheets={"standard": "cards.csv"},
    max_cards=5000,
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Takes the card that scores the most.")},
)
