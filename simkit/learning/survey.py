"""A look at a game before learning it: what its numbers can be, and how much of them a seat can foresee."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import is_below, require
from simkit.compiler.primitives.memory import clear_record, copy_record, record_at, told_to_stop
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import NO_LEGAL_MOVE, NO_SUCH_SEAT, UNNAMED_KIND
from simkit.contract.layout import STREAM, FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.engine.refereeing import game_opener, start_game
from simkit.engine.table import Table
from simkit.engine.watchdog import Stopped
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.kit.randomness import (
    FIRST_SEAT,
    derived,
    move_stream,
    random_below,
    random_fraction,
    stream_start,
)
from simkit.kit.turns import past_the_cap
from simkit.learning.kernels import TrainingKernel, new_job
from simkit.players.learned.senses import NO_ADVICE, make_senses, new_mind, senses_dtype
from simkit.players.learned.slots import slots_of, view_length
from simkit.players.resampling.fields import for_each
from simkit.players.resampling.worlds import why_no_resample

# The views of one sample: the real world and two imagined ones, each before and after one legal move.
REAL, ONE, OTHER = range(3)
BEFORE, AFTER = range(2)

_TRIAL_GAMES, _MOST_GAMES, _MOST_MOVES = 200, 20_000, 5_000
_MOST_SAMPLES, _MOST_NUMBERS, _SAMPLES_A_GAME = 12_000, 3_000_000, 30
_NOTHING = -1
_SEED = 0x5EED  # a survey is the same for every training
_OUTCOME, _DECISIONS, _SQUARED_SCORES = range(3)


@dataclass(frozen=True)
class Survey:
    views: NDArray[np.int32]  # by world, moment, sample and slot
    kinds: NDArray[np.int32]  # of the move in each sample
    most: NDArray[np.int32]  # by kind of move: the largest detail and extra that were offered
    score_scale: float
    decisions_a_game: float
    decisions_a_turn: float  # of the turns that have any
    bookkeeping: frozenset[str]  # the columns that no rule acts on


def take_survey(table: Table, advised: bool, outlook: int) -> Survey:
    """Half of its games are played at random. The rest mostly follow `basic`, if it is `advised`."""
    book, slots = table.book, view_length(table.book, table.players)
    senses = np.zeros(1, senses_dtype(book))
    senses["imagines"], senses["advised"] = not why_no_resample(book), advised
    senses["outlook"] = outlook * advised
    room = min(_MOST_SAMPLES, max(_MOST_NUMBERS // slots, 500))
    views, kinds = np.zeros((3, 2, room, slots), np.int32), np.zeros(room, np.int32)
    most, ends = np.zeros((len(book.moves), 2), np.int32), np.zeros((_MOST_GAMES, 3), np.int64)
    fields = [("state", book.state.dtype), ("legal", book.legal.dtype), ("stream", STREAM)]
    fields += [("forgotten", np.dtype("i8")), ("share", np.dtype("f8")), ("samples", np.dtype("i8"))]
    work = np.zeros(1, np.dtype(fields, align=True))
    records = table.rules, work, senses, new_mind(book), table.card_pools.plan.copy()
    arguments = records, views, kinds, most, ends
    kernel = TrainingKernel(book, _make_survey(book), arguments)

    work["forgotten"] = _NOTHING
    kernel.run_or_explain([(new_job(0, _TRIAL_GAMES), arguments)], lambda _: None)
    usual = ends[:_TRIAL_GAMES].copy()
    work["share"] = _SAMPLES_A_GAME / max(usual[:, _DECISIONS].mean(), _SAMPLES_A_GAME)
    games = _MOST_GAMES if usual[:, _DECISIONS].any() else 0
    kernel.run_or_explain([(new_job(0, games), arguments)], lambda _: work["samples"].fill(0))
    taken = int(work["samples"][0])

    # A column is public, yet may count secrets, such as bluffs. A player may see only those that matter.
    def changes_nothing(column: int) -> bool:
        work["forgotten"], work["share"], work["samples"] = column, 0, 0
        try:
            kernel.run(new_job(0, _TRIAL_GAMES), (records, views, kinds, most.copy(), ends))
        except Stopped:
            raise
        except Exception:
            return False
        return np.array_equal(ends[:_TRIAL_GAMES], usual)

    unused = frozenset(info.name for index, info in enumerate(_columns(book)) if changes_nothing(index))
    turns = views[REAL, :, :taken, [slot.group for slot in slots_of(book, table.players)].index("turns")]
    a_turn = (taken + 1) / (np.count_nonzero(turns[BEFORE] != turns[AFTER]) + 1)
    scale = float(np.sqrt(usual[:, _SQUARED_SCORES].mean() / table.players))
    return Survey(
        views[:, :, :taken],
        kinds[:taken],
        most,
        max(scale, 1.0),
        float(usual[:, _DECISIONS].mean()),
        a_turn,
        unused,
    )


def _columns(book: Rulebook) -> list[FieldInfo]:
    return [info for info in (*book.game_columns, *book.seat_columns) if not info.declared.purpose]


@lru_cache(maxsize=64)
def _make_survey(book: Rulebook) -> Function:
    setup, legal_moves, open_game = book.game.setup, book.game.legal_moves, game_opener(book)
    glance, advance, look_ahead, perceive, _ = make_senses(book)
    lines = [
        line
        for index, info in enumerate(_columns(book))
        for line in for_each(info, "{place} = 0", f"column == {index}")
    ]
    forget = generated_rule("forget", "state, rules, column", lines)

    @large_rule
    def sample(
        state: State, rules: Rules, move: int, work: Any, senses: Any, mind: Any, plan: Any, views: Any
    ) -> None:
        for world in range(3):
            if world == REAL:
                copy_record(state, mind.world)
            else:
                perceive(state, rules, work.legal, work.stream, senses, mind, plan)
            choices, is_sealed = work.legal.size, False
            for moment in range(2):
                if moment == AFTER:
                    is_sealed = mind.world._have_chosen != 0
                    choices = advance(mind.world, rules, move, mind.options)
                if world == REAL or not (moment == AFTER and (is_sealed or mind.world._have_chosen)):
                    glance(mind.world, rules, state.seat, choices, senses, mind.sight)
                    if moment == AFTER:
                        look_ahead(
                            mind.world, rules, state.seat, state.turns, choices, senses, mind, mind.sight
                        )
                for slot in range(views.shape[3]):
                    views[world, moment, work.samples, slot] = mind.sight.slots[slot]

    @rule
    def survey(jobs: Any, records: Any, views: Any, kinds: Any, most: Any, ends: Any) -> None:
        job, rules, work = record_at(jobs, 0), record_at(records[0], 0), record_at(records[1], 0)
        senses, mind, plan = record_at(records[2], 0), record_at(records[3], 0), records[4]
        state, legal, stream = work.state, work.legal, work.stream
        for game in range(job.done, job.count):
            job.done = game
            clear_record(state)
            start_game(state, rules.players, _SEED, game, 1)
            open_game(state, rules, _SEED, game, True)
            move_stream(stream, stream_start(_SEED, game, FIRST_SEAT))
            setup(state, rules)
            outcome = decisions = 0
            for _ in range(_MOST_MOVES):
                if state.over or past_the_cap(state, rules) or told_to_stop(job):
                    break
                forget(state, rules, work.forgotten)
                require(is_below(state.seat, rules.players), NO_SUCH_SEAT)
                legal.size = 0
                legal_moves(state, rules, legal)
                _note_details(legal, most)
                move = legal.move[random_below(stream, legal.size)]
                decisions += legal.size > 1
                if legal.size > 1 and random_fraction(stream) < work.share:
                    if work.samples == len(kinds):
                        return
                    sample(state, rules, move, work, senses, mind, plan, views)
                    kinds[work.samples] = kind_of(move)
                    work.samples += 1
                if legal.size > 1 and senses.advised and game & 1 and random_below(stream, 10):
                    advice = perceive(state, rules, legal, stream, senses, mind, plan)
                    move = move if advice == NO_ADVICE else advice
                advance(state, rules, move, mind.options)
                outcome = derived(outcome, move)
            ends[game, _DECISIONS], ends[game, _SQUARED_SCORES] = decisions, 0
            for seat in range(rules.players):
                outcome = derived(outcome, state.score[seat])
                ends[game, _SQUARED_SCORES] += min(abs(state.score[seat]), 1 << 28) ** 2
            ends[game, _OUTCOME] = derived(outcome, state.winners)

    return survey


@rule
def _note_details(legal: Moves, most: Any) -> None:
    require(legal.size > 0, NO_LEGAL_MOVE)
    for index in range(legal.size):
        move = legal.move[index]
        kind = kind_of(move)
        require(kind < len(most), UNNAMED_KIND)
        most[kind, 0], most[kind, 1] = max(most[kind, 0], detail_of(move)), max(most[kind, 1], extra_of(move))
