"""What everyone has watched, and a fresh guess at the hidden cards that fits it."""

from simkit.kit import (
    Stream,
    add,
    add_copies,
    draw_random,
    large_rule,
    move_all,
    random_below,
    remove,
    remove_copies,
    rule,
    shuffle,
)

from .cards import FIRST_JOKER, LONGEST_HAND, Card, Category
from .hands import categories_in, keep_usual_pick, lay_picked
from .options import Rules
from .state import MOST_PLAYERS, State

# An event is a bought card, UNSEEN for a drawn one, or LAID plus the number of cards in a Hand.
UNSEEN = Card.size
LAID = UNSEEN + 1
TRIES = 24  # at a Hand that scores, before it is taken for a bluff


@rule
def note(state: State, seat: int, event: int) -> None:
    state.watched[state.events] = event * MOST_PLAYERS + seat
    state.events += 1


@rule
def watched_event(state: State, position: int) -> tuple[int, int]:
    """The event, and whose it was."""
    return state.watched[position] // MOST_PLAYERS, state.watched[position] % MOST_PLAYERS


@large_rule
def note_cashed(state: State, seat: int, card: int) -> None:
    """Onlookers take it for the copy last bought, or failing that for the card last drawn."""
    bought = drawn = -1
    for position in range(state.events):
        event, owner = watched_event(state, position)
        bought = position if owner == seat and event == card else bought
        drawn = position if owner == seat and event == UNSEEN else drawn
    state.events -= 1
    for position in range(bought if bought >= 0 else drawn, state.events):
        state.watched[position] = state.watched[position + 1]


@rule
def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """Pool every card that `seat` has not seen, and take each opponent through their game again."""
    pool_unseen(state, rules, seat)
    for owner in range(rules.players):
        if owner != seat:
            guess_cards_of(state, rules, owner, stream)
    move_all(state.scratch, state.deck)
    shuffle(state.deck, stream)


@rule
def pool_unseen(state: State, rules: Rules, seat: int) -> None:
    pool = state.scratch
    move_all(state.deck, pool)
    for owner in range(rules.players):
        if owner != seat:
            move_all(state.hand[owner], pool)
            move_all(state.laid[owner], pool)
            state.score[owner] = 0
            for category in range(Category.size):
                state.face_down[owner * Category.size + category] = 0
    for position in range(state.events):
        event, owner = watched_event(state, position)
        if owner != seat and event < UNSEEN:
            remove(pool, event)
    if rules.joker_drawn_pays:  # then nobody holds one
        for joker in range(FIRST_JOKER, Card.size):
            while pool.count[joker]:
                remove(pool, joker)
                add(state.deck, joker)


@rule
def guess_cards_of(state: State, rules: Rules, owner: int, stream: Stream) -> None:
    """Until the end, the owner's hand holds only bought cards, and drawn ones are just counted."""
    bought, drawn = state.hand[owner], 0
    for position in range(state.events):
        event, whose = watched_event(state, position)
        if whose != owner:
            continue
        if event < UNSEEN:
            add(bought, event)
        elif event == UNSEEN:
            drawn += 1
        else:
            size, bought_before = event - LAID, bought.size
            if not pick_scoring_hand(state, rules, owner, size, drawn, stream):
                pick_any_cards(state, owner, size, drawn, stream)
            drawn -= size - (bought_before - bought.size)
            lay_picked(state, rules, owner)
    for _ in range(drawn):
        add(bought, draw_random(state.scratch, stream))


@large_rule
def pick_scoring_hand(state: State, rules: Rules, owner: int, size: int, drawn: int, stream: Stream) -> bool:
    """Add unseen cards to the bought ones until they make a Hand of this size that the owner could have held.

    Cards picked at random would nearly always be a bluff, and every opponent would seem far behind.
    """
    bought, picked, pool = state.hand[owner], state.picked, state.scratch
    for attempt in range(TRIES if rules.of_size[size] else 0):
        # The early tries are choosy: a card is mostly bought to be laid, and a short Hand is often the
        # better kind of its size, which chance alone would seldom reach first.
        choosy = attempt < TRIES // 4
        wanted = rules.of_size[size]
        if choosy and size < LONGEST_HAND and random_below(stream, 2):
            wanted = 1 << rules.best_of[wanted]
        fewest_bought = min(bought.size, max(size - drawn, 1 if choosy else 0))

        for card in range(FIRST_JOKER):
            add_copies(picked, card, bought.count[card] + 0)
        made = categories_in(picked, rules) & wanted
        while pool.size and not made:
            add(picked, draw_random(pool, stream))
            made = categories_in(picked, rules) & wanted
        if made:
            keep_usual_pick(picked, rules, rules.best_of[made], pool)

        bought_used = 0
        for card in range(FIRST_JOKER):
            bought_used += min(bought.count[card], picked.count[card])
        if not made or bought_used < min(fewest_bought, size):
            move_all(picked, pool)
        for card in range(FIRST_JOKER):  # the bought cards are there twice, so one of each pair goes
            used = min(bought.count[card], picked.count[card]) + 0
            remove_copies(pool, card, bought.count[card] - used)
            remove_copies(bought, card, used)
        if picked.size:
            return True
    return False


@rule
def pick_any_cards(state: State, owner: int, size: int, drawn: int, stream: Stream) -> None:
    bought = state.hand[owner]
    for _ in range(size):
        if bought.size and random_below(stream, bought.size + max(drawn, 0)) < bought.size:
            add(state.picked, draw_random(bought, stream))
        else:
            add(state.picked, draw_random(state.scratch, stream))
            drawn -= 1
