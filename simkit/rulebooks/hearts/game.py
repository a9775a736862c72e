"""Hearts: avoid the tricks that hold hearts or the Queen of Spades, or else take every one of them."""

from typing import Any

from simkit import kit
from simkit.kit import Move, Moves, Names, PerSeat, Pile, Rules, StandardCard, Suit, Zone, field, rule, tell

Do = Names(Move("pass", reads="pass {card}"), Move("play", reads="play {card}"))
Way = Names("nowhere", "left", "across", "right")  # each is one seat further round the table
HAND_SIZE, CARDS_PASSED, ALL_POINTS = 13, 3, 26
HEARTS = kit.cards_of_suit(Suit.HEARTS)
COSTLY = HEARTS | 1 << StandardCard.QUEEN_OF_SPADES


class Options(kit.Options):
    passing: bool = kit.option(True, "Whether players pass three cards before play")
    target_score: int = kit.option(0, "Deal again until someone has this score; 0 for one deal", max=500)


class State(kit.State):
    deck: Pile = field(seen_by="nobody", holds=StandardCard.size)
    hand: PerSeat[Zone] = field(seen_by="owner", remembered=True)
    passed: PerSeat[Zone] = field(seen_by="owner")
    trick: Pile = field(holds=4)
    taken: Zone
    way: int = field(means=Way)
    is_passing: bool
    points: PerSeat[int]  # in this deal
    moons: int = kit.column("Moons shot")


def prepare(rules: Rules, options: Options) -> None:
    if any(rules.copies[card] != 1 for card in range(StandardCard.size)):
        raise kit.DealError("Hearts needs exactly one of each of the 52 cards")


@rule
def points_in(cards: Zone | Pile) -> int:
    return kit.count_suit(cards, Suit.HEARTS) + 13 * kit.count(cards, StandardCard.QUEEN_OF_SPADES)


@rule
def deal(state: State, rules: Any) -> None:
    kit.clear(state.taken)
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], HAND_SIZE, state.deal)
        state.points[seat] = 0
    if rules.passing:
        state.way = (state.way + 1) % Way.size if state.turns else kit.random_below(state.deal, Way.size)
        tell("Cards are passed {word}.", Way.words[state.way])
    state.is_passing = state.way != Way.NOWHERE
    kit.begin_turn(state, 0 if state.is_passing else kit.holder_of(state.hand, StandardCard.TWO_OF_CLUBS))


@rule
def last_resorts(state: State) -> int:
    """The cards that may be played only by a seat that has no other to play."""
    is_first_trick = state.taken.size == 0
    if state.trick.size:
        return COSTLY if is_first_trick else 0
    if is_first_trick:
        return ~(1 << StandardCard.TWO_OF_CLUBS)
    return 0 if state.taken.kinds & COSTLY else HEARTS


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    playable = kit.playable_to_trick(state.hand[state.seat], state.trick)
    if state.is_passing:
        kit.offer_cards(moves, Do.PASS, playable)
    else:
        kit.offer_cards(moves, Do.PLAY, playable & ~last_resorts(state) or playable)


@rule
def pass_card(state: State, rules: Rules, seat: int, card: int) -> None:
    kit.move_card(state.hand[seat], state.passed[seat], card)
    kit.tell_masked(seat, "{seat} passes {card}.", seat, card)
    if state.passed[rules.players - 1].size == CARDS_PASSED:  # only now does anyone see what they get
        for giver in range(rules.players):
            kit.move_all(state.passed[giver], state.hand[(giver + state.way) % rules.players])
        state.is_passing = False
        kit.begin_turn(state, kit.holder_of(state.hand, StandardCard.TWO_OF_CLUBS))
    elif state.passed[seat].size == CARDS_PASSED:
        kit.end_turn(state, rules)


@rule
def apply(state: Any, rules: Any, move: int) -> None:
    seat, card = state.seat, kit.detail_of(move)
    if state.is_passing:
        return pass_card(state, rules, seat, card)
    kit.play_to_trick(state.hand[seat], state.trick, card)
    tell("{seat} plays {card}.", seat, card)
    if state.trick.size < rules.players:
        return kit.end_turn(state, rules)
    taker, points = kit.trick_taker(rules, state.trick, seat, kit.NO_TRUMP), points_in(state.trick)
    tell("{seat} takes the trick, and {n point}.", taker, points)
    kit.move_all(state.trick, state.taken)
    state.points[taker] += points
    state.score[taker] += points
    if points and state.points[taker] == ALL_POINTS:
        tell("{seat} has shot the moon, so each of the others gets those points instead.", taker)
        state.moons += 1
        for other in range(rules.players):
            state.score[other] += -ALL_POINTS if other == taker else ALL_POINTS
    if state.hand[taker].size:
        return kit.begin_turn(state, taker)
    if max(state.score) >= rules.target_score:
        return kit.lowest_score_wins(state, rules)
    kit.next_round(state)
    deal(state, rules)


@rule
def basic(state: State, rules: Rules, player: kit.Player, moves: Moves) -> int:
    best, best_worth, to_beat = 0, -100, kit.winning_card(state.trick, kit.NO_TRUMP)
    for index in range(moves.size):
        card = kit.detail_of(moves.move[index])
        is_safe = state.is_passing or not kit.beats(card, to_beat, kit.NO_TRUMP)
        danger = 1 + kit.rank_of(card) + 13 * (card == StandardCard.QUEEN_OF_SPADES)
        if (worth := danger if is_safe else -danger) > best_worth:
            best, best_worth = moves.move[index], worth
    return best


GAME = kit.Game(
    name="hearts",
    title="Hearts",
    description="Pass three cards, and then keep clear of the tricks that cost points.",
    topic="Tricks",
    goal="score",
    low_score_wins=True,
    min_players=4,
    max_players=4,
    cards=StandardCard,
    decks={"standard": kit.STANDARD_DECK},
    options=Options,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=deal,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Sheds its worst card when that is safe, and else plays low.")},
    assumptions=["Passing goes left, across, right and nowhere in turn, starting at random."],
)
