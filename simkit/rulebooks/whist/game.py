"""Whist: tricks, a trump and partners. Seats 1 and 3 play against seats 2 and 4."""

from simkit import kit
from simkit.kit import Move, Moves, Names, PerSeat, Pile, Rank, StandardCard, Suit, Zone, field, rule, tell

Side = Names("north-south", "east-west")
Do = Names(Move("play", reads="play {card}"))


class Options(kit.Options):
    hand_size: int = kit.option(13, "Cards in each hand", min=1, max=13)


class Rules(kit.Rules):
    hand_size: int


class State(kit.State):
    side: PerSeat[int] = kit.sides(Side)
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner", remembered=True)
    trick: Pile = field(holds=4)
    taken: Zone
    trump: int = field(means=Suit)
    trumped: int = kit.column("Tricks won by trumping")


def prepare(rules: Rules, options: Options) -> None:
    if rules.deck.size < rules.players * options.hand_size:
        raise kit.DealError("there are too few cards; lower `hand_size`")


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], rules.hand_size, state.deal)
    state.trump = kit.random_below(state.deal, Suit.size)
    tell("{word} are trumps.", Suit.words[state.trump])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    kit.offer_cards(moves, Do.PLAY, kit.playable_to_trick(state.hand[state.seat], state.trick))


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, card = state.seat, kit.detail_of(move)
    kit.play_to_trick(state.hand[seat], state.trick, card)
    tell("{seat} plays {card}.", seat, card)
    if state.trick.size < rules.players:
        kit.end_turn(state, rules)
    else:
        take_trick(state, rules, kit.trick_taker(rules, state.trick, seat, state.trump))


@rule
def take_trick(state: State, rules: Rules, taker: int) -> None:
    tell("{seat} takes the trick.", taker)
    winner, led = kit.winning_card(state.trick, state.trump), state.trick.cards[0]
    state.trumped += kit.suit_of(winner) != kit.suit_of(led)
    kit.move_all(state.trick, state.taken)
    for seat in range(rules.players):
        state.score[seat] += state.side[seat] == state.side[taker]
    if state.hand[taker].size:
        kit.begin_turn(state, taker)
    else:
        kit.highest_score_wins(state, rules)


@rule
def partner_is_winning(state: State, rules: Rules) -> bool:
    taker = kit.trick_taker(rules, state.trick, kit.seat_after(rules, state.seat, -1), state.trump)
    return state.side[taker] == state.side[state.seat]


@rule
def worth_of(state: State, rules: Rules, card: int) -> int:
    if state.trick.size == 0:
        return kit.rank_of(card)
    wins = kit.beats(card, kit.winning_card(state.trick, state.trump), state.trump)
    strength = kit.rank_of(card) + Rank.size * (kit.suit_of(card) == state.trump)
    return 100 * (wins and not partner_is_winning(state, rules)) - strength


@rule
def basic(state: State, rules: Rules, player: kit.Player, moves: Moves) -> int:
    best, best_worth = moves.move[0], -1000
    for index in range(moves.size):
        worth = worth_of(state, rules, kit.detail_of(moves.move[index]))
        if worth > best_worth:
            best, best_worth = moves.move[index], worth
    return best


GAME = kit.Game(
    name="whist",
    title="Whist",
    description="Two pairs of partners play for tricks, with one suit as trumps.",
    topic="Tricks",
    goal="win",
    min_players=4,
    max_players=4,
    cards=StandardCard,
    decks={"standard": kit.STANDARD_DECK},
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Leads high, and beats opponents as cheaply as it can.")},
    assumptions=[
        "A game is one deal, and seat 1 leads.",
        "The trump suit is drawn at random, and no card is turned up for it.",
    ],
)
