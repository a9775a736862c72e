"""Beggar-my-neighbour: a game with no choices, which the deal alone decides. A turn is one trick."""

from simkit import kit
from simkit.kit import Game, PerSeat, Pile, column, field, rule, tell

# A card's number is also how many cards it demands.
CARDS = ["plain", "jack", "queen", "king", "ace"]
PLAIN = 0
LAY = 0


class State(kit.State):
    hand: PerSeat[Pile] = field(seen_by="nobody")
    pile: Pile
    owed: int  # cards that the seat to lay has still to pay
    tricks: int = column("Tricks")
    cards_laid: int = column("Cards laid")


def prepare(rules, options):
    if rules.deck.size < 2:
        raise kit.DealError("each player needs a card; add cards")


@rule
def setup(state, rules):
    kit.fill(state.pile, rules)
    kit.shuffle(state.pile, state.deal)
    for dealt in range(rules.deck.size):
        kit.add(state.hand[dealt % 2], kit.draw(state.pile))
    begin_trick(state, 0)


@rule
def begin_trick(state, leader):
    state.tricks += 1
    kit.begin_turn(state, leader)


@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, LAY)


@rule
def apply(state, rules, move):
    seat, other = state.seat, 1 - state.seat
    card = kit.draw(state.hand[seat])
    kit.add(state.pile, card)
    state.cards_laid += 1
    tell("{seat} lays {card}.", seat, card)

    if card != PLAIN or state.owed == 0:
        state.owed = card
        state.seat = other
    else:
        state.owed -= 1
        if state.owed == 0:
            take_pile(state, other)
            if state.hand[seat].size:  # whoever pays with their last card has lost, with no further trick
                begin_trick(state, other)

    if state.hand[state.seat].size == 0:
        tell("{seat} has no card to lay.", state.seat)
        kit.win(state, 1 - state.seat)


@rule
def take_pile(state, seat):
    tell("{seat} takes {n card}.", seat, state.pile.size)
    for position in range(state.pile.size):
        kit.put_under(state.hand[seat], state.pile.cards[position])
    kit.clear(state.pile)


@rule
def standing(state, rules, seat):
    return state.hand[seat].size


GAME = Game(
    name="beggar-my-neighbour",
    title="Beggar-my-neighbour",
    max_players=2,
    cards=CARDS,
    decks={"standard": {"plain": 36, "jack": 4, "queen": 4, "king": 4, "ace": 4}},
    prepare=prepare,
    state=State,
    moves=["lay"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    standing=standing,
    standing_name="the most cards",
)
