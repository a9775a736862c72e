"""A world that a seat cannot tell from the real one: all that it cannot know is drawn afresh."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.memory import local_like
from simkit.compiler.rule import large_rule, rule
from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Pile, Stream, Zone
from simkit.kit.dealing import deal
from simkit.kit.randomness import move_stream, random_below, random_word
from simkit.kit.zones import Place, add, clear, copy_cards

_HIDDEN_IF = {"nobody": "True", "owner": "owner != seat", "others": "owner == seat"}
_FEWEST_SWEEPS, _MOST_SWEEPS = 8, 500

# The columns of a plan. After them, one for each kind of card says whether it never lies there.
POOL, HAS_BARS, BARRED = range(3)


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


def hidden_fields(book: Rulebook) -> list[FieldInfo]:
    return [info for info in book.state.fields if info.declared.seen_by != "all" and info.item is not Stream]


def why_no_resample(book: Rulebook) -> str | None:
    secrets = [info.name for info in hidden_fields(book) if not info.holds_cards]
    if secrets and not book.game.resample:
        return (
            f"{book.title} hides `{secrets[0]}`, which is not a place for cards, so simkit cannot "
            "guess at it; give the game a `resample(state, rules, seat, stream)` that draws it afresh"
        )
    return None


def make_redeal(book: Rulebook) -> Function:
    """redeal(state, rules, seat, stream, plan). Dice not yet rolled are as unknown as cards not yet seen."""
    lines = ["resample(state, rules, seat, stream)"] if book.game.resample else _pooling_and_dealing(book)
    for info in book.state.fields:
        if info.item is Stream:
            lines += _for_each(info, "move_stream({place}, random_word(stream))", "True")
    rules = (
        move_stream,
        random_word,
        copy_cards,
        clear,
        local_like,
        _deal_again,
        _note_slots,
        _arrange,
        _refill,
    )
    names = {"resample": book.game.resample, **{function.__name__: function for function in rules}}
    return generated_rule("redeal", "state, rules, seat, stream, plan", lines, large_rule, **names)


def _pooling_and_dealing(book: Rulebook) -> list[str]:
    fields = [info for info in hidden_fields(book) if info.holds_cards]
    first_rows = {info.name: row for row, (info, index) in enumerate(places_of(book)) if not index}

    def in_the_pool(statement: str, depth: int) -> list[str]:
        lines = []
        for info in fields:
            row = f"{first_rows[info.name]}{' + owner' * bool(info.row)}"
            condition = f"plan[{row}, {POOL}] == pool and {_HIDDEN_IF[info.declared.seen_by]}"
            lines += _for_each(info, statement.replace("{row}", row), condition)
        return ["    " * depth + line for line in lines]

    if not fields:
        return []
    # A pool is named after its first place, which says whether any card is barred from any part of it.
    return [
        "cards, slots = local_like(rules.deck), local_like(rules.deck)",
        "for pool in range(len(plan)):",
        f"    if plan[pool, {POOL}] != pool: continue",
        *in_the_pool("copy_cards({place}, state.scratch)", 1),
        f"    if plan[pool, {HAS_BARS}]:",
        "        clear(slots)",
        *in_the_pool("_note_slots(slots, {row}, {place}.size)", 2),
        "        _arrange(state.scratch, cards, slots, plan, stream)",
        *in_the_pool("_refill({place}, {row}, cards, slots)", 2),
        "        continue",
        *in_the_pool("_deal_again({place}, state.scratch, stream)", 1),
    ]


def _for_each(info: FieldInfo, statement: str, condition: str) -> list[str]:
    field = f"state.{info.name}"
    if info.row is None:
        return [f"if {condition}: {statement.format(place=field)}"]
    length = "rules.players" if info.per_seat else f"len({field})"
    return [
        f"for owner in range({length}):",
        f"    if {condition}: {statement.format(place=f'{field}[owner]')}",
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
