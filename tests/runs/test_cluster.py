"""A real scheduler and two worker processes, on loopback."""

import json
import os
import pickle
import shutil
import socket
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client

import simkit
from benchmarks.loopback import LoopbackCluster
from simkit.runs.workers import cluster as cluster_module
from tests.released.using import PIG_FILE

EXAMPLES = Path(__file__).parents[2] / "examples"
RANDOM = {"game": "tough-luck", "strategies": "random", "detail": 500}
OTHER_PYTHON = """
from distributed import versions
real = versions.get_system_info()
versions.get_system_info = lambda: {**real, "python": "3.2.0.final.0"}
"""

pytestmark = pytest.mark.usefixtures("write")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as started:
        for name in ("one", "two"):
            started.add_worker(name)
        yield started


@pytest.fixture
def client(cluster):
    with Client(cluster.address, set_as_default=False, timeout=60) as connected:
        connected.wait_for_workers(2, timeout=120)
        yield connected


def at_start_up(folder, code):
    """The environment in which a new Python process runs `code` first."""
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder / "site"), os.environ.get("PYTHONPATH")]))}


def assert_same_rows(one, other):
    for table in ("games", "seats", "moves"):
        assert one.table(table).equals(other.table(table)), table


@pytest.mark.usefixtures("client")
def test_the_command_gives_a_local_runs_rows(cli_process, cluster, tmp_path):
    local = simkit.run("tough-luck", games=70_000)  # first, or each worker compiles the kernels too
    done = cli_process(
        "run", "tough-luck", "--games", 70_000, "--scheduler", cluster.address, "--out", "far", "--json"
    )
    assert (json.loads(done.stdout)["engines"], done.stderr) == (["lanes"], "")
    for table in ("games", "seats", "moves"):
        assert pd.read_parquet(tmp_path / "far" / table).equals(local.table(table)), table


def test_a_designers_files_reach_workers_that_cannot_see_them(client, write, tmp_path):
    write("mine/data/sides.txt", "6")
    write(
        "mine/dice.py",
        "import pathlib\nSIDES = int((pathlib.Path(__file__).parent / 'data/sides.txt').read_text())",
    )
    write("mine/pig.py", "import dice\n" + PIG_FILE.read_text() + "\nassert dice.SIDES == 6\n")
    shutil.copy(EXAMPLES / "strategies/first_move.py", tmp_path / "mine")
    scenario = {"game": "mine/pig.py", "strategies": ["mine/first_move.py:whim=0.5", "basic"], "games": 500}
    local = simkit.run(scenario, out="near")

    def hide_the_files(*_):
        shutil.rmtree(tmp_path / "mine", ignore_errors=True)

    assert_same_rows(simkit.run(scenario, out="far", scheduler=client, progress=hide_the_files), local)


@pytest.mark.parametrize("reading", ["open('sides.txt').read()", "os.environ.get('DIE_SIDES', 8)"])
def test_a_worker_that_lacks_a_games_data_refuses(client, write, monkeypatch, reading):
    monkeypatch.setenv("DIE_SIDES", "6")
    write("sides.txt", "6")
    pig = PIG_FILE.read_text().replace("state.chance, 6", "state.chance, SIDES")
    write("die.py", f"import os\nSIDES = int({reading})")
    write("pig.py", f"from die import SIDES\n{pig}")
    with pytest.raises(simkit.RunError, match="Workers are sent the data"):
        simkit.run("pig.py", games=500, out="far", scheduler=client)


@pytest.mark.usefixtures("blank_charts")
def test_studies_and_counts_come_out_the_same(client):
    for play in (
        lambda **where: simkit.sweep("tough-luck", vary="players=2,3", games=300, **where),
        lambda **where: simkit.run(RANDOM, games=3000, tallies_only=True, **where),
    ):
        near, far = play(out="near", overwrite=True), play(out="far", scheduler=client, overwrite=True)
        pd.testing.assert_frame_equal(far.estimates, near.estimates)


@pytest.fixture
def add_odd_worker(cluster, client, tmp_path):
    """Starts a worker that first runs some code."""
    names = []

    def add(name, code):
        cluster.add_worker(name, {**os.environ, **at_start_up(tmp_path, code)})
        names.append(name)
        client.wait_for_workers(3, timeout=120)

    yield add
    client.retire_workers(names=names, close_workers=True)


