"""Runs and studies that are killed, interrupted, or short of disk."""

import json
import random
import resource
import signal
import time

import pandas as pd
import pytest

import simkit
from tests.runs.processes import changed, start, wait_until

SETTINGS = ["strategies=random", "detail=3000"]
FLAGS = [word for setting in SETTINGS for word in ("--set", setting)]
KILLS = [4, pytest.param(50, marks=pytest.mark.slow)]

pytestmark = pytest.mark.usefixtures("write")


def kill_again_and_again(folder, kills, command, games_a_step):
    """Each attempt asks for a little more, so that kills fall in every phase, the last ones included."""
    chance, games, killed = random.Random(kills), 0, 0
    while killed < kills:
        games += games_a_step
        begun = changed(folder / "manifest.json")
        process = start(*command, *FLAGS, "--games", games, "--out", folder)
        wait_until(begun, process)
        time.sleep(chance.uniform(0, 1.5))
        process.kill()
        _, complaint = process.communicate()
        assert process.returncode in (0, -signal.SIGKILL), complaint
        killed += process.returncode != 0
    return games


def assert_same_rows(one, other):
    for table in ("games", "seats", "moves", "detail_games", "detail_seats"):
        assert pd.read_parquet(one / table).equals(pd.read_parquet(other / table)), table


@pytest.mark.parametrize("kills", KILLS)
def test_a_killed_run_ends_with_the_rows_of_an_undisturbed_one(tmp_path, kills):
    games = kill_again_and_again(tmp_path / "killed", kills, ["run", "tough-luck"], 40_000)
    for out in ("killed", "calm"):
        simkit.run("tough-luck", set=SETTINGS, games=games, out=out)
    assert_same_rows(tmp_path / "killed", tmp_path / "calm")
    assert not list((tmp_path / "killed").rglob("*.draft"))


@pytest.mark.parametrize("kills", KILLS)
def test_so_does_a_killed_sweep(tmp_path, kills):
    command = ["sweep", "tough-luck", "--vary", "players=2,3,4"]
    games = kill_again_and_again(tmp_path / "killed", kills, command, 6000)
    killed, calm = (
        simkit.sweep("tough-luck", vary="players=2,3,4", set=SETTINGS, games=games, out=out)
        for out in ("killed", "calm")
    )
    pd.testing.assert_frame_equal(killed.estimates, calm.estimates)
    for variant in json.loads((tmp_path / "calm/manifest.json").read_text())["variants"]:
        assert_same_rows(*(tmp_path / out / "runs" / variant["folder"] for out in ("killed", "calm")))


def hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a job in the background inherits deafness to it


def test_ctrl_c_does_not_wait_for_a_search_player(tmp_path):
    # One decision takes this player minutes, so the command can end only by abandoning it.
    begun = changed(tmp_path / "run/manifest.json")
    process = start(
        "run",
        "tough-luck",
        "--set",
        "strategies=search:worlds=100000",
        "--out",
        "run",
        preexec_fn=hear_ctrl_c,
    )
    wait_until(begun, process)
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    _, complaint = process.communicate(timeout=30)
    assert process.returncode == 130
    assert "give the same command again" in complaint


def test_a_second_process_is_refused_but_a_dead_ones_lock_is_no_obstacle(tmp_path):
    process = start("run", "tough-luck", *FLAGS, "--games", "1e9", "--threads", 1, "--out", "run")
    try:
        wait_until(lambda: simkit_has_stored(tmp_path / "run"), process)
        with pytest.raises(simkit.InputError, match="another simkit process"):
            simkit.run("tough-luck", set=SETTINGS, games=10**9, out="run")
    finally:
        process.kill()
        process.communicate()
    partial = simkit.report("run")
    assert "partial" in partial.findings[0]
    stored = partial.to_dict()["games"]
    assert simkit.run("tough-luck", set=SETTINGS, games=stored + 10, out="run").games_played == 10


def simkit_has_stored(folder):
    manifest = folder / "manifest.json"
    return manifest.exists() and json.loads(manifest.read_text())["chunks"]


def test_a_full_disk_is_a_clear_error_that_keeps_what_was_finished(tmp_path):
    simkit.run("tough-luck", games=500, set={"detail": 0}, out="run")

    def no_room_for_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    arguments = ("run", "tough-luck", "--set", "detail=0", "--games", 100_000, "--out", "run")
    process = start(*arguments, preexec_fn=no_room_for_large_files)
    _, complaint = process.communicate()
    assert (process.returncode, complaint.count("\n")) == (1, 1)
    assert "cannot write to run" in complaint
    kept = len(pd.read_parquet(tmp_path / "run/games"))
    assert 500 <= simkit.report("run").to_dict()["games"] <= kept < 100_000
    assert (
        len(simkit.run("tough-luck", games=100_000, set={"detail": 0}, out="run").table("games")) == 100_000
    )


@pytest.mark.parametrize("damaged", ["games/part-000000000000.parquet", "manifest.json"])
@pytest.mark.usefixtures("blank_charts")
def test_a_damaged_study_is_not_reported_on_but_played_again(tmp_path, damaged):
    def sweep():
        return simkit.sweep("tough-luck", vary="players=2,3", games=200, out="study").estimates

    whole = sweep()
    victim = min((tmp_path / "study/runs").iterdir()) / damaged
    victim.write_bytes(victim.read_bytes()[:-9])
    with pytest.raises(simkit.RunError, match="damaged"):
        simkit.report("study")
    pd.testing.assert_frame_equal(sweep(), whole)
