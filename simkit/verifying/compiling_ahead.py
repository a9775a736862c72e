"""Compiling a designer's file on another core, while this process checks its rules uncompiled.

The other process only fills the kernel cache. If it fails, this one compiles as usual, and says why.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from simkit.compiler.kernel_cache import translate_ahead
from simkit.engine.simulator import Simulator
from simkit.kit.moves import kind_of
from simkit.loading.finder import find_rulebook
from simkit.scenario.model import Scenario
from simkit.scenario.restore import restore_scenario
from simkit.verifying.helper_process import helper_process

_MOST_SECONDS = 120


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
            with suppress(OSError):
                helper = stack.enter_context(helper_process())
                assert helper.stdin
                with helper.stdin as order:
                    pickle.dump((scenario.book.file, scenario.to_dict(), files), order)
        yield wait


def _can_help(scenario: Scenario) -> bool:
    if not scenario.book.file or any(player.agent.learns for player in scenario.lineup):
        return False
    return not _simulator(scenario).is_compiled


def _simulator(scenario: Scenario) -> Simulator:
    return Simulator(scenario.table, scenario.seed, scenario.games)


def compile_as_ordered() -> None:
    translate_ahead(kind_of, (0,))  # any rule makes numba load its compiler
    file, settings, strategies = pickle.load(sys.stdin.buffer)
    _simulator(restore_scenario(settings, find_rulebook(file), strategies)).prepare(lanes=False)
    os._exit(0)  # taking numba apart would keep the other process waiting
