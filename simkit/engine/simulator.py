"""Play ranges of games at one table. Any number of threads may share a simulator."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.codegen import Function
from simkit.compiler.error_messages import explain_compile_error
from simkit.compiler.kernel_cache import compile_kernel, is_compiled, translate_ahead
from simkit.compiler.primitives.guards import cards_of_the_game
from simkit.compiler.primitives.vectors import WIDTH
from simkit.contract.game import Lanes
from simkit.contract.layout import Layout
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records, restore
from simkit.engine.fast_loop import NO_FAST_LOOP
from simkit.engine.faults import Wreck, explain_fault
from simkit.engine.loop import make_loop
from simkit.engine.results import (
    DEALT,
    GAME,
    JOB,
    LEFT_TO_GENERAL_ENGINE,
    MOVE,
    MOVE_FIELDS,
    OWN_COLUMNS,
    STATUS,
    Alliance,
    Results,
    Trace,
)
from simkit.engine.spot_checks import CHECKED_FIRST, CHECKED_ONE_IN, Checked
from simkit.engine.table import Table
from simkit.engine.watchdog import Stopped, run_kernel
from simkit.players.agent import Agent, Arrays

Kernel = Callable[..., None]
Rows = tuple[NDArray[np.int32], NDArray[np.int32]]

_MOVES_EXPECTED = 128  # a game; the trace grows where there are more
_CACHE_LINE = 64
# Fast loops take seconds to compile, which neither so few games in a run nor so few in all would repay.
_FEW_GAMES, _FEW_GAMES_IN_ALL = 200_000, 2_000_000

_played_without_fast_loops = Counter[str]()  # by the game's digest


class Simulator:
    """If it is known to be for few `games`, it may use a kernel that compiles sooner and plays slower."""

    def __init__(self, table: Table, seed: int, games: int | None = None) -> None:
        self.table, self.seed, self._games = table, seed, games
        self._running: dict[int, Records] = {}
        self._stopped = False
        self.rollouts = 0
        self._lock = threading.Lock()

    def prepare(self, lanes: bool) -> None:
        """Compile, or load from the cache, before any thread needs the kernels."""
        self.play(0, 0)
        if lanes:
            self.play_in_lanes(0, 0)

    def help_to_compile(self) -> None:
        """While another process compiles the kernel, start on the rules that it will come to last."""
        book = self.table.book
        with cards_of_the_game(book.room_for_kinds):
            translate_ahead(book.game.apply, (np.zeros(1, book.state.dtype)[0], self.table.rules[0], 0))

    @property
    def is_compiled(self) -> bool:
        return self._is_compiled_with(self._fast_agents)

    @property
    def has_fast_loop(self) -> bool:
        return bool(self._fast_agents) and self.table.fast_loop != NO_FAST_LOOP

    def play(self, first: int, count: int, checked: Checked = "some") -> Results:
        """`checked` says in which games every move is checked. simkit's own code needs none of "some"."""
        rows = self._blank_rows(count)
        with self._job(first, count) as job:
            if checked == "all" or (checked == "some" and not self.table.is_trusted):
                job["check_below"], job["check_one_in"] = (
                    CHECKED_FIRST,
                    1 if checked == "all" else CHECKED_ONE_IN,
                )
            self._play_general(job, rows, self._blank_trace(0))
        if self.table.fast_loop != NO_FAST_LOOP and not self.has_fast_loop:
            _played_without_fast_loops[self.table.book.digest] += count
        return self._results(first, rows)

    def play_traced(self, first: int, count: int) -> tuple[Results, Trace]:
        rows, trace = self._blank_rows(count), self._blank_trace(count)
        with self._job(first, count) as job:
            job["traced"], job["fast_loop"] = True, NO_FAST_LOOP
            self._play_general(job, rows, trace)
            while (done := job["done"][0]) < count and not job["stop"][0]:
                trace.games[done] = trace.seats[done] = 0
                trace.moves = np.concatenate([trace.moves, np.empty_like(trace.moves)])
                self._play_general(job, rows, trace)
        trace.moves = trace.moves[: job["moves_traced"][0]]
        trace.moves[:, GAME] += first
        return self._results(first, rows), trace

    def play_in_lanes(self, first: int, count: int) -> Results:
        rows = self._blank_rows(count)
        with self._job(first, count) as job:
            self._lanes(*self._lane_arguments(job, rows))
            if np.any(rows[0][STATUS] == LEFT_TO_GENERAL_ENGINE):
                job["after_lanes"] = True
                self._play_general(job, rows, self._blank_trace(0))
        return self._results(first, rows)

    def decide(self, state: Records, players: Records, arrays: tuple[Arrays, ...] | None = None) -> int:
        """The next move in this state, at compiled speed. The mover's random stream in `players` moves on."""
        return int(self._go_on(state, players, arrays, to_the_end=False)[0]["move"][0])

    def play_out(self, state: Records, players: Records, arrays: tuple[Arrays, ...] | None = None) -> Results:
        """How the game in this state ends. The random streams in `players` move on."""
        return self._results(0, self._go_on(state, players, arrays, to_the_end=True)[1])

    def _go_on(
        self, state: Records, players: Records, arrays: tuple[Arrays, ...] | None, to_the_end: bool
    ) -> tuple[Records, Rows]:
        rows = self._blank_rows(1)
        with self._job(0, 1) as job:
            # The loop skips the set-up for one decision, and returns at the first move that it checks.
            job["one_decision"], job["check_one_in"], job["replays"] = True, not to_the_end, 1
            arguments = self._general_arguments(job, rows, self._blank_trace(0), arrays)
            _, _, _, seated, states, *_ = arguments[0]
            restore(states, state)
            restore(seated, players)
            run_kernel(self._general, arguments, job)
        restore(players, seated)
        return job, rows

    def stop(self) -> None:
        """Make every call in progress, and every later one, raise Stopped within a move."""
        with self._lock:
            self._stopped = True
            for job in self._running.values():
                job["stop"] = True

    @contextmanager
    def _job(self, first: int, count: int) -> Iterator[Records]:
        assert not (count and any(player.is_untrained for player in self.table.lineup))
        job = _own_records(1, JOB)
        job["seed"], job["first"], job["count"], job["rotate"] = self.seed, first, count, self.table.rotate
        job["replays"], job["fast_loop"] = self.table.replays, self.table.fast_loop
        if not self.has_fast_loop:
            job["fast_loop"] = NO_FAST_LOOP
        with self._lock:
            job["stop"] = self._stopped
            self._running[id(job)] = job
        try:
            yield job
        finally:
            with self._lock:
                del self._running[id(job)]
                self.rollouts += int(job["rollouts"][0])
        if job["stop"][0]:
            raise Stopped

    def _play_general(self, job: Records, rows: Rows, trace: Trace) -> None:
        kernel, arguments = self._general, self._general_arguments(job, rows, trace)
        try:
            run_kernel(kernel, arguments, job)
        except Stopped:
            raise
        except Exception as error:
            game = int(job["first"][0] + job["done"][0])
            slow = any(player.agent.slowdown > 1 for player in self.table.lineup)
            raise explain_fault(
                self.table, self.seed, game, error, self._wreck(game) if slow else None
            ) from None

    def _wreck(self, game: int) -> Wreck:
        """Play a failing game again, to learn the moves of players that are too slow to run uncompiled."""
        trace, failed = self._blank_trace(1), False
        while not failed:
            trace.moves = np.full((16 * len(trace.moves), MOVE_FIELDS), -1, np.int64, order="F")
            with suppress(Stopped), self._job(game, 1) as job:
                job["traced"], job["fast_loop"] = True, NO_FAST_LOOP
                arguments = self._general_arguments(job, self._blank_rows(1), trace)
                with suppress(Exception):
                    run_kernel(self._general, arguments, job)
            failed = trace.moves[-1, GAME] < 0
        return Wreck(trace.moves[trace.moves[:, GAME] >= 0, MOVE].tolist(), arguments[0][-1])

    def _general_arguments(
        self, job: Records, rows: Rows, trace: Trace, arrays: tuple[Arrays, ...] | None = None
    ) -> tuple[Any, ...]:
        table = self.table
        players = _own_records(table.players, table.player_records.dtype)
        states, legal = _own_records(1, table.book.state.dtype), _own_records(1, table.book.legal.dtype)
        records = (
            job,
            table.rules,
            table.player_records,
            players,
            states,
            legal,
            arrays or table.new_arrays(),
        )
        return records, *rows, (trace.moves, trace.games, trace.seats)

    @cached_property
    def _fast_agents(self) -> tuple[Agent, ...]:
        table, games = self.table, self._games
        if games is None or not table.fast_agents:
            return table.fast_agents
        is_soon_repaid = table.fast_loop != NO_FAST_LOOP and (
            games > _FEW_GAMES or _played_without_fast_loops[table.book.digest] > _FEW_GAMES_IN_ALL
        )
        return table.fast_agents if is_soon_repaid or self._is_compiled_with(table.fast_agents) else ()

    def _is_compiled_with(self, fast_agents: tuple[Agent, ...]) -> bool:
        return is_compiled(_loop_for(self.table.book, self.table.decide, fast_agents), self._examples())

    def _examples(self) -> tuple[Any, ...]:
        return self._general_arguments(np.zeros(1, JOB), self._blank_rows(0), self._blank_trace(0))

    @cached_property
    def _general(self) -> Kernel:
        examples = self._examples()
        try:
            with cards_of_the_game(self.table.book.room_for_kinds):
                loop = _loop_for(self.table.book, self.table.decide, self._fast_agents)
                return compile_kernel(loop, examples)
        except Exception as error:  # numba lets errors of many types through
            book = self.table.book
            rules = [*book.rule_functions().values(), *(agent.script for agent in self.table.agents)]
            raise explain_compile_error(book.title, rules, error) from error

    @cached_property
    def _lanes(self) -> Kernel:
        examples = self._lane_arguments(np.zeros(1, JOB), self._blank_rows(0))
        return compile_kernel(self._lane_kernel.play, examples)

    @property
    def _lane_kernel(self) -> Lanes:
        assert self.table.book.game.lanes is not None
        return self.table.book.game.lanes

    def _lane_arguments(self, job: Records, rows: Rows) -> tuple[Any, ...]:
        board = _own_records(self._lane_kernel.rows * WIDTH, np.dtype(np.int16))
        return self.table.rules, job, board, _own_records(1, self._ledger), *rows

    @cached_property
    def _ledger(self) -> np.dtype[Any]:
        return Layout(self._lane_kernel.ledger, self.table.book.sizes).dtype

    def _blank_rows(self, count: int) -> Rows:
        book = self.table.book
        games = np.empty((OWN_COLUMNS + len(book.game_columns), count), np.int32)
        return games, np.empty((1 + len(book.seat_columns), count, self.table.players), np.int32)

    def _blank_trace(self, count: int) -> Trace:
        book = self.table.book
        counters = len(book.moves) + len(book.cards_traced)
        counters += sum(len(info.declared.labels) for info in book.tallies)
        return Trace(
            # By column, as it is stored. With fewer than two rows, it would not look so to numba.
            moves=np.empty((max(count * _MOVES_EXPECTED, 2), MOVE_FIELDS), np.int64, order="F"),
            games=np.zeros((count, counters), np.int32),
            seats=np.zeros((count, self.table.players, DEALT + len(book.cards)), np.int32),
        )

    def _results(self, first: int, rows: Rows) -> Results:
        book = self.table.book
        names = ([info.name for info in columns] for columns in (book.game_columns, book.seat_columns))
        alliance = Alliance.of(bool(self.table.book.sides), self.table.book.game.cooperative)
        return Results.from_kernel(first, *rows, *names, alliance=alliance)


@lru_cache(maxsize=64)
def _loop_for(book: Rulebook, decide: Function, fast_agents: tuple[Agent, ...]) -> Kernel:
    return make_loop(book, decide, fast_agents)


def _own_records(count: int, dtype: np.dtype[Any]) -> Records:
    """Zeroed records on cache lines of their own, so that threads do not slow each other down."""
    size = count * dtype.itemsize
    memory = np.zeros(size + 3 * _CACHE_LINE, np.uint8)
    start = _CACHE_LINE + -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype)
