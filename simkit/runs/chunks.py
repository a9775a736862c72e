"""One chunk of a run, from its game numbers to the bytes that are stored."""

import time
from dataclasses import dataclass
from functools import partial

from simkit.engine.fast_loop import NO_FAST_LOOP
from simkit.engine.simulator import Simulator
from simkit.engine.spot_checks import Checked
from simkit.engine.tracing import TRACING_CHANGES_GAMES
from simkit.errors import RunError
from simkit.runs.move_mix import traced_mix
from simkit.runs.storage.parquet import encode_results, encode_trace
from simkit.runs.tally import Tally, tally_results

MOST_SEAT_ROWS = 1 << 20  # in memory at once


@dataclass(frozen=True)
class Task:
    first: int
    count: int
    traced: bool
    engine: str
    rows: bool = True
    checked: Checked = "some"
    timed: bool = False  # its moves are counted as if it were traced, but not kept


@dataclass(frozen=True)
class Played:
    task: Task
    parts: dict[str, bytes]  # by table
    tally: Tally
    seconds: float
    moves_traced: int


def play_chunk(simulator: Simulator, task: Task) -> Played:
    started = time.perf_counter()
    table, parts, moves_traced = simulator.table, {}, 0
    # A traced game has been checked, and playing it again must take the quickest way.
    general = partial(simulator.play, checked="none" if task.traced else task.checked)
    play = simulator.play_in_lanes if task.engine == "lanes" else general
    tally_of = partial(
        tally_results,
        rotate=table.rotate,
        low_score_wins=table.book.game.low_score_wins,
        groups=table.book.groups,
    )
    if not task.rows:
        tally, stop, step = Tally(), task.first + task.count, MOST_SEAT_ROWS // table.players
        for first in range(task.first, stop, step):
            tally.add(tally_of(play(first, min(step, stop - first))))
        return Played(task, {}, tally, time.perf_counter() - started, 0)
    if task.traced:
        results, trace = simulator.play_traced(task.first, task.count)
        parts, moves_traced = encode_trace(trace, task.first, table.book), len(trace.moves)
        # Only the play loop itself can trace, so the sample also keeps the quicker ways to play honest.
        in_lanes = task.engine == "lanes"
        if (in_lanes or table.fast_loop != NO_FAST_LOOP) and play(task.first, task.count) != results:
            if in_lanes:
                raise RunError(
                    f"the lane kernel of {table.book.title} no longer plays by its rules; "
                    "change it to match them, or use `--engine general`"
                )
            raise RunError(f"{table.book.title} was stopped. {TRACING_CHANGES_GAMES}")
    elif task.timed:
        results, trace = simulator.play_traced(task.first, task.count)
    else:
        results = play(task.first, task.count)
    parts = {**encode_results(results, table), **parts}
    tally = tally_of(results)
    if task.traced or task.timed:
        tally.move_mix = traced_mix(results, trace)
    return Played(task, parts, tally, time.perf_counter() - started, moves_traced)
