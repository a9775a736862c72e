"""Compiling a kernel on another core, while this process checks the game's rules or trains its players.

The other process only fills the kernel cache. If it fails, this one compiles as usual, and says why.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress

from simkit.compiler.kernel_cache import load_compiler
from simkit.engine.simulator import Simulator
from simkit.loading.finder import find_rulebook
from simkit.scenario.model import Scenario
from simkit.scenario.restore import restore_scenario
from simkit.verifying.helper_process import Helper, helper_process

_MOST_SECONDS = 120


@contextmanager
def compiling_ahead(scenario: Scenario, meanwhile: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Gives a function that waits for the kernel, and does `meanwhile` if there is a wait."""
    # The check gives a learned player's seat to a stand-in, and so uses another kernel.
    is_checked_as_it_is = not any(player.agent.learns for player in scenario.lineup)

    def help_out() -> None:
        _simulator(scenario).help_to_compile()
        meanwhile()

    with _ordered(scenario) if scenario.book.file and is_checked_as_it_is else nullcontext() as helper:
        yield lambda: _wait_for(helper, help_out)


@contextmanager
def compiling_behind(scenario: Scenario) -> Iterator[None]:
    """The kernel that will seat its learned players, while they are being trained."""
    with _ordered(scenario) as helper:
        yield
        _wait_for(helper, lambda: None)


@contextmanager
def _ordered(scenario: Scenario) -> Iterator[Helper | None]:
    helper = None
    with ExitStack() as stack:
        if _can_help(scenario):
            files = [player.file for player in scenario.lineup if player.file]
            learners = dict.fromkeys(player.label for player in scenario.lineup if player.agent.learns)
            game = scenario.book.file or scenario.book.name
            with suppress(OSError):
                helper = stack.enter_context(helper_process())
                assert helper.stdin
                with helper.stdin as order:
                    pickle.dump((game, scenario.to_dict(), files, learners), order)
        yield helper


def _wait_for(helper: Helper | None, meanwhile: Callable[[], None]) -> None:
    if helper and helper.poll() is None:
        meanwhile()
        with suppress(subprocess.TimeoutExpired):
            helper.wait(_MOST_SECONDS)


def _can_help(scenario: Scenario) -> bool:
    return bool(scenario.book.file or scenario.book.installed) and not _simulator(scenario).is_compiled


def _simulator(scenario: Scenario) -> Simulator:
    return Simulator(scenario.table, scenario.seed, scenario.games)


def compile_as_ordered() -> None:
    load_compiler()  # while the order may still be on its way
    game, settings, *players = pickle.load(sys.stdin.buffer)
    _simulator(restore_scenario(settings, find_rulebook(game), *players)).prepare(lanes=False)
    os._exit(0)  # taking numba apart would keep the other process waiting