@pytest.mark.parametrize(
    ("name", "code", "complaint"),
    [
        ("dusty", "import simkit.version\nsimkit.version.__version__ = '0.0.1'", r"simkit 0\.0\.1"),
        ("ancient", OTHER_PYTHON, r"Python 3\.2, but"),
    ],
    ids=["simkit", "python"],
)
def test_a_worker_with_another_version_is_refused_by_name(client, add_odd_worker, name, code, complaint):
    add_odd_worker(name, code)
    with pytest.raises(simkit.RunError, match=f"`{name}` has {complaint}"):
        simkit.run(RANDOM, out="far", scheduler=client)
    assert not Path("far").exists()


def test_a_late_worker_without_simkit_gets_no_task_and_is_refused(client, add_odd_worker, monkeypatch):
    def join_and_be_noticed_later(label, done, wanted):
        if not done:
            add_odd_worker("bare", "import sys\nsys.modules['simkit'] = None")
        elif done > 20_000:
            monkeypatch.setattr(cluster_module, "_SECONDS_BETWEEN_HEAD_COUNTS", 0.01)

    monkeypatch.setattr(cluster_module, "_SECONDS_BETWEEN_HEAD_COUNTS", 600)
    with pytest.raises(simkit.RunError, match="`bare` has no simkit"):
        simkit.run(RANDOM, games=10**7, out="far", scheduler=client, progress=join_and_be_noticed_later)
    assert json.loads(Path("far/manifest.json").read_bytes())["chunks"]


def test_a_scheduler_on_another_python_is_refused(client, monkeypatch):
    software = client.get_versions()
    software["scheduler"]["host"]["python"] = "3.2.0.final.0"
    monkeypatch.setattr(client, "get_versions", lambda: software)
    with pytest.raises(simkit.RunError, match=r"scheduler at tcp://127\S+ has Python 3\.2, but"):
        simkit.run(RANDOM, out="far", scheduler=client)


def test_nothing_is_sent_as_bytecode(client, monkeypatch):
    sent = []

    def recording(send):
        return lambda *what, **how: sent.append(what) or send(*what, **how)

    for name in ("run", "run_on_scheduler", "submit"):
        monkeypatch.setattr(client, name, recording(getattr(client, name)))
    simkit.run(RANDOM, games=500, out="far", scheduler=client)
    assert len(sent) >= 3
    pickle.dumps(sent)  # unlike Dask's pickler, it refuses a function that cannot be imported


def test_a_run_goes_on_when_every_worker_is_replaced(tmp_path):
    with LoopbackCluster(tmp_path / "cluster") as own, Client(own.address, set_as_default=False) as client:
        own.add_worker("first")
        client.wait_for_workers(1, timeout=120)

        def replace_the_worker(label, done, wanted):
            if done and "second" not in own.processes:
                own.processes["first"].kill()
                own.add_worker("second")

        far = simkit.run(RANDOM, games=150_000, out="far", scheduler=client, progress=replace_the_worker)
    assert_same_rows(far, simkit.run(RANDOM, games=150_000, out="near"))


def test_losing_a_worker_part_way_changes_no_row_and_few_tasks_are_in_flight(cluster, client):
    cluster.add_worker("doomed")
    client.wait_for_workers(3, timeout=120)
    in_flight = []

    def kill_a_worker(label, done, wanted):
        in_flight.append(len(client.futures))
        if 1000 < done < wanted:
            cluster.processes["doomed"].kill()

    far = simkit.run(RANDOM, games=150_000, out="far", scheduler=client, progress=kill_a_worker)
    assert cluster.processes["doomed"].wait(timeout=10) < 0
    assert_same_rows(far, simkit.run(RANDOM, games=150_000, out="near"))
    assert max(in_flight) <= 9 < len(in_flight)


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_a_clear_error(cli_process, tmp_path, listening):
    hasty = at_start_up(tmp_path, "from simkit.runs.workers import cluster\ncluster._SECONDS_TO_CONNECT = 1")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        complaint = cli_process(
            "run", "tough-luck", "--scheduler", address, "--out", "far", code=1, env=hasty
        ).stderr
    assert complaint.startswith(f"simkit: no Dask scheduler answers at {address}")
    assert complaint.count("\n") == 1
    assert not (tmp_path / "far").exists()
