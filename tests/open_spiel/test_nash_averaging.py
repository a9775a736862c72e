"""The equilibrium mix of `matchups` against OpenSpiel's `nash_averaging`."""

from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit.studies.matchups.equilibrium import equilibrium

pytestmark = pytest.mark.slow

DUEL = str(Path(__file__).parents[1] / "studies" / "duel.py")
THEIR_PRECISION = 1e-3  # entropy is flat at its top, so a convex solver stops short of it


def their_mix(table):
    import pyspiel  # only `make cross-check` installs these
    from open_spiel.python.algorithms.nash_averaging import nash_averaging

    edges = table - table.T
    return nash_averaging(pyspiel.create_matrix_game(edges, -edges))[0].ravel()


def test_a_planted_circle(tmp_path):
    report = simkit.matchups(DUEL, entrant="basic:shape=0..2", out=tmp_path / "out")
    assert list(report.mix.values()) == pytest.approx(their_mix(report.table.to_numpy()), abs=THEIR_PRECISION)


@pytest.mark.parametrize("kind", ["one equilibrium", "ties", "twins"])
def test_random_tables(kind):
    generator, gaps = np.random.default_rng(0), []
    for size in [*range(2, 12)] * 10:
        table = (
            generator.integers(4, 7, (size, size)) / 10 if kind == "ties" else generator.random((size, size))
        )
        table = 0.5 + (table - table.T) / 2
        if kind == "twins":
            copied = generator.integers(size, size=size + 2)
            table = table[np.ix_(copied, copied)]
        gaps.append(np.abs(equilibrium(table) - their_mix(table)).max())
    print(f"{kind}: the weights differ by at most {max(gaps):.1e} in {len(gaps)} tables")
    assert max(gaps) < THEIR_PRECISION
