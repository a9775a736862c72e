"""What a network is shown of a decision: the rows of its table that stand for the view, and for each move.

A player never looks at the real state. It imagines one world that fits what its seat knows, looks at that,
and tries each move there to see what would change. Its `senses` say which slots are worth heeding.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import is_below, lowest_bit, require
from simkit.compiler.primitives.memory import copy_record
from simkit.compiler.primitives.neurons import NEURONS, differing, without_lowest_bit
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import NO_LEGAL_MOVE, NO_SUCH_SEAT, UNNAMED_KIND
from simkit.contract.rulebook import Rulebook
from simkit.contract.settings import copy_settings
from simkit.contract.state import Moves, Rules, State, Stream
from simkit.contract.views import Records
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.kit.randomness import move_stream, random_word
from simkit.kit.turns import past_the_cap
from simkit.players.learned.slots import (
    MOST_NIBBLES,
    NEXT_CHOICES,
    NEXT_RESULT,
    NEXT_STANDING,
    from_seat,
    make_look,
    make_standing,
    standing_slots,
    view_length,
)
from simkit.players.random import RANDOM, usual_agent
from simkit.players.resampling.worlds import make_redeal, why_no_resample

NO_ADVICE = NO_ROW = -1
MOST_ROWS_A_MOVE = 96
MOST_FORCED = 4  # moves that follow a move with no choice, and count as part of it
_MOST_AHEAD = 4  # decisions of each seat, in looking ahead by one turn

# The first rows of a table. Two for each kind of move follow: the kind's own, and one for when it is advised.
VIEW_BIAS, CONTEXT_BIAS, GAINS_BIAS, CONTEXT = range(4)
GAINS = CONTEXT + NEURONS
KINDS = GAINS + NEURONS
DETAILS = 4  # of a move: its detail and its extra, and then each as a seat counted from the mover

# A number's row is `first` plus `(number - low) >> shift`, kept between 0 and `top`.
LOOKUP = np.dtype([(name, "i4") for name in ("first", "low", "shift", "top")], align=True)


@lru_cache(maxsize=64)
def view_dtype(book: Rulebook) -> np.dtype[Any]:
    return np.dtype([("slots", "i4", (view_length(book, book.sizes.seats),))], align=True)


@lru_cache(maxsize=64)
def senses_dtype(book: Rulebook) -> np.dtype[Any]:
    slots, kinds = view_length(book, book.sizes.seats), len(book.moves)
    return np.dtype(
        [
            ("first_row", "i8"),  # of its table, where several lie in one array
            ("blocks", "i8"),  # of NEURONS slots, in use
            ("imagines", "i8"),
            ("advised", "i8"),  # whether it asks what `basic` would do
            ("outlook", "i8"),  # how many of its own turns it looks ahead, with everyone playing as `basic`
            ("first_nibble", "i8"),
            ("nibbles", "i8"),
            ("nibble_slot", "i4", (MOST_NIBBLES,)),
            ("nibble_shift", "i4", (MOST_NIBBLES,)),
            ("heeded", "i8", (slots // NEURONS,)),  # a bit for each slot
            ("tried", "i8", (kinds,)),  # whether that kind of move is tried out
            ("effects", "i8", (kinds * slots // NEURONS,)),  # by block, then kind: the slots then heeded
            ("usual", "i4", (slots,)),  # a slot with its usual value adds nothing
            ("seen", LOOKUP, (slots,)),
            ("outcome", LOOKUP, (slots,)),  # a slot's value after a move that changed it
            ("change", LOOKUP, (slots,)),
            ("details", LOOKUP, (kinds * DETAILS,)),
        ],
        align=True,
    )


def new_mind(book: Rulebook) -> Records:
    """Room to imagine in."""
    adviser = usual_agent(book).parameters
    fields = [
        *((name, book.state.dtype) for name in ("world", "trial", "further")),
        *((name, view_dtype(book)) for name in ("sight", "after")),
        ("options", book.legal.dtype),
        ("adviser", book.player_layout([adviser]).dtype),
    ]
    mind = np.zeros(1, np.dtype(fields, align=True))
    copy_settings(adviser(), mind["adviser"])
    return mind


@rule
def row_for(lookup: Any, number: int) -> int:
    return lookup.first + min(max(number - lookup.low, 0) >> lookup.shift, lookup.top + 0)


@rule
def list_view(view: Any, senses: Any, rows: Any, end: int) -> int:
    """Add to `rows` from `end` on, and return the new end."""
    for block in range(senses.blocks):
        unusual = differing(view.slots, senses.usual, block) & senses.heeded[block]
        while unusual:
            slot = block * NEURONS + lowest_bit(unusual)
            rows[end] = row_for(senses.seen[slot], view.slots[slot])
            end, unusual = end + 1, without_lowest_bit(unusual)
    return end


@rule
def _list_effects(mind: Any, senses: Any, kind: int, rows: Any, end: int, limit: int) -> int:
    before, after = mind.sight.slots, mind.after.slots
    for block in range(senses.blocks):
        changed = differing(before, after, block) & senses.effects[block * len(senses.tried) + kind]
        while changed and end + 2 <= limit:
            slot = block * NEURONS + lowest_bit(changed)
            rows[end] = row_for(senses.outcome[slot], after[slot])
            rows[end + 1] = row_for(senses.change[slot], after[slot] - before[slot])
            end, changed = end + 1 + (senses.change[slot].first != NO_ROW), without_lowest_bit(changed)
    return end


class Senses(NamedTuple):
    glance: Function  # (state, rules, seat, choices, senses, view)
    advance: Function  # (state, rules, move, options), which returns the choices that the next seat has
    look_ahead: Function  # (world, rules, seat, turn, choices, senses, mind, view), after those two
    perceive: Function  # (state, rules, moves, stream, senses, mind, plan), which returns the advised move
    list_move: Function  # (rules, move, advice, senses, mind, rows, end), after `perceive`


@lru_cache(maxsize=64)
def make_senses(book: Rulebook) -> Senses:
    legal_moves, apply, look = book.game.legal_moves, book.game.apply, make_look(book)
    advise, has_adviser = usual_agent(book).chooser(book), usual_agent(book) is not RANDOM
    standing, (own_standing, between_standings) = make_standing(book), standing_slots(book)
    # A player of a game that cannot be resampled never `imagines`, and heeds no secret slot.
    redeal = make_redeal(book)
    if why_no_resample(book):
        redeal = generated_rule("redeal", "state, rules, seat, stream, plan, moves", [])

    @rule
    def glance(state: State, rules: Rules, seat: int, choices: int, senses: Any, view: Any) -> None:
        look(state, rules, seat, choices, view)
        for nibble in range(senses.nibbles):
            bits = view.slots[senses.nibble_slot[nibble]]
            view.slots[senses.first_nibble + nibble] = bits >> senses.nibble_shift[nibble] & 15

    @large_rule
    def advance(state: State, rules: Rules, move: int, options: Moves) -> int:
        for _ in range(1 + MOST_FORCED):
            apply(state, rules, move)
            if state.over or past_the_cap(state, rules):
                return 0
            require(is_below(state.seat, rules.players), NO_SUCH_SEAT)
            options.size = 0
            legal_moves(state, rules, options)
            require(options.size > 0, NO_LEGAL_MOVE)
            if options.size > 1:
                break
            move = options.move[0]
        return options.size

    @large_rule
    def look_ahead(
        world: State, rules: Rules, seat: int, turn: int, choices: int, senses: Any, mind: Any, view: Any
    ) -> None:
        if not (has_adviser and senses.outlook and choices):
            return
        turns_left = senses.outlook
        for _ in range(_MOST_AHEAD * rules.players * turns_left):
            if world.seat == seat and world.turns > turn:
                turn, turns_left = world.turns, turns_left - 1
            if not (choices and turns_left):
                break
            choices = advance(
                world, rules, advise(world, rules, mind.adviser, mind.options, 0, 0), mind.options
            )
        view.slots[NEXT_CHOICES], view.slots[NEXT_RESULT] = (
            choices,
            world.over * (1 + (world.winners >> seat & 1)),
        )
        for offset in range(rules.players):
            slot, owner = own_standing + offset * between_standings, (seat + offset) % rules.players
            view.slots[slot + NEXT_STANDING] = standing(world, rules, owner) - view.slots[slot]

    @large_rule
    def perceive(
        state: State, rules: Rules, moves: Moves, stream: Stream, senses: Any, mind: Any, plan: Any
    ) -> int:
        copy_record(state, mind.world)
        if senses.imagines:
            redeal(mind.world, rules, state.seat, stream, plan, mind.options)
        glance(mind.world, rules, state.seat, moves.size, senses, mind.sight)
        if not (has_adviser and senses.advised):
            return NO_ADVICE
        move_stream(mind.adviser.random, random_word(stream))
        return advise(mind.world, rules, mind.adviser, moves, 0, 0)

    @rule
    def list_move(rules: Rules, move: int, advice: int, senses: Any, mind: Any, rows: Any, end: int) -> int:
        kind, seat, limit = kind_of(move), mind.world.seat, end + MOST_ROWS_A_MOVE
        require(kind < len(senses.tried), UNNAMED_KIND)
        rows[end], rows[end + 1] = KINDS + 2 * kind, KINDS + 2 * kind + 1
        end += 1 + (move == advice)
        for place in range(DETAILS):
            lookup, detail = (
                senses.details[kind * DETAILS + place],
                extra_of(move) if place & 1 else detail_of(move),
            )
            rows[end] = row_for(lookup, from_seat(detail, seat, rules.players) if place > 1 else detail)
            end += lookup.first != NO_ROW
        # What a sealed move does depends on the moves of others, which an imagined world makes up.
        if not senses.tried[kind] or mind.world._have_chosen:
            return end
        copy_record(mind.world, mind.trial)
        choices = advance(mind.trial, rules, move, mind.options)
        if mind.trial._have_chosen:
            return end
        glance(mind.trial, rules, seat, choices, senses, mind.after)
        look_ahead(mind.trial, rules, seat, mind.world.turns, choices, senses, mind, mind.after)
        return _list_effects(mind, senses, kind, rows, end, limit)

    return Senses(glance, advance, look_ahead, perceive, list_move)
