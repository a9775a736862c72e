"""A prize is turned up, and everyone bids a card for it at once. The highest bid takes it."""

from simkit import kit
from simkit.kit import Move, Moves, Names, PerSeat, Pile, Player, Rules, Strategy, Zone, field, rule, tell

Card = Names(*map(str, range(1, 14)))
Do = Names(Move("bid", reads="bid {card}"))


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    prizes: Pile  # those turned up so far, with the one on offer on top
    hand: PerSeat[Zone] = field(memo=True)  # each is a copy of the deck, less the bids that all have seen
    chosen: PerSeat[int] = kit.sealed()


def prepare(rules: Rules, options: kit.Options) -> None:
    if not rules.deck.size:
        raise kit.DealError("Goofspiel needs at least 1 card")


@rule
def turn_up_a_prize(state: State) -> None:
    kit.add(state.prizes, kit.draw(state.deck))
    tell("The next prize is {card}.", kit.top(state.prizes))
    kit.begin_turn(state, 0)


@rule
def setup(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        kit.fill(state.hand[seat], rules)
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    turn_up_a_prize(state)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    for card in range(Card.size):
        if kit.count(state.hand[state.seat], card):
            kit.offer(moves, kit.make_move(Do.BID, card))


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    if not kit.all_have_chosen(state, rules, move):
        return
    highest, bidder, tied = kit.NO_CARD, 0, False
    for seat in range(rules.players):
        bid = kit.detail_of(state.chosen[seat])
        kit.remove(state.hand[seat], bid)
        tell("{seat} shows {card}.", seat, bid)
        if bid >= highest:
            highest, bidder, tied = bid, seat, bid == highest
    if tied:
        tell("The prize is discarded.")
    else:
        state.score[bidder] += kit.top(state.prizes) + 1
        tell("{seat} takes the prize, and has {n point}.", bidder, state.score[bidder])
    if state.deck.size:
        turn_up_a_prize(state)
    else:
        kit.highest_score_wins(state, rules)


@rule
def bid_above(state: State, margin: int) -> int:
    """The first card that is `margin` or more above the prize, or failing that the highest."""
    hand = state.hand[state.seat]
    wanted = min(kit.top(state.prizes) + margin, kit.highest(hand))
    return kit.make_move(Do.BID, kit.lowest_from(hand, wanted))


@rule
def match(state: State, rules: Rules, player: Player) -> int:
    return bid_above(state, 0)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    return bid_above(state, kit.random_below(player.random, 3))


GAME = kit.Game(
    name="goofspiel",
    title="Goofspiel",
    description="Sealed bids for thirteen prizes, from hands that start alike.",
    topic="Bidding and bluffing",
    goal="win",
    default_players=2,
    cards=Card,
    decks={"suit": dict.fromkeys(Card.words, 1)},
    state=State,
    moves=Do,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": Strategy(basic, "Aims at the prize's value, or at one or two more, at random."),
        "match": Strategy(match, "Bids the prize's value."),
    },
)
