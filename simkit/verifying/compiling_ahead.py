"""Compiling a designer's file on another core, while this process checks its rules uncompiled.

The other process only fills the kernel cache. If it fails, this one compiles as usual, and says why.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL
from tempfile import TemporaryFile

from simkit.engine.simulator import Simulator
from simkit.loading.finder import find_rulebook
from simkit.scenario.model import Scenario
from simkit.scenario.restore import restore_scenario

_MOST_SECONDS = 120
# Nearly all that its imports make lives until it ends.
_HELPER = f"import gc; gc.disable(); import {__name__} as helper; helper.compile_as_ordered()"


@contextmanager
def compiling_ahead(scenario: Scenario, meanwhile: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Gives a function that waits for the kernel, and does `meanwhile` if there is a wait."""
    helper = None

    def wait() -> None:
        if helper and helper.poll() is None:
            _simulator(scenario).help_to_compile()
            meanwhile()
            with suppress(subprocess.TimeoutExpired):
                helper.wait(_MOST_SECONDS)

    with ExitStack() as stack:
        if _can_help(scenario):
            files = [player.file for player in scenario.lineup if player.file]
            with suppress(OSError), TemporaryFile() as order:
                pickle.dump((scenario.book.file, scenario.to_dict(), files), order)
                order.seek(0)
                command = [sys.executable, "-P", "-c", _HELPER]
                helper = subprocess.Popen(command, stdin=order, stdout=DEVNULL, stderr=DEVNULL)
                stack.enter_context(helper)
                stack.callback(helper.kill)
        yield wait


def _can_help(scenario: Scenario) -> bool:
    if not scenario.book.file or any(player.agent.learns for player in scenario.lineup):
        return False
    return not _simulator(scenario).is_compiled


def _simulator(scenario: Scenario) -> Simulator:
    return Simulator(scenario.table, scenario.seed, scenario.games)


def compile_as_ordered() -> None:
    file, settings, strategies = pickle.load(sys.stdin.buffer)
    _simulator(restore_scenario(settings, find_rulebook(file), strategies)).prepare(lanes=False)
    os._exit(0)  # taking numba apart would keep the other process waiting
