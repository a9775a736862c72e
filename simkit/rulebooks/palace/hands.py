"""Cards coming into hands, and what onlookers know of them."""

from simkit import kit
from simkit.kit import Stream, large_rule, rule, tell, tell_masked

from .options import Rules
from .state import State


@rule
def forget_cards_played(state: State, seat: int) -> None:
    """Onlookers take it that the copies they knew of went first. This can wait until the hand next grows."""
    kit.keep_common(state._unseen[seat], state.hand[seat])


@large_rule
def draw_cards(state: State, seat: int, cards: int) -> None:
    """From the draw pile, and once that is gone, at random from the burnt cards."""
    forget_cards_played(state, seat)
    for _ in range(cards):
        if state.draw_pile.size:
            card = kit.draw_random(state.draw_pile, state.deal)
            tell_masked(seat, "{seat} draws {card}.", seat, card)
            kit.add(state._unseen[seat], card)
            state._held_by[seat] = 1 << seat
        elif state.burnt.size:
            card = kit.draw_random(state.burnt, state.chance)
            tell("{seat} draws {card} from the burnt cards.", seat, card)
        else:
            tell("There is nothing left to draw.")
            break
        kit.add(state.hand[seat], card)


@rule
def exchange_hands(state: State, one: int, other: int) -> None:
    kit.swap(state.hand[one], state.hand[other])
    kit.swap(state._unseen[one], state._unseen[other])
    both = 1 << one | 1 << other
    state._held_by[one], state._held_by[other] = state._held_by[other] | both, state._held_by[one] | both


@rule
def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """Shuffle all that `seat` has not seen into the draw pile, and deal it out again."""
    unknown = state.draw_pile
    for owner in range(rules.players):
        forget_cards_played(state, owner)
        kit.copy_cards(state.face_down[owner], unknown)
        if not state._held_by[owner] >> seat & 1:
            for card in range(len(unknown.count)):
                kit.remove_copies(state.hand[owner], card, state._unseen[owner].count[card])
            kit.copy_cards(state._unseen[owner], unknown)
    for owner in range(rules.players):
        down, unseen = state.face_down[owner].size, state._unseen[owner].size
        kit.clear(state.face_down[owner])
        kit.deal(unknown, state.face_down[owner], down, stream)
        if not state._held_by[owner] >> seat & 1:
            kit.clear(state._unseen[owner])
            kit.deal(unknown, state._unseen[owner], unseen, stream)
            kit.copy_cards(state._unseen[owner], state.hand[owner])
