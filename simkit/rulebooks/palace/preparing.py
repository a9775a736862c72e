"""Checking a scenario of Palace, and working out from its sheet which cards go on which."""

from collections.abc import Iterable

from simkit.kit import NO_VALUE, DealError, lowest_bit

from .options import MOST_KINDS, Options, Rules
from .verbs import Verb

# Of the cards that go on anything, `basic` parts first with those that do the earliest of these.
FIRST_TO_GO = (Verb.COVER, Verb.RESET, Verb.BURN, Verb.SKIP_NEXT, Verb.SKIP_CHOSEN, Verb.REVERSE)
AIMED_VERBS = (Verb.SKIP_CHOSEN, Verb.CHOSEN_DRAWS, Verb.TRADE_HANDS)


def prepare(rules: Rules, options: Options) -> None:
    if len(rules.copies) > MOST_KINDS:
        raise DealError(f"Palace takes at most {MOST_KINDS} kinds of card; give cards that are alike one row")
    if options.burn_run == 1:
        raise DealError("a `burn_run` of 1 would burn every card; give 2 or more, or 0 for no such rule")
    rules.run_that_burns = options.burn_run or rules.deck.size + 1
    size_the_deal(rules, options)
    in_play = [card for card in range(len(rules.copies)) if rules.copies[card]]
    sort_the_cards(rules, in_play)
    rank_by_worth(rules, in_play)


def size_the_deal(rules: Rules, options: Options) -> None:
    on_the_table, share = options.face_down + options.face_up, rules.deck.size // rules.players
    rules.dealt_to_hand = max(share - on_the_table, 0) if options.deal_all else options.hand_size
    rules.refill_to = options.hand_size if options.refill and not options.deal_all else 0
    each = max(on_the_table + rules.dealt_to_hand, int(options.deal_all))
    if each == 0:
        raise DealError("nobody would be dealt a card; raise `hand_size`")
    if each > share:
        raise DealError(
            f"{rules.players} players with {each} cards each need {rules.players * each}, but the deck has "
            f"{rules.deck.size}; deal fewer, seat fewer players or add a deck"
        )


def as_set(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def sort_the_cards(rules: Rules, in_play: list[int]) -> None:
    value, effect = rules.cards.value, rules.cards.effect
    valued = [card for card in in_play if value[card] != NO_VALUE]
    rules.with_values = as_set(valued)
    rules.ordinary = as_set(card for card in valued if not effect[card].amount[Verb.GOES_ON_ANYTHING])
    rules.aimed = as_set(card for card in in_play if any(effect[card].amount[verb] for verb in AIMED_VERBS))
    rules.aimed &= ~rules.with_values
    wild = as_set(in_play) & ~rules.ordinary
    for card in valued:
        rules.is_plain[card] = not (effect[card].first_step or effect[card].amount[Verb.SEE_THROUGH])
        rules.same_value[card] = as_set(other for other in valued if value[other] == value[card])
        rules.goes_on[card] = wild | as_set(other for other in valued if value[other] >= value[card])
        rules.goes_under[card] = wild | as_set(other for other in valued if value[other] <= value[card])


def rank_by_worth(rules: Rules, in_play: list[int]) -> None:
    def worth(card: int) -> tuple[bool, int]:
        if rules.ordinary >> card & 1:
            return False, rules.cards.value[card]
        does = [rules.cards.effect[card].amount[verb] > 0 for verb in FIRST_TO_GO]
        return True, [*does, True].index(True)

    ranks = sorted(set(map(worth, in_play)))
    for card in range(len(rules.worth)):
        rules.worth[card] = ranks.index(worth(card)) if card in in_play else len(ranks)
    table = rules.cheapest_of_eight
    for first in range(0, len(rules.worth), 8):
        start = 32 * first
        table[start] = len(ranks) + 1 << 8
        for kinds in range(1, 256):
            card = min(first + lowest_bit(kinds), len(rules.worth) - 1)
            table[start + kinds] = min(table[start + (kinds & kinds - 1)], rules.worth[card] << 8 | card)
