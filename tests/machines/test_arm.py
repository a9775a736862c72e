"""Every kind of kernel compiles for arm64."""

import struct
import subprocess
import sys
from pathlib import Path

import pytest

import simkit
from tests.learning.test_playing import KUHN
from tests.released.using import PIG_FILE

ROOT = Path(__file__).parents[2]
ELF_FOR_ARM64 = (b"\x7fELF", 183)


def cross_compiled(folder, game, strategy):
    """The names of the kernels. LLVM ends the process on anything that it cannot make Arm code of."""
    command = [sys.executable, "-m", "tests.machines.cross_compile", folder, game, strategy]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    files = sorted(folder.glob("*.o"))
    for file in files:
        assert struct.unpack_from("<4s14xH", file.read_bytes()) == ELF_FOR_ARM64
    return [file.stem for file in files]


def test_the_lane_kernel_and_the_counting_kernels(tmp_path):
    lanes, *counting = cross_compiled(tmp_path, "tough-luck", "lanes")
    assert lanes.startswith("simkit.rulebooks.tough_luck.lanes.")
    assert [name.rpartition(".")[2] for name in counting] == ["_fill_bins", "_fill_leads"]


def test_a_designers_game_with_search(tmp_path):
    assert len(cross_compiled(tmp_path, str(PIG_FILE), "search")) == 1


def test_a_learned_player(tmp_path):
    assert len(cross_compiled(tmp_path, "kuhn-poker", f"learned:file={KUHN}")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["basic", "search"])
@pytest.mark.parametrize("game", simkit.games().games["game"])
def test_each_built_in_game(tmp_path, game, strategy):
    assert len(cross_compiled(tmp_path, game, strategy)) == 1
