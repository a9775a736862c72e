"""What lies on the table in the deck-builder, and how cards go round a player's deck."""

from simkit import kit
from simkit.kit import Names, PerSeat, Stream, Zone, column, field, large_rule, rule

from .options import Rules

Phase = Names("acting", "paying", "buying")
Question = Names("none", "trash", "gain", "discard")  # that an effect has put to a player


class State(kit.EffectState):
    supply: Zone
    trash: Zone
    # Drawing at random from a deck with no order is as good as a shuffle. Its owner knows what is left.
    deck: PerSeat[Zone] = field(seen_by="owner")
    hand: PerSeat[Zone] = field(seen_by="owner")
    in_play: PerSeat[Zone]
    discards: PerSeat[Zone]
    owned: PerSeat[Zone] = field(memo=True)  # all four together

    phase: int = field(means=Phase)
    actions: int
    buys: int
    coins: int
    question: int = field(means=Question)
    limit: int  # the question's: cards left to trash, the highest cost, or the hand to discard down to
    piles_gone: int
    goals_left: int  # in the smallest pile that ends the game
    turns_taken: PerSeat[int]
    gained: PerSeat[int] = column("Cards bought or gained")


@large_rule
def draw_cards(state: State, seat: int, cards: int, stream: Stream) -> None:
    deck, hand = state.deck[seat], state.hand[seat]
    before_shuffling = min(cards, deck.size)
    kit.deal(deck, hand, before_shuffling, stream)
    if cards > before_shuffling:
        kit.move_all(state.discards[seat], deck)
        kit.deal(deck, hand, min(cards - before_shuffling, deck.size), stream)


@large_rule
def gain_card(state: State, rules: Rules, seat: int, card: int) -> None:
    kit.move_card(state.supply, state.discards[seat], card)
    kit.add(state.owned[seat], card)
    state.score[seat] += rules.cards.points[card]
    state.gained[seat] += 1
    left = kit.count(state.supply, card)
    state.piles_gone += left == 0
    if rules.is_goal[card]:
        state.goals_left = min(state.goals_left, left)


@rule
def first_marked(zone: Zone, marks: kit.PerCard[bool]) -> int:
    """The first card in the zone that is marked, or NO_CARD."""
    card = kit.lowest(zone)
    while card != kit.NO_CARD and not marks[card]:
        card = kit.lowest_from(zone, card + 1)
    return card


@rule
def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """Everyone knows what the others own, but not which of it is in hand."""
    for other in range(rules.players):
        if other != seat:
            cards = state.hand[other].size
            kit.move_all(state.hand[other], state.deck[other])
            kit.deal(state.deck[other], state.hand[other], cards, stream)
