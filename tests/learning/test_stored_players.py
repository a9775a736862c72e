"""Weights in files and in runs."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from distributed import Client

import simkit
from benchmarks.loopback import LoopbackCluster
from simkit.scenario.loading import load_scenario
from tests.learning.conftest import DOORS, QUICK
from tests.learning.test_playing import KUHN

pytestmark = pytest.mark.usefixtures("write", "own_cache")
LEARNED = {"strategies": QUICK}


def test_a_run_is_extended_and_replayed_with_the_players_that_it_stored(own_cache, trainings):
    whole = simkit.run(DOORS, set=LEARNED, games=400, out="whole")
    simkit.run(DOORS, set=LEARNED, games=150, out="part")
    own_cache("another machine")
    extended = simkit.run(DOORS, set=LEARNED, games=400, out="part")
    assert extended.table("moves").equals(whole.table("moves"))
    assert "open" in " ".join(simkit.replay("part", 399, game=DOORS).lines)
    assert len(trainings) == 1


def test_a_run_whose_weights_are_lost_gets_them_back_only_if_they_are_the_same():
    simkit.run(DOORS, set=LEARNED, games=100, out="run")
    [file] = Path("run/players").iterdir()
    file.write_bytes(b"")
    with pytest.raises(simkit.InputError, match="damaged"):
        simkit.replay("run", 0, game=DOORS)
    simkit.run(DOORS, set=LEARNED, games=200, out="run")
    assert simkit.replay("run", 0, game=DOORS).lines

    manifest = Path("run/manifest.json")
    manifest.write_text(manifest.read_text().replace(file.stem, "0" * 24))
    with pytest.raises(simkit.InputError, match=r"is missing, and training gives another player"):
        simkit.run(DOORS, set=LEARNED, games=300, out="run")


def test_replacing_a_run_removes_its_weights():
    simkit.run(DOORS, set=LEARNED, games=10, out="run")
    simkit.run(DOORS, games=10, out="run", overwrite=True)
    assert not list(Path("run/players").iterdir())


def test_a_run_outlives_the_file_of_its_player_and_does_not_name_its_folder():
    shutil.copy(KUHN, "my player.npz")
    simkit.run(
        "kuhn-poker",
        set={"strategies": f"learned:file={Path('my player.npz').absolute()}"},
        games=10,
        out="run",
    )
    Path("my player.npz").unlink()
    assert (
        json.loads(Path("run/manifest.json").read_text())["scenario"]["strategies"][0]
        == "learned:file=my player.npz"
    )
    assert simkit.replay("run", 3).lines


def test_a_stored_run_cannot_have_a_file_run_by_naming_it_as_a_rival(write):
    write("trap.py", "open('sprung', 'w')")
    simkit.run("kuhn-poker", games=5, out="run")
    manifest = json.loads(Path("run/manifest.json").read_text())
    manifest["scenario"]["strategies"] = ["learned:against=trap.py"] * 2
    write("run/manifest.json", json.dumps(manifest))
    with pytest.raises(simkit.InputError):
        simkit.replay("run", 0)
    assert not Path("sprung").exists()


def flipped(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize(
    "spoil", [flipped, lambda data: data[:-100], lambda data: b"", lambda data: b"name,copies\n"]
)
def test_a_damaged_file_is_refused(cli, spoil):
    Path("player.npz").write_bytes(spoil(KUHN.read_bytes()))
    done = cli("run", "kuhn-poker", "--set", "strategies=learned:file=player.npz", code=2)
    assert "player.npz is damaged" in done.stderr and not Path("runs").exists()


def test_a_file_that_would_send_the_kernel_out_of_bounds_is_refused(cli):
    weights = load_scenario("kuhn-poker", set={"strategies": f"learned:file={KUHN}"}).lineup[0].weights
    Path("player.npz").write_bytes(replace(weights, table=weights.table[:-5]).to_bytes())
    assert (
        "is damaged" in cli("run", "kuhn-poker", "--set", "strategies=learned:file=player.npz", code=2).stderr
    )


@pytest.mark.parametrize(
    ("game", "strategy", "message"),
    [
        (
            "leduc-poker",
            f"learned:file={KUHN}",
            "was trained for the game `kuhn-poker`, not for `leduc-poker`",
        ),
        ("kuhn-poker", "learned:file=nowhere.npz", "cannot be read: No such file"),
        ("kuhn-poker", f"learned:file={KUHN},effort=2", "trained already, so it takes no `effort`"),
        ("kuhn-poker", "learned:effort=0", "`learned:effort` must be a number from 0.001"),
        ("kuhn-poker", "learned:start=nil", '"basic" or "nothing"'),
        ("kuhn-poker", "learned:against=bsic", "did you mean `basic`"),
        ("kuhn-poker", "search:effort=2", "`search` has no parameter `effort`"),
    ],
)
def test_a_player_that_cannot_be_seated_gets_one_clear_message(cli, game, strategy, message):
    assert message in cli("run", game, "--set", f"strategies={strategy}", code=2).stderr


def test_weights_for_an_earlier_shape_of_the_game_are_refused(write):
    weights = simkit.Match(DOORS, set=LEARNED)._scenario.lineup[0].weights
    Path("player.npz").write_bytes(weights.to_bytes())
    write("doors.py", Path(DOORS).read_text().replace('"blue")', '"blue", "black")'))
    with pytest.raises(simkit.InputError, match="had other cards, moves or fields"):
        simkit.show("doors.py", set={"strategies": "learned:file=player.npz"})


def test_a_cluster_is_sent_the_weights(tmp_path):
    lineup = {"strategies": [f"learned:file={KUHN}", "basic"]}
    near = simkit.run("kuhn-poker", set=lineup, games=500, out="near")
    (tmp_path / "cluster").mkdir()
    with LoopbackCluster(tmp_path / "cluster") as cluster:
        cluster.add_worker("one")
        with Client(cluster.address, set_as_default=False, timeout=60) as client:
            client.wait_for_workers(1, timeout=120)
            far = simkit.run("kuhn-poker", set=lineup, games=500, out="far", scheduler=client)
    assert far.table("moves").equals(near.table("moves"))
