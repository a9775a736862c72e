"""A kernel is compiled by another process while this one checks the game or trains its players."""

import subprocess
from pathlib import Path

import pytest

import simkit
from simkit.compiler import kernel_cache
from simkit.engine.simulator import Simulator
from simkit.learning.coaching import Coach
from simkit.scenario.loading import load_scenario
from simkit.verifying.conformance import verify_before_running
from simkit.verifying.helper_process import helper_standing_by
from tests.engine import dice

DICE = Path(dice.__file__).read_text()


@pytest.fixture
def helpers(monkeypatch, tmp_path):
    started, start = [], subprocess.Popen
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    return started


def test_this_process_only_loads_the_kernel_and_a_small_run_has_no_fast_loop(helpers, write, monkeypatch):
    scenario = load_scenario(write("game.py", DICE.replace("face // 2", "face // 2 + 0 * face")))
    with monkeypatch.context() as patch:
        patch.setattr(kernel_cache, "_compile", lambda *_: pytest.fail("compiled here"))
        verify_before_running(scenario)
    assert [helper.returncode for helper in helpers] == [0]

    few, many = (Simulator(scenario.table, 0, games) for games in (1000, 10**7))
    assert (few.has_fast_loop, many.has_fast_loop) == (False, True)
    assert few.play(0, 500, "none") == many.play(0, 500, "none")
    assert Simulator(scenario.table, 0, 1000).has_fast_loop  # since that kernel is now at hand


def test_a_fault_is_reported_at_once_and_leaves_no_process(helpers, write):
    with pytest.raises(simkit.RuleError, match="division"):
        verify_before_running(load_scenario(write("game.py", DICE.replace("face // 2", "face // 0"))))
    [helper] = helpers
    assert helper.returncode not in (None, 0)


def test_the_helper_of_an_edited_file_is_started_early_and_used(helpers, write):
    file = write("game.py", DICE.replace("face // 2", "face // 2 + 0 * face * face"))
    with helper_standing_by(str(file)):
        [helper] = helpers
        verify_before_running(load_scenario(file))
    assert helpers == [helper] and helper.returncode == 0
    for unedited in (file, "tough-luck", "missing.py"):
        with helper_standing_by(str(unedited)):
            assert helpers == [helper]


def test_a_helper_that_was_not_needed_is_ended(helpers, write):
    with helper_standing_by(str(write("game.py", DICE))):
        [helper] = helpers
        assert helper.poll() is None
    assert helper.returncode is not None


def test_the_kernel_for_learned_players_is_ready_when_they_have_trained(helpers, write):
    file = write("game.py", DICE.replace("face // 2", "face // 2 + 0 * face * face * face"))
    scenario = load_scenario(file, set={"strategies": "learned:effort=0.001"})
    assert not Simulator(scenario.table, 0).is_compiled
    assert Simulator(Coach(1).seated(scenario).table, 0).is_compiled
    assert [helper.returncode for helper in helpers] == [0]
