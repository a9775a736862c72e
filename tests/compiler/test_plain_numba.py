"""A numba that simkit was never tested against. `make plain-numba` checks every game in this way."""

import os
import subprocess
import sys
from pathlib import Path

ON_A_LATER_NUMBA = """
import sys
from pathlib import Path
import numba
numba.version_info = numba.version_info._replace(short=(9, 0))
sys.modules["simkit.compiler.passes"] = None  # as if its internals had gone

import simkit
from tests.engine import dice
from tests.released.test_transcripts import assert_as_recorded
from tests.released.transcripts import play

assert_as_recorded("pig/search", play("pig/search", Path.cwd(), engine="general")[1])

def sixes(sides):
    dice.SIDES = sides  # as a notebook might
    return simkit.run(dice.GAME, games=200, out=f"sides-{sides}").table("games")["sixes"].sum()

assert sixes(6) > 0 and sixes(5) == 0
"""


def test_an_untested_numba_plays_the_released_games_without_the_passes(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", ON_A_LATER_NUMBA],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
