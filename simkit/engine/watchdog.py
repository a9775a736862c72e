"""Noticing a rule that never returns, compiled or not.

Both watchdogs count their own ticks and not the clock, so that a laptop's sleep is not taken for a hang.
"""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from types import FrameType
from typing import Any, TypeVar

from simkit.compiler.guarding import LAPS
from simkit.contract.complaints import NEVER_RETURNS
from simkit.contract.views import Records
from simkit.errors import RuleError
from simkit.failing_lines import at_line
from simkit.source_tree import is_game_code

T = TypeVar("T")

SECONDS_FOR_A_RULE = 10
_TICK = 0.25
_MANY_LAPS = 100


class Stopped(Exception):
    """The simulator was told to stop before the games were over."""


class KernelHung(Exception):
    """It could not be stopped, and has been left to run."""


class RuleHung(RuleError):
    pass


class _OutOfTime(BaseException):
    pass


def run_kernel(kernel: Callable[..., Any], arguments: tuple[Any, ...], job: Records) -> None:
    await_outcome(start_kernel(kernel, arguments), job)


def start_kernel(kernel: Callable[..., Any], arguments: tuple[Any, ...]) -> Future[None]:
    """On a thread of its own: machine code cannot be interrupted, but it can be left behind."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            outcome.set_result(kernel(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="simkit-kernel", daemon=True).start()
    return outcome


def await_outcome(outcome: Future[None], job: Records) -> None:
    silence = 0.0
    try:
        while wait([outcome], _TICK).not_done:
            if job["stop"][0]:
                raise Stopped
            silence, job["alive"] = 0 if job["alive"][0] else silence + _TICK, False
            if silence >= SECONDS_FOR_A_RULE:
                raise KernelHung(f"no move was made for {SECONDS_FOR_A_RULE} seconds")
    except BaseException:
        job["stop"] = True
        raise
    outcome.result()


def run_uncompiled(play: Callable[[], T], seconds: float | None = None) -> T:
    """Raises RuleHung if one call of a game's rule lasts this long. `play` itself may take any time."""
    player, finished, lock = threading.get_ident(), threading.Event(), threading.Lock()

    def watch() -> None:
        rule, waited = None, 0.0
        while waited < (seconds or SECONDS_FOR_A_RULE) and not finished.wait(_TICK):
            running = _outermost_rule(sys._current_frames()[player])
            rule, waited = running, waited + _TICK if running and running is rule else 0.0
        with lock:
            if not finished.is_set():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(player), ctypes.py_object(_OutOfTime)
                )

    threading.Thread(target=watch, name="simkit-watchdog", daemon=True).start()
    try:
        try:
            return play()
        finally:
            with lock:
                finished.set()
    except _OutOfTime as error:
        raise RuleHung(at_line(_endless_loop(error), NEVER_RETURNS), multiline=True) from None


def _outermost_rule(frame: FrameType | None) -> FrameType | None:
    found = None
    while frame and frame.f_code is not run_uncompiled.__code__:
        if is_game_code(file := frame.f_code.co_filename) or file.startswith(
            ("<string", "<ipython", "<stdin")
        ):
            found = frame
        frame = frame.f_back
    return found


def _endless_loop(error: BaseException) -> tuple[str, int] | None:
    """The `while` that has gone round most often, or else the line that was running."""
    frames = [
        pair for pair in traceback.walk_tb(error.__traceback__) if is_game_code(pair[0].f_code.co_filename)
    ]
    places = [(_MANY_LAPS, frame.f_code.co_filename, line) for frame, line in frames[-1:]]
    for frame, _ in frames:
        counters = ((name, laps) for name, laps in frame.f_locals.items() if name.startswith(LAPS))
        places += [(laps, frame.f_code.co_filename, int(name.removeprefix(LAPS))) for name, laps in counters]
    return max(places)[1:] if places else None
