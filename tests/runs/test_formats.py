"""What each released format stored must open, whole, for ever. Never remake a folder under `stored/`."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import simkit
from simkit.runs.storage.manifest import FORMAT

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def opened(tmp_path):
    return lambda name: Path(shutil.copytree(STORED / name, tmp_path / "copy"))


def test_the_current_format_has_its_fixtures():
    assert {path.name for path in (STORED / f"format-{FORMAT}").iterdir()} >= {"run", "counts", "sweep"}


@pytest.mark.parametrize("name", sorted(str(path.relative_to(STORED)) for path in STORED.glob("*/*")))
def test_a_stored_result_gives_the_figures_that_it_gave(opened, name):
    folder = opened(name)
    keys = ["variant", "metric", "of"]
    then = pd.read_csv(folder / "estimates.csv", dtype={"of": str}).fillna({"of": ""}).set_index(keys)
    now = simkit.report(folder).estimates.set_index(keys).loc[then.index]
    assert len(then) > 20
    assert now.estimate.tolist() == pytest.approx(then.estimate.tolist(), nan_ok=True)
    assert now.games.tolist() == then.games.tolist()


def test_a_stored_game_is_still_replayed(opened):
    folder = opened("format-1/run-of-version-2")
    stored = json.loads((folder / "manifest.json").read_text())["stories"]["shortest"]
    replayed = simkit.replay(folder, "shortest")
    assert (replayed.game, replayed.turns) == (stored["game"], stored["turns"])


def test_a_game_of_an_earlier_version_is_not_replayed_by_todays(opened):
    with pytest.raises(simkit.InputError, match="version 1 of Tough Luck"):
        simkit.replay(opened("format-1/run"), "shortest")


def test_a_run_with_other_randomness_is_neither_replayed_nor_extended(opened):
    folder = opened("format-1/run-of-version-2")
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "randomness": 1}))
    with pytest.raises(simkit.InputError, match="draws other cards"):
        simkit.replay(folder, "shortest")
    with pytest.raises(simkit.InputError, match="draws other cards"):
        simkit.run("tough-luck", games=100, set={"players": 3, "detail": 5}, out=folder)


@pytest.mark.parametrize("name", ["run", "sweep"])
def test_a_newer_format_is_refused_with_advice(opened, name):
    manifest = opened(f"format-1/{name}") / "manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format": FORMAT + 1}))
    with pytest.raises(simkit.InputError, match="upgrade simkit"):
        simkit.report(manifest.parent)
