"""A prize is turned up, and everyone bids a card for it at once. The highest bid takes it."""

from simkit import kit
from simkit.kit import Move, Moves, Names, PerSeat, Pile, Rules, Zone, field, rule, tell

Card = Names(*map(str, range(1, 14)))
Do = Names(Move("bid", reads="bid {card}"))


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    prizes: Pile  # those turned up so far, with the one on offer on top
    hand: PerSeat[Zone] = field(memo=True)  # each is a copy of the deck, less the bids that all have seen
    chosen: PerSeat[int] = kit.sealed()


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
    kit.offer_cards(moves, Do.BID, state.hand[state.seat].kinds)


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
