"""Poker with six cards: one each, a round of betting, one on the board, and another round."""

from simkit import kit
from simkit.kit import Moves, Names, PerSeat, Pile, Player, Rules, Strategy, Zone, field, rule, tell

ANTE, FIRST_RAISE, SECOND_RAISE = 1, 2, 4
RAISES_A_ROUND = 2

Card = Names("jack", "queen", "king")
Do = Names("fold", "check", "call", "raise")


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    board: Zone
    shown: PerSeat[Zone]
    stake: PerSeat[int]
    raises: int  # in this round of betting


def prepare(rules: Rules, options: kit.Options) -> None:
    if rules.deck.size < 3:
        raise kit.DealError("Leduc poker needs at least 3 cards")


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        state.stake[seat] = ANTE
        kit.add(state.hand[seat], kit.draw(state.deck))
        kit.tell_only(seat, "{seat} is dealt a {cards}.", seat, state.hand[seat])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    if state.raises:
        kit.offer(moves, Do.FOLD)
    kit.offer(moves, Do.CALL if state.raises else Do.CHECK)
    if state.raises < RAISES_A_ROUND:
        kit.offer(moves, Do.RAISE)


@rule
def take_the_pot(state: State, winner: int) -> None:
    chips = state.stake[1 - winner]
    state.score[winner], state.score[1 - winner] = chips, -chips
    tell("{seat} wins {n chip}.", winner, chips)
    kit.win(state, winner)


@rule
def strength(state: State, hand: Zone) -> int:
    """A pair with the board beats any single card."""
    card = kit.highest(hand)
    return Card.size if kit.count(state.board, card) else card


@rule
def show_down(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        kit.move_all(state.hand[seat], state.shown[seat])
        tell("{seat} shows a {cards}.", seat, state.shown[seat])
    first, second = strength(state, state.shown[0]), strength(state, state.shown[1])
    if first == second:
        tell("The pot is split.")
        kit.everyone_wins(state)
    else:
        take_the_pot(state, 0 if first > second else 1)


@rule
def end_the_betting(state: State, rules: Rules) -> None:
    if state.board.size:
        show_down(state, rules)
        return
    kit.add(state.board, kit.draw(state.deck))
    tell("The board is a {cards}.", state.board)
    state.raises = 0
    kit.begin_turn(state, 0)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat = state.seat
    tell("{seat} {move}s.", seat, move)
    if move == Do.FOLD:
        take_the_pot(state, 1 - seat)
        return
    state.stake[seat] = state.stake[1 - seat]
    if move == Do.RAISE:
        state.stake[seat] += SECOND_RAISE if state.board.size else FIRST_RAISE
        state.raises += 1
    if move == Do.CALL or (move == Do.CHECK and seat == 1):
        end_the_betting(state, rules)
    else:
        kit.end_turn(state, rules)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    held = strength(state, state.hand[state.seat])
    best = Card.size if state.board.size else Card.KING
    second_best = Card.QUEEN if kit.count(state.board, Card.KING) else best - 1
    if held == best and state.raises < RAISES_A_ROUND:
        return Do.RAISE
    if not state.raises:
        return Do.CHECK
    return Do.CALL if held >= second_best else Do.FOLD


GAME = kit.Game(
    name="leduc-poker",
    title="Leduc poker",
    description="Poker with six cards: one each, one on the board, and two rounds of betting.",
    topic="Bidding and bluffing",
    goal="score",
    max_players=2,
    max_cards=120,
    cards=Card,
    decks={"leduc": dict.fromkeys(Card.words, 2)},
    state=State,
    moves=Do,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": Strategy(basic, "Raises with the best hand, calls with the second best, and never bluffs.")
    },
)
