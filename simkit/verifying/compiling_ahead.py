"""Compiling a designer's file on another core, while this process checks its rules uncompiled.

The other process only fills the kernel cache. If it fails, this one compiles as usual, and says why.
"""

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


@contextmanager
def compiling_ahead(scenario: Scenario) -> Iterator[Callable[[], None]]:
    """Gives a function that waits for the kernel."""
    helper = None

    def wait() -> None:
        with suppress(subprocess.TimeoutExpired):
            if helper:
                helper.wait(_MOST_SECONDS)

    with ExitStack() as stack:
        if _can_help(scenario):
            files = [player.file for player in scenario.lineup if player.file]
            with suppress(OSError), TemporaryFile() as order:
                pickle.dump((scenario.book.file, scenario.to_dict(), files), order)
                order.seek(0)
                command = [sys.executable, "-P", "-m", __name__]
                helper = subprocess.Popen(command, stdin=order, stdout=DEVNULL, stderr=DEVNULL)
                stack.enter_context(helper)
                stack.callback(helper.kill)
        yield wait


def _can_help(scenario: Scenario) -> bool:
    if not scenario.book.file or any(player.agent.learns for player in scenario.lineup):
        return False
    return not Simulator(scenario.table, scenario.seed, scenario.games).is_compiled


if __name__ == "__main__":
    file, settings, strategies = pickle.load(sys.stdin.buffer)
    scenario = restore_scenario(settings, find_rulebook(file), strategies)
    Simulator(scenario.table, scenario.seed, scenario.games).prepare(lanes=False)
