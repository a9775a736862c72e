import re
from pathlib import Path

import pytest

import simkit

pytestmark = pytest.mark.usefixtures("write")


def test_every_public_name_is_there_and_stays_callable():
    simkit.report(simkit.run("tough-luck", games=20))
    assert all(callable(getattr(simkit, name)) for name in simkit.__all__ if name != "__version__")
    assert not hasattr(simkit, "no_such_name")


def test_games_are_described_in_frames():
    assert "tough-luck" in set(simkit.games().games["game"])
    game = simkit.games("tough-luck")
    assert game.options.set_index("option").loc["lead", "assumed"]
    assert game.decks.groupby("deck")["copies"].sum().to_dict() == {"tough-luck": 100, "tough-luck-2": 108}
    assert {"basic", "random"} <= set(game.strategies["strategy"])
    assert len(game.cards) == 16


def test_show_gives_frames_and_a_scenario_to_run():
    shown = simkit.show("tough-luck", set={"rules": {"face_down": 6}, "players": 3})
    assert shown.rules.set_index("option").loc["face_down", "value"] == 6
    assert shown.cards["copies"].sum() == 100
    assert len(simkit.run(shown.scenario, games=10).table("seats")) == 30


@pytest.mark.parametrize("game", list(simkit.games().games["game"]))
def test_what_init_writes_is_the_defaults_and_loads_uncommented(game):
    file = simkit.init(game).file
    defaults = simkit.show(game).to_dict()
    assert simkit.show(file).to_dict() == defaults
    file.write_text(re.sub(r"(?m)^# ", "", file.read_text()))
    assert simkit.show(file).to_dict()["cards"] == defaults["cards"]


def test_estimates_agree_with_the_stored_rows():
    run = simkit.run("tough-luck", games=300)
    games, seats = run.table("games"), run.table("seats")
    finished = seats[seats["game"].isin(games.loc[games["end"] != "turn_cap", "game"])]
    shares = run.estimates.query("metric == 'win_share'")["estimate"]
    assert list(shares) == pytest.approx(list(finished.groupby("seat")["win"].mean()))
    assert simkit.replay(run, 7).turns == games["turns"][7]


def test_default_folders_never_clash_and_are_found_again():
    first = simkit.run("tough-luck", games=20)
    other = simkit.run("tough-luck", games=20, set=["players=3"])
    fewer = simkit.run("tough-luck", games=10, set=["players=3"])
    assert first.folder == Path("runs/tough-luck")
    assert len({first.folder, other.folder, fewer.folder}) == 3
    extended = simkit.run("tough-luck", games=50, set=["players=3"])
    assert (extended.folder, extended.games_played) == (other.folder, 30)
    assert simkit.run("tough-luck", games=20).games_played == 0


@pytest.mark.parametrize(
    ("name", "folder"), [("../x", "x"), ("..", "scenario"), ("龍 Ca$$h", "龍-ca-h"), ("NUL", "nul-scenario")]
)
def test_a_name_cannot_lead_out_of_the_runs_folder(name, folder):
    assert simkit.run({"game": "tough-luck", "name": name}, games=5).folder == Path("runs", folder)
