"""The disk cache, across processes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from simkit.compiler import kernel_cache
from simkit.held_files import HeldOpen
from simkit.kit import rule
from tests.engine import dice

# Too long to be inlined, so that the function is linked by its name.
LONG_BODY = (
    "x = face\n" + "    for i in range(face): x = (x * 3 + i) % (1009 + face)\n" * 16 + "    return x % 3"
)
DICE = Path(dice.__file__).read_text().replace("return face // 2", LONG_BODY)
DOUBLED = DICE.replace("return x % 3", "return x % 3 * 2")
PLAY = """
import importlib, json, sys
from numba.core.event import install_recorder
from simkit.engine.simulator import Simulator
from tests.engine.scenarios import scenario_of

def scores(version):
    sys.modules.pop("game", None)
    sys.path.insert(0, version)
    table = scenario_of(importlib.import_module("game").GAME).table
    return Simulator(table, 0).play(0, 20).seat_values["score"].ravel().tolist()

with install_recorder("numba:run_pass") as passes:
    played = [scores(version) for version in sys.argv[1:]]
print(json.dumps({"scores": played, "compiled": bool(passes.buffer)}))
"""


def play(folder, *versions):
    """Plays each folder's `game.py` in turn, in one new process."""
    env = {"SIMKIT_CACHE_DIR": str(folder / "cache"), "PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run(
        [sys.executable, "-B", "-c", PLAY, *versions],
        cwd=folder,
        env={**os.environ, **env, "PYTHONHASHSEED": "random"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def save(folder, version, source):
    (folder / version).mkdir(exist_ok=True)
    (folder / version / "game.py").write_text(source)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """A game played, edited in place and played again, with a copy of it from before the edit."""
    folder = tmp_path_factory.mktemp("edited")
    save(folder, "current", DICE)
    before = play(folder, "current")
    shutil.copytree(folder / "current", folder / "earlier")
    save(folder, "current", DOUBLED)
    return folder, before, play(folder, "current")


def test_an_edit_takes_effect_at_once(edited):
    _, before, after = edited
    assert before["compiled"] and after["compiled"]
    assert {score % 2 for score in before["scores"][0]} == {0, 1}
    assert {score % 2 for score in after["scores"][0]} == {0}


def test_a_second_run_compiles_nothing(edited):
    folder, _, after = edited
    assert play(folder, "current") == {"scores": after["scores"], "compiled": False}


def test_two_cached_versions_keep_their_own_rules_in_one_process(edited):
    folder, before, after = edited
    both = play(folder, "earlier", "current")
    assert both == {"scores": before["scores"] + after["scores"], "compiled": False}


@pytest.mark.parametrize("module", ["compiler.primitives.fields", "compiler.passes.pipeline"])
def test_a_module_of_the_compiler_can_be_imported_first(module):
    subprocess.run(
        [sys.executable, "-c", f"import simkit.{module}"], check=True, cwd=Path(__file__).parents[2]
    )


@rule
def add_one(numbers):
    numbers[0] += 1


@pytest.fixture
def load_and_run(tmp_path, monkeypatch):
    """Gets a kernel as a new process would, with its cache in `tmp_path / "cache"`."""
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))

    def run():
        monkeypatch.setattr(kernel_cache, "_kernels", {})
        numbers = np.array([41])
        kernel_cache.compile_kernel(add_one, (numbers,))(numbers)
        return numbers[0]

    return run


def test_a_cache_that_cannot_be_made_is_done_without(load_and_run, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert load_and_run() == 42
    assert (tmp_path / "cache").read_text() == "a file"


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "kernel.py"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_still_runs_and_is_rebuilt(load_and_run, tmp_path, pattern, kept):
    load_and_run()
    [file] = tmp_path.rglob(pattern)
    file.write_bytes(file.read_bytes()[:kept])
    assert [load_and_run(), load_and_run()] == [42, 42]
    assert all(next(tmp_path.rglob(cached)).stat().st_size > 40 for cached in ("*.nbi", "*.nbc"))


@pytest.mark.parametrize("numbas_folder", ["", "elsewhere"])
@pytest.mark.parametrize("removable", [True, False])
def test_altered_machine_code_is_never_loaded(load_and_run, tmp_path, monkeypatch, numbas_folder, removable):
    """The change leaves a file that numba would load without complaint."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", numbas_folder and str(tmp_path / numbas_folder))
    monkeypatch.setenv("NUMBA_CACHE_DIR", numba.config.CACHE_DIR)

    def was_loaded():
        assert load_and_run() == 42
        [kernel] = kernel_cache._kernels.values()
        [compiled] = kernel.overloads.values()
        return compiled.metadata is None

    def refuse(file):
        raise HeldOpen([file])

    assert [was_loaded(), was_loaded()] == [False, True]
    [file] = (tmp_path / (numbas_folder or "cache")).rglob("*.nbc")
    file.write_bytes(file.read_bytes() + b"\0")
    if not removable:
        monkeypatch.setattr(kernel_cache, "remove_file", refuse)
    assert [was_loaded(), was_loaded()] == [False, removable]


def test_only_kernels_long_unused_are_forgotten(load_and_run, tmp_path):
    old, recent, other = (
        tmp_path / "cache" / n for n in (f"kernel_{0:024}", f"kernel_{1:024}", "kernel_notes")
    )
    for folder in (old, recent, other):
        folder.mkdir(parents=True)
    for folder in (old, other):
        os.utime(folder, (0, 0))
    load_and_run()
    assert [folder.exists() for folder in (old, recent, other)] == [False, True, True]
