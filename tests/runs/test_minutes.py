"""A game takes a set-up, and a time for each move that depends on whether it is a real choice."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.scenario.loading import load_scenario
from simkit.scenario.pace import Pace

pytestmark = pytest.mark.usefixtures("write", "blank_charts")
BY_MOVE = {"seconds_per_choice": 9}
TIMER = {"rules.timer": "pass_hands", "detail": 5}


def figure(result, metric="minutes_mean"):
    return result.estimates.set_index("metric").loc[metric]


@pytest.fixture
def released(tmp_path):
    """The first release played it, with the settings in `TIMER`."""
    return Path(
        shutil.copytree(Path(__file__).with_name("stored") / "format-1/run-with-timer", tmp_path / "old")
    )


@pytest.mark.parametrize(
    ("written", "pace"),
    [
        ({}, Pace(6, 0, None, None)),
        ({"seconds_per_choice": 9}, Pace(6, 2, 9, 3)),
        ({"seconds_per_turn": 6}, Pace(6, 0, None, None)),
        ({"seconds_per_turn": 8, "setup_minutes": 5}, Pace(8, 5, None, None)),
        ({"seconds_per_turn": 8, "seconds_per_choice": 12}, Pace(8, 2, 12, 3)),
        ({"setup_minutes": 1}, Pace(6, 1, None, None)),
    ],
)
def test_the_keys_give_a_pace_that_can_be_written_again(written, pace):
    assert load_scenario({"game": "tough-luck", **written}).pace == pace
    for settings in (pace.settings(), pace.fewest_settings()):
        assert load_scenario({"game": "tough-luck", **settings}).pace == pace


def test_royal_hush_is_timed_by_its_choices_and_not_its_few_turns():
    run = simkit.run("royal-hush", games=300, set=BY_MOVE)
    moves = run.table("moves")
    assert figure(run).estimate == pytest.approx(2 + np.where(moves.options > 1, 9, 3).sum() / 60 / 300)
    assert figure(run, "turns_mean").estimate * 6 / 60 < 3 < 8 < figure(run).low
    assert any("with set-up, at a guessed pace" in finding for finding in run.findings)
    assert figure(simkit.report(run.folder)).estimate == figure(run).estimate


def test_only_box_times_the_moves_unasked():
    run = simkit.run("royal-hush", games=300)
    assert figure(run).estimate == pytest.approx(figure(run, "turns_mean").estimate * 6 / 60)
    box = simkit.box("royal-hush", players=4, games=300)
    assert figure(box).low > 8 and box.pace["seconds_per_choice"] == 9


@pytest.mark.parametrize("tallies_only", [False, True])
def test_a_run_that_traces_nothing_is_timed_by_a_sample(tallies_only):
    traced = figure(simkit.run("tough-luck", games=2000, set=BY_MOVE, out="traced"))
    run = simkit.run(
        "tough-luck", games=2000, set=BY_MOVE | {"detail": 0}, tallies_only=tallies_only, out="plain"
    )
    assert figure(run).low < traced.estimate < figure(run).high
    assert figure(simkit.report("plain")).estimate == figure(run).estimate


def test_a_comparison_sees_a_change_of_pace_alone():
    base = {"game": "tough-luck", "name": "usual"}
    compared = simkit.compare(base, base | {"name": "slow start", "setup_minutes": 7}, games=200)
    change = compared.differences.set_index("metric")
    assert change.estimate["turns_mean"] == 0
    assert change.estimate["minutes_mean"] == pytest.approx(7)


def test_a_released_run_keeps_its_minutes_and_its_steady_timer(released):
    report = simkit.report(released)
    assert figure(report).estimate == pytest.approx(figure(report, "turns_mean").estimate / 10)
    assert "rules.steady_pace=true" in report.markdown.read_text("utf-8")
    story = json.loads((released / "manifest.json").read_bytes())["stories"]["longest"]
    assert simkit.replay(released, "longest").turns == story["turns"]


def test_a_released_run_is_extended_with_its_steady_timer(released):
    simkit.run("tough-luck", games=120, set=TIMER, out=released)
    simkit.run("tough-luck", games=130, set=TIMER, out=released)
    simkit.run("tough-luck", games=130, set=TIMER | {"rules.steady_pace": True}, out="steady")
    simkit.run("tough-luck", games=130, set=TIMER, out="uneven")
    old, steady, uneven = (
        pd.read_parquet(Path(folder, "games")) for folder in (released, "steady", "uneven")
    )
    assert old.equals(steady) and not old.equals(uneven)
    with pytest.raises(simkit.InputError, match="steady_pace"):
        simkit.run("tough-luck", games=140, set=TIMER | {"rules.steady_pace": False}, out=released)
