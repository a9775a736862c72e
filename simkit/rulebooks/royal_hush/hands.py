"""Finding Hands among a player's cards.

A zone's mask has four bits for each rank, one for each suit. Shifted by a suit and cut down to
EVERY_RANK, it gives the ranks held in that suit, with room beside each bit to add such masks up.
"""

from simkit.kit import Zone, add, count_bits, highest_bit, large_rule, lowest_bit, move_all, remove, rule

from .cards import SUITS, Card, Category
from .options import Rules
from .state import State

EVERY_RANK = 0x1111111111111
TEN_TO_ACE = 0x1111100000000

# The ranks that are held at least once, twice, and so on up to five times.
Groups = tuple[int, int, int, int, int]


@rule
def with_one_more(groups: Groups, ranks: int) -> Groups:
    one, two, three, four, five = groups
    return one | ranks, two | one & ranks, three | two & ranks, four | three & ranks, five | four & ranks


@rule
def has_run(ranks: int, needed: int) -> bool:
    """Whether some five ranks in a row include `needed` of these."""
    line = ranks << 4 | ranks >> 48  # the ace is also below the two
    in_five = line + (line >> 4) + (line >> 8) + (line >> 12) + (line >> 16)
    return (in_five + (8 - needed) * EVERY_RANK) & 8 * EVERY_RANK != 0


@rule
def sets_among(groups: Groups, wilds: int) -> int:
    """The categories that are made of equal ranks."""
    one, two, three, four, five = groups
    largest = (one != 0) + (two != 0) + (three != 0) + (four != 0) + (five != 0)
    second = (count_bits(one) > 1) + (count_bits(two) > 1)
    return (
        (largest + wilds >= 2) << Category.PAIR
        | (largest + wilds >= 3) << Category.THREE_KIND
        | (largest + wilds >= 4) << Category.FOUR_KIND
        | (largest + wilds >= 5) << Category.FIVE_KIND
        | (min(largest, 2) + second + wilds >= 4) << Category.TWO_PAIR
        | (min(largest, 3) + second + wilds >= 5) << Category.FULL_HOUSE
    )


@large_rule
def categories_if(cards: Zone, rules: Rules, card: int, change: int) -> int:
    """The set of categories that `cards` could make, if they had `change` more copies of `card`."""
    kinds = cards.kinds & ~(1 << card) | (cards.count[card] + change > 0) << card
    wilds = cards.count[Card.WILD] + change * (card == Card.WILD)
    needed = max(1, 5 - wilds)  # suited cards in a Hand of five
    groups, found = (0, 0, 0, 0, 0), 0
    for suit in range(SUITS):
        ranks = kinds >> suit & EVERY_RANK
        groups, length = with_one_more(groups, ranks), count_bits(ranks)
        unchecked = ranks if rules.has_duplicates else 0
        while unchecked:
            held = lowest_bit(unchecked) + suit
            for _ in range(cards.count[held] + change * (card == held) - 1):
                groups, length = with_one_more(groups, unchecked & -unchecked), length + 1
            unchecked &= unchecked - 1
        if length >= needed:
            found |= 1 << Category.FLUSH | has_run(ranks, needed) << Category.STRAIGHT_FLUSH
            found |= (count_bits(ranks & TEN_TO_ACE) >= needed) << Category.ROYAL_FLUSH
    if not groups[0]:
        return 0
    return (
        found | has_run(groups[0], needed) << Category.STRAIGHT | sets_among(groups, wilds)
    ) & rules.in_play


@rule
def categories_in(cards: Zone, rules: Rules) -> int:
    return categories_if(cards, rules, Card.WILD, 0)


@rule
def worth(rules: Rules, categories: int) -> int:
    return rules.pays[rules.best_of[categories]]


@large_rule
def keep_usual_pick(cards: Zone, rules: Rules, category: int, spares: Zone) -> None:
    """Giving up every card that the category can spare, last kind first, leaves the usual pick."""
    untried = cards.kinds
    while untried:
        card = highest_bit(untried)
        untried ^= 1 << card
        while cards.count[card] and categories_if(cards, rules, card, -1) >> category & 1:
            remove(cards, card)
            add(spares, card)


@large_rule
def lay_picked(state: State, rules: Rules, seat: int) -> int:
    """Put the picked cards face down, and return the category that they score as."""
    category = rules.best_of[categories_in(state.picked, rules) & rules.of_size[state.picked.size]]
    state.score[seat] += rules.pays[category]
    state.face_down[seat * Category.size + category] += 1
    move_all(state.picked, state.laid[seat])
    return category
