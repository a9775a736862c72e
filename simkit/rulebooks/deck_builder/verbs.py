"""What a card can do in the deck-builder."""

from simkit import kit
from simkit.kit import Zone, rule, tell, tell_masked

from .cards import Kind
from .options import Rules
from .state import Phase, Question, State, draw_cards, gain_card


@rule
def draw(state: State, rules: Rules, cards: int) -> None:
    seat, hand = state.seat, state.hand[state.seat]
    before = hand.size
    draw_cards(state, seat, cards, state.chance)
    tell("{seat} draws {n card}.", seat, hand.size - before)
    tell_masked(seat, "{seat} now holds {cards}.", seat, hand)


@rule
def add_actions(state: State, rules: Rules, actions: int) -> None:
    tell("That gives {n action}.", actions)
    state.actions += actions


@rule
def add_buys(state: State, rules: Rules, buys: int) -> None:
    tell("That gives {n buy}.", buys)
    state.buys += buys


@rule
def add_coins(state: State, rules: Rules, coins: int) -> None:
    if state.phase == Phase.ACTING:  # money is told of as it is spent
        tell("That gives {n coin}.", coins)
    state.coins += coins


@rule
def add_points(state: State, rules: Rules, points: int) -> None:
    tell("{seat} scores {n point}.", state.seat, points)
    state.score[state.seat] += points


@rule
def take_from_supply(state: State, rules: Rules, seat: int, card: int) -> None:
    if kit.count(state.supply, card):
        tell("{seat} gains {card}.", seat, card)
        gain_card(state, rules, seat, card)


@rule
def gain(state: State, rules: Rules, card: int) -> None:
    take_from_supply(state, rules, state.seat, card)


@rule
def others_gain(state: State, rules: Rules, card: int) -> None:
    for steps in range(1, rules.players):
        take_from_supply(state, rules, (state.seat + steps) % rules.players, card)


@rule
def ask(state: State, question: int, limit: int, has_an_answer: bool) -> bool:
    state.question, state.limit = (question, limit) if has_an_answer else (Question.NONE, 0)
    return has_an_answer


@rule
def trash_up_to(state: State, rules: Rules, cards: int) -> bool:
    return ask(state, Question.TRASH, cards, cards > 0 and state.hand[state.seat].size > 0)


@rule
def gain_up_to(state: State, rules: Rules, cost: int) -> bool:
    is_any_so_cheap = False
    for card in range(len(state.supply.count)):
        is_any_so_cheap |= state.supply.count[card] > 0 and rules.cards.cost[card] <= cost
    return ask(state, Question.GAIN, cost, is_any_so_cheap)


@rule
def others_discard_to(state: State, rules: Rules, cards: int) -> bool:
    """It asks the first who holds too many, or else gives the decision back to whoever has the turn."""
    state.seat = state.turn_seat
    for steps in range(rules.players - 1, 0, -1):
        other = (state.turn_seat + steps) % rules.players
        if state.hand[other].size > cards:
            state.seat = other
    return ask(state, Question.DISCARD, cards, state.seat != state.turn_seat)


@rule
def cards_of_kind(zone: Zone, rules: Rules, kind: int) -> int:
    cards = 0
    for card in range(len(zone.count)):
        cards += zone.count[card] * (rules.cards.kind[card].count[kind] > 0)
    return cards


@rule
def kind_in_hand(state: State, rules: Rules, kind: int) -> int:
    return cards_of_kind(state.hand[state.seat], rules, kind)


@rule
def kind_in_play(state: State, rules: Rules, kind: int) -> int:
    return cards_of_kind(state.in_play[state.seat], rules, kind)


@rule
def kind_owned(state: State, rules: Rules, kind: int) -> int:
    return cards_of_kind(state.owned[state.seat], rules, kind)


@rule
def copies_owned(state: State, rules: Rules, card: int) -> int:
    return kit.count(state.owned[state.seat], card)


Verb = kit.Verbs(
    kit.Verb("draw {n}", draw, "Draw cards, reshuffling when the deck runs out", min=0),
    kit.Verb("actions {n}", add_actions, "More actions this turn", min=0),
    kit.Verb("buys {n}", add_buys, "More buys this turn", min=0),
    kit.Verb("coins {n}", add_coins, "More coins this turn", min=0),
    kit.Verb("points {n}", add_points, "Score at once", min=0),
    kit.Verb("gain {card}", gain, "Take that card from the supply, if any are left"),
    kit.Verb("gain up to {n}", gain_up_to, "Take any card that costs no more", min=0, asks=True),
    kit.Verb("trash up to {n}", trash_up_to, "Put cards from the hand out of the game", min=0, asks=True),
    kit.Verb("others gain {card}", others_gain, "Each opponent takes that card, while any are left"),
    kit.Verb(
        "others discard to {n}", others_discard_to, "Each opponent keeps so many cards", min=0, asks=True
    ),
    per=[
        kit.Verb("{word} in hand", kind_in_hand, "The cards of that kind in the hand", words=Kind),
        kit.Verb("{word} in play", kind_in_play, "Those played this turn, this one included", words=Kind),
        kit.Verb("{word} owned", kind_owned, "Those among all the player's cards", words=Kind),
        kit.Verb("copy of {card}", copies_owned, "The copies of that card that the player owns"),
    ],
)
