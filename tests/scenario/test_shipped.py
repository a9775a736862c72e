from pathlib import Path

import pytest

import simkit

FOLDER = Path(__file__).parents[2] / "scenarios"


@pytest.mark.parametrize("file", sorted(FOLDER.rglob("*.toml")), ids=lambda f: str(f.relative_to(FOLDER)))
def test_every_shipped_scenario_plays(file, tmp_path):
    games = simkit.run(file, games=50, out=tmp_path / "run").table("games")
    assert list(games["game"]) == list(range(50))
    assert (games["end"] != "turn_cap").mean() > 0.5
