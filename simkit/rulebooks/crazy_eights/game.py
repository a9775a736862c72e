"""Crazy Eights: match the suit or the rank, or play an eight and name a suit. Cards left in hand cost."""

from simkit import kit
from simkit.kit import Move, Moves, Names, PerSeat, Pile, Rank, StandardCard, Suit, Zone, field, rule, tell

Do = Names(Move("play", reads="play {card}"), "draw", "pass", Move("name", reads="name {word}", words=Suit))
MOST_PLAYERS_FOR_ONE_DECK = 5


class Options(kit.Options):
    hand_size: int = kit.option(5, "Cards dealt to each of three or more players", min=1, max=25)
    hand_size_for_two: int = kit.option(7, "Cards dealt to each of two players", min=1, max=25)
    max_draws: int = kit.option(5, "Cards that a player may draw in a turn, and must before passing", min=1)


class Rules(kit.Rules):
    cards_each: int
    max_draws: int


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    pile: Pile
    suit: int = field(means=Suit)  # the one to match
    is_naming: bool
    draws: int  # in this turn
    passes: int  # in a row, since the deck ran out
    blocked: int = kit.column("Games in which nobody goes out")


def prepare(rules: Rules, options: Options) -> None:
    key = "hand_size_for_two" if rules.players == 2 else "hand_size"
    rules.cards_each = getattr(options, key)
    eights = sum(rules.copies[kit.card_of(Rank.EIGHT, suit)] for suit in range(Suit.size))
    if rules.deck.size - eights <= rules.players * rules.cards_each:
        raise kit.DealError(f"there may be no card left to turn up but an eight; lower `{key}`, or add cards")


@rule
def cost_of(card: int) -> int:
    rank = kit.rank_of(card)
    return 50 if rank == Rank.EIGHT else 10 if rank >= Rank.JACK else 2 + rank - Rank.TWO


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], rules.cards_each, state.deal)
    kit.shuffle(state.deck, state.deal)
    while kit.rank_of(kit.top(state.deck)) == Rank.EIGHT:
        kit.shuffle(state.deck, state.deal)
    kit.add(state.pile, kit.draw(state.deck))
    state.suit = kit.suit_of(kit.top(state.pile))
    tell("{card} is turned up.", kit.top(state.pile))
    kit.begin_turn(state, 0)


@rule
def matching(state: State) -> int:
    same_rank = kit.cards_of_rank(kit.rank_of(kit.top(state.pile)))
    return same_rank | kit.cards_of_suit(state.suit) | kit.cards_of_rank(Rank.EIGHT)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    if state.is_naming:
        kit.offer_range(moves, Do.NAME, 0, Suit.size - 1)
        return
    kit.offer_cards(moves, Do.PLAY, state.hand[state.seat].kinds & matching(state))
    kit.offer(moves, Do.DRAW if state.deck.size and state.draws < rules.max_draws else Do.PASS)


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind, detail = state.seat, kit.kind_of(move), kit.detail_of(move)
    state.passes = state.passes + 1 if kind == Do.PASS and state.deck.size == 0 else 0
    state.draws = state.draws + 1 if kind == Do.DRAW else 0
    if kind == Do.PLAY:
        play(state, rules, seat, detail)
    elif kind == Do.DRAW:
        card = kit.draw(state.deck)
        kit.add(state.hand[seat], card)
        kit.tell_masked(seat, "{seat} draws {card}.", seat, card)
    elif kind == Do.NAME:
        state.suit, state.is_naming = detail, False
        tell("{seat} names {word}.", seat, Suit.words[detail])
        kit.end_turn(state, rules)
    elif state.passes <= rules.players:
        tell("{seat} passes.", seat)
        kit.end_turn(state, rules)
    else:
        tell("{seat} passes again, so nobody goes out.", seat)
        state.blocked = 1
        count_the_cost(state, rules)


@rule
def play(state: State, rules: Rules, seat: int, card: int) -> None:
    kit.move_card(state.hand[seat], state.pile, card)
    state.suit = kit.suit_of(card)
    tell("{seat} plays {card}.", seat, card)
    if state.hand[seat].size == 0:
        tell("{seat} goes out.", seat)
        count_the_cost(state, rules)
    elif kit.rank_of(card) == Rank.EIGHT:
        state.is_naming = True
    else:
        kit.end_turn(state, rules)


@rule
def count_the_cost(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        for card in range(StandardCard.size):
            state.score[seat] += cost_of(card) * kit.count(state.hand[seat], card)
    kit.lowest_score_wins(state, rules)


@rule
def standing(state: State, rules: Rules, seat: int) -> float:
    return -state.score[seat] if state.over else -state.hand[seat].size


@rule
def worth_of(hand: Zone, move: int) -> int:
    kind, detail = kit.kind_of(move), kit.detail_of(move)
    if kind == Do.NAME:
        return kit.count_suit(hand, detail) - kit.count(hand, kit.card_of(Rank.EIGHT, detail))
    if kind != Do.PLAY:
        return 0
    if kit.rank_of(detail) == Rank.EIGHT:
        return 1
    return 100 * kit.count_suit(hand, kit.suit_of(detail)) + cost_of(detail)


@rule
def basic(state: State, rules: Rules, player: kit.Player, moves: Moves) -> int:
    best, hand = moves.move[0], state.hand[state.seat]
    for index in range(1, moves.size):
        if worth_of(hand, moves.move[index]) > worth_of(hand, best):
            best = moves.move[index]
    return best


GAME = kit.Game(
    name="crazy-eights",
    title="Crazy Eights",
    description="Shed your cards by matching suit or rank. Eights are wild, and cards left in hand cost.",
    topic="Shedding",
    goal="win",
    low_score_wins=True,
    max_players=15,
    cards=StandardCard,
    decks={"standard": kit.STANDARD_DECK},
    default_decks=lambda players: ["standard"] * (1 if players <= MOST_PLAYERS_FOR_ONE_DECK else 2),
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    standing=standing,
    standing_name="the fewest cards in hand, and at the end the lowest cost",
    strategies={
        "basic": kit.Strategy(
            basic,
            "Plays the costliest card of its longest suit, saves eights, and draws only if it must.",
        )
    },
    assumptions=[
        "Seat 1 goes first.",
        "A player may draw although they could play.",
        "The pile is never shuffled into a new deck, and no card but the eight is special.",
        "Once the deck is empty, the game ends at one more pass in a row than there are players.",
    ],
)
