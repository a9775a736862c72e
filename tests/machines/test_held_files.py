"""Windows refuses to replace or remove a file that another program has open."""

import errno
import math
from pathlib import Path

import pytest

import simkit
from simkit import held_files

RUN = {"game": "tough-luck", "games": 200, "detail": 20}

pytestmark = pytest.mark.usefixtures("write")


@pytest.fixture
def refusals(monkeypatch):
    """How many more times each file is refused, by name. The name "*" counts afresh for every file."""
    left = {}

    def refusing(change):
        def changed(path, *target, **options):
            file = target[0] if target else path
            key = file.name if file.name in left else file
            if file.exists() and left.setdefault(key, left.get("*", 0)) > 0:
                left[key] -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
            return change(path, *target, **options)

        return changed

    monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    monkeypatch.setattr(held_files, "_PAUSES", [0.001] * 3)
    return left


def sweep(**options):
    return simkit.sweep(RUN, vary="players=2,3", out="out", **options)


def test_a_moments_refusal_of_every_file_changes_nothing(refusals):
    plain = simkit.run(RUN, out="plain")
    simkit.report(simkit.run(RUN, out="out", seed=1))
    refusals.clear()
    refusals["*"] = 2
    run = simkit.run(RUN, out="out", overwrite=True)
    assert run.table("seats").equals(plain.table("seats"))
    assert not Path("out/report.md").exists()
    assert refusals[Path("out/manifest.json")] == refusals[Path("out/report.md")] == 0


@pytest.mark.parametrize("held", [["estimates.csv"], ["estimates.csv", "report.html"]])
def test_the_rest_of_a_report_is_written_and_the_open_files_are_named(refusals, held):
    simkit.report(simkit.run(RUN, out="my run"))
    simkit.run(RUN, out="my run", games=321)
    refusals.update(dict.fromkeys(held, math.inf))
    names = " and ".join(held)
    with pytest.raises(simkit.RunError, match=f"out of date: {names} .* close .* simkit report .my run.$"):
        simkit.report("my run")
    assert "321 simulated games" in Path("my run/report.md").read_text("utf-8")
    assert not list(Path("my run").rglob("*.draft"))


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_study_plays_on_and_says_what_to_close(refusals, overwrite):
    sweep()
    refusals["cells.csv"] = math.inf
    with pytest.raises(simkit.RunError, match=r"out of date: cells\.csv is open"):
        sweep(games=321, overwrite=overwrite)
    assert "321" in Path("out/report.md").read_text("utf-8")


def test_an_open_file_of_a_replaced_study_is_named_until_it_can_be_removed(refusals):
    sweep()
    refusals["cells.csv"] = math.inf
    with pytest.raises(simkit.RunError, match=r"out of date: cells\.csv is open"):
        simkit.check(RUN, games=200, out="out", overwrite=True)
    refusals.clear()
    simkit.report("out")
    assert not Path("out/cells.csv").exists()


def test_a_run_is_not_replaced_while_its_figures_are_open(refusals):
    seats = simkit.run(RUN, out="out").table("seats")
    simkit.report("out")
    refusals["estimates.csv"] = math.inf
    with pytest.raises(simkit.RunError, match=r"estimates\.csv is open .* close it"):
        simkit.run(RUN, out="out", seed=1, overwrite=True)
    kept = simkit.run(RUN, out="out")
    assert kept.games_played == 0 and kept.table("seats").equals(seats)
