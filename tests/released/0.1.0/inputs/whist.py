"""Whist: suits, ranks, a trump and partners. Seats 1 and 3 play against seats 2 and 4."""

from simkit import kit
from simkit.kit import Game, PerSeat, Pile, Zone, column, field, option, rule, tell

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")  # a tuple, since rules cannot read a list
RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
CARDS = [f"{rank} of {suit}" for suit in SUITS for rank in RANKS]
KINDS, SUIT_SIZE = len(CARDS), len(RANKS)
PLAY = 0


class Options(kit.Options):
    hand_size: int = option(13, "Cards in each hand", min=1, max=13)


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    trick: Pile
    taken: Zone
    trump: int
    best_card: int  # of the trick so far
    best_seat: int
    trumped: int = column("Tricks won by trumping")


def prepare(rules, options):
    if rules.deck.size < rules.players * options.hand_size:
        raise kit.DealError("there are too few cards; lower `hand_size`")


@rule
def suit_of(card):
    return card // SUIT_SIZE


@rule
def takes_the_lead(state, card):
    if state.trick.size == 0:
        return True
    if suit_of(card) == suit_of(state.best_card):
        return card > state.best_card
    return suit_of(card) == state.trump


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], rules.hand_size, state.deal)
    state.trump = kit.random_below(state.deal, len(SUITS))
    tell("{word} are trumps.", SUITS[state.trump])
    kit.begin_turn(state, 0)


@rule
def offer_cards(moves, hand, first, end):
    for card in range(first, end):
        if hand.count[card]:
            kit.offer(moves, kit.make_move(PLAY, card))


@rule
def legal_moves(state, rules, moves):
    if state.trick.size:
        first = suit_of(state.trick.cards[0]) * SUIT_SIZE
        offer_cards(moves, state.hand[state.seat], first, first + SUIT_SIZE)
    if moves.size == 0:  # leading, or unable to follow suit
        offer_cards(moves, state.hand[state.seat], 0, KINDS)


@rule
def apply(state, rules, move):
    seat, card = state.seat, kit.detail_of(move)
    if takes_the_lead(state, card):
        state.best_card, state.best_seat = card, seat
    kit.move_card(state.hand[seat], state.trick, card)
    tell("{seat} plays {card}.", seat, card)
    if state.trick.size < rules.players:
        kit.end_turn(state, rules)
    else:
        take_trick(state, rules, state.best_seat)


@rule
def take_trick(state, rules, seat):
    tell("{seat} takes the trick.", seat)
    state.trumped += suit_of(state.best_card) != suit_of(state.trick.cards[0])
    kit.move_all(state.trick, state.taken)
    state.score[seat] += 1
    state.score[(seat + 2) % 4] += 1
    if state.hand[seat].size:
        kit.begin_turn(state, seat)
        return
    for side in range(2):
        if state.score[side] >= state.score[1 - side]:
            kit.win(state, side)
            kit.win(state, side + 2)


@rule
def basic(state, rules, player, moves):
    partner_leads = state.trick.size > 0 and state.best_seat == (state.seat + 2) % 4
    best, best_worth = moves.move[0], -1000
    for index in range(moves.size):
        card = kit.detail_of(moves.move[index])
        strength = card % SUIT_SIZE + SUIT_SIZE * (suit_of(card) == state.trump)
        if state.trick.size == 0:
            worth = card % SUIT_SIZE
        else:
            worth = 100 * (takes_the_lead(state, card) and not partner_leads) - strength
        if worth > best_worth:
            best, best_worth = moves.move[index], worth
    return best


GAME = Game(
    name="whist",
    title="Whist",
    min_players=4,
    max_players=4,
    cards=CARDS,
    decks={"standard": dict.fromkeys(CARDS, 1)},
    options=Options,
    prepare=prepare,
    state=State,
    moves=["play"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Leads high, and beats opponents as cheaply as it can.")},
)
