"""The smallest poker: three cards, one each, and one bet of one chip."""

from simkit import kit
from simkit.kit import Moves, Names, PerSeat, Player, Rules, Strategy, Zone, field, rule, tell

Card = Names("jack", "queen", "king")
Do = Names("check", "bet", "fold", "call")


class State(kit.State):
    deck: Zone = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    shown: PerSeat[Zone]
    stake: PerSeat[int]


def prepare(rules: Rules, options: kit.Options) -> None:
    if rules.deck.size < 2:
        raise kit.DealError("Kuhn poker needs at least 2 cards")


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        state.stake[seat] = 1
        kit.deal(state.deck, state.hand[seat], 1, state.deal)
        kit.tell_only(seat, "{seat} is dealt a {cards}.", seat, state.hand[seat])
    kit.begin_turn(state, 0)


@rule
def faces_a_bet(state: State) -> bool:
    return state.stake[0] != state.stake[1]


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    kit.offer(moves, Do.FOLD if faces_a_bet(state) else Do.CHECK)
    kit.offer(moves, Do.CALL if faces_a_bet(state) else Do.BET)


@rule
def take_the_pot(state: State, winner: int) -> None:
    chips = state.stake[1 - winner]
    state.score[winner], state.score[1 - winner] = chips, -chips
    tell("{seat} wins {n chip}.", winner, chips)
    kit.win(state, winner)


@rule
def show_down(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        kit.move_all(state.hand[seat], state.shown[seat])
        tell("{seat} shows a {cards}.", seat, state.shown[seat])
    first, second = kit.highest(state.shown[0]), kit.highest(state.shown[1])
    if first == second:
        kit.everyone_wins(state)
    else:
        take_the_pot(state, 0 if first > second else 1)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat = state.seat
    tell("{seat} {move}s.", seat, move)
    if move in (Do.BET, Do.CALL):
        state.stake[seat] += 1
    if move == Do.FOLD:
        take_the_pot(state, 1 - seat)
    elif move == Do.CALL or (move == Do.CHECK and seat == 1):
        show_down(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    card, third = kit.highest(state.hand[state.seat]), kit.random_below(player.random, 3)
    if faces_a_bet(state):
        suspects_a_bluff = third < (2 if state.seat == 0 else 1)
        return Do.CALL if card == Card.KING or (card == Card.QUEEN and suspects_a_bluff) else Do.FOLD
    return Do.BET if card == Card.KING or (card == Card.JACK and third == 0) else Do.CHECK


GAME = kit.Game(
    name="kuhn-poker",
    title="Kuhn poker",
    description="The smallest poker: three cards, one each, and one bet.",
    topic="Bidding and bluffing",
    goal="score",
    max_players=2,
    cards=Card,
    decks={"kuhn": dict.fromkeys(Card.words, 1)},
    state=State,
    moves=Do,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": Strategy(basic, "Best play: bets a king, and bluffs with a jack one time in three.")
    },
    assumptions=["Equal cards, which only another deck can give, split the pot."],
)
