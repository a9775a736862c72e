"""Dealing the hidden cards again."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.primitives.memory import local_like
from simkit.compiler.rule import large_rule, rule
from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Pile, Stream, Zone
from simkit.kit.dealing import deal
from simkit.kit.randomness import random_below
from simkit.kit.zones import Place, add, add_copies, clear, copy_cards, remove_copies
from simkit.players.resampling.fields import for_each, hidden_fields

_FEWEST_SWEEPS, _MOST_SWEEPS = 8, 500

# The columns of a plan. After them, one for each kind of card says whether it never lies there.
POOL, HAS_BARS, BARRED = range(3)
_ALWAYS, _FOR_NOW = 1, 2  # the bits of a bar: by the way that the game is dealt, or by what has been shown


@dataclass(frozen=True)
class CardPools:
    """Which hidden cards the default `resample` may mix. `plan` has a row for each of `places_of(book)`."""

    plan: NDArray[np.int16]
    doubt: str | None = None  # why it may still imagine what a seat knows to be false

    @classmethod
    def all_in_one(cls, book: Rulebook) -> Self:
        return cls(np.zeros((len(places_of(book)), BARRED + book.sizes.kinds), np.int16))


def places_of(book: Rulebook) -> list[tuple[FieldInfo, int | None]]:
    """Every zone and pile, with its index where the field holds several."""
    return [
        (info, index)
        for info in book.places
        for index in (range(book.state.dtype[info.name].shape[0]) if info.row else [None])
    ]


def dealing_cards(book: Rulebook) -> list[str]:
    fields = [info for info in hidden_fields(book) if info.holds_cards]
    first_rows = {info.name: row for row, (info, index) in enumerate(places_of(book)) if not index}

    def in_the_pool(statement: str, depth: int, remembered: bool = False) -> list[str]:
        lines = []
        for info in (info for info in fields if info.declared.remembered or not remembered):
            row = f"{first_rows[info.name]}{' + owner' * bool(info.row)}"
            condition = f"plan[{row}, {POOL}] == pool and {info.hidden_if}"
            lines += for_each(info, statement.replace("{row}", row), condition)
        return ["    " * depth + line for line in lines]

    if not fields:
        return []
    # A pool is named after its first place, which says whether any card is barred from any part of it.
    return [
        "cards, slots = local_like(rules.deck), local_like(rules.deck)",
        "for pool in range(len(plan)):",
        f"    if plan[pool, {POOL}] != pool: continue",
        f"    plan[pool, {HAS_BARS}] &= {_ALWAYS}",
        *in_the_pool("_set_known_aside({place}, seat, plan, {row}, pool)", 1, remembered=True),
        *in_the_pool("copy_cards({place}, state.scratch)", 1),
        f"    if plan[pool, {HAS_BARS}]:",
        "        clear(slots)",
        *in_the_pool("_note_slots(slots, {row}, {place}.size)", 2),
        "        _arrange(state.scratch, cards, slots, plan, stream)",
        *in_the_pool("_refill({place}, {row}, cards, slots)", 2),
        "    else:",
        *in_the_pool("_deal_again({place}, state.scratch, stream)", 2),
        *in_the_pool("_put_known_back({place}, seat)", 1, remembered=True),
    ]


@rule
def _deal_again(place: Place, pool: Zone, stream: Stream) -> None:
    cards = place.size
    clear(place)
    deal(pool, place, cards, stream)


@rule
def _note_slots(slots: Pile, place: int, cards: int) -> None:
    for _ in range(cards):
        add(slots, place)


@large_rule
def _arrange(pool: Zone, cards: Pile, slots: Pile, plan: Any, stream: Stream) -> None:
    """Shuffle the pool into the slots, and swap cards at random until none lies where it is barred."""
    clear(cards)
    deal(pool, cards, pool.size, stream)
    for sweep in range(_MOST_SWEEPS):
        misplaced = 0
        for one in range(cards.size):
            other = random_below(stream, cards.size)
            here, there = slots.cards[one], slots.cards[other]
            this, that = cards.cards[one], cards.cards[other]
            as_now = plan[here, BARRED + this] + plan[there, BARRED + that]
            if plan[here, BARRED + that] + plan[there, BARRED + this] <= as_now:
                cards.cards[one], cards.cards[other] = that, this
        for one in range(cards.size):
            misplaced += plan[slots.cards[one], BARRED + cards.cards[one]]
        if not misplaced and sweep >= _FEWEST_SWEEPS:
            return


@large_rule
def _refill(place: Place, row: int, cards: Pile, slots: Pile) -> None:
    clear(place)
    for slot in range(slots.size):
        if slots.cards[slot] == row:
            add(place, cards.cards[slot] + 0)


@large_rule
def _set_known_aside(zone: Any, seat: int, plan: Any, row: int, pool: int) -> None:
    """What other seats know of it would give its cards away, so that is forgotten."""
    kinds = len(zone.count)
    for entry in range(len(zone.known)):
        zone.known[entry] *= entry // kinds == seat
    for card in range(kinds):
        remove_copies(zone, card, zone.known[seat * kinds + card] + 0)
        plan[row, BARRED + card] = plan[row, BARRED + card] & _ALWAYS | _FOR_NOW * zone.lacks[card]
        plan[pool, HAS_BARS] |= _FOR_NOW * zone.lacks[card]


@large_rule
def _put_known_back(zone: Any, seat: int) -> None:
    for card in range(len(zone.count)):
        add_copies(zone, card, zone.known[seat * len(zone.count) + card] + 0)


CARD_RULES = (
    copy_cards,
    clear,
    local_like,
    _deal_again,
    _note_slots,
    _arrange,
    _refill,
    _set_known_aside,
    _put_known_back,
)
