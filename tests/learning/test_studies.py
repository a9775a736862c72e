"""`train`, and the studies that seat learned players by themselves."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit.analysis.intervals import Interval
from simkit.analysis.trainings import across
from simkit.scenario.loading import load_scenario
from simkit.studies.train.habits import compare_habits
from tests.learning.conftest import DOORS, QUICK
from tests.learning.test_playing import KUHN

pytestmark = pytest.mark.usefixtures("write", "blank_charts")


def test_train_saves_a_player_and_says_how_strong_it_is(cli):
    command = "train", DOORS, "--effort", 0.02, "--games", 2000, "--out", "doors.npz"
    said = json.loads(cli(*command, "--json").stdout)
    assert said["findings"][0]["sentence"].startswith("The player is stronger than random.")
    rows = {(row["variant"], row["metric"]): row for row in said["estimates"]}
    # It gains two thirds of a point in the seat that is told, and nothing in the other.
    assert rows["against random", "strategy_gain"]["estimate"] == pytest.approx(1 / 3, abs=0.06)
    assert abs(rows[f"exploiting {QUICK}", "exploit_edge"]["estimate"]) < 0.06
    assert "learning-curve.png" in Path("doors-report/report.md").read_text()
    assert simkit.report("doors-report").findings == [finding["sentence"] for finding in said["findings"]]

    saved = simkit.run(DOORS, set={"strategies": said["strategy"]}, games=200, out="saved")
    assert saved.table("moves").equals(simkit.run(DOORS, set={"strategies": QUICK}, games=200).table("moves"))
    assert "trained once" in saved.findings[-2]
    cli(*command)
    assert "--overwrite" in cli(*command, "--seed", 1, code=2).stderr


def test_train_never_replaces_another_kind_of_file(cli, write):
    write("notes.txt", "mine")
    assert (
        "is not a trained player" in cli("train", DOORS, "--out", "notes.txt", "--overwrite", code=2).stderr
    )
    assert "`effort` must be" in cli("train", DOORS, "--effort", -1, code=2).stderr
    assert [file.name for file in Path().iterdir()] == ["notes.txt"]


def test_habits_count_where_a_player_parts_from_the_bot():
    compared, habits = compare_habits(load_scenario("kuhn-poker", set={"strategies": f"learned:file={KUHN}"}))
    swaps = {frozenset((habit.usual, habit.instead)) for habit in habits}
    assert swaps == {frozenset(("bet", "check")), frozenset(("call", "fold"))}
    assert sum({habit.usual: habit.chances for habit in habits}.values()) == compared > 2000

    first, *_ = compare_habits(load_scenario("pig", set={"strategies": "basic:hold_at=10"}))[1]
    assert (first.usual, first.instead) == ("roll", "hold")
    assert compare_habits(load_scenario("pig"))[1] == []


def test_random_players_are_explained_only_where_the_game_has_no_bot(cli):
    first_line = cli("run", DOORS, "--games", 100).stdout.splitlines()[0]
    assert "only because this game has no bot" in first_line and "--set strategies=learned" in first_line
    assert "no bot" in simkit.report("runs/doors").findings[0]
    assert "no bot" not in cli("run", DOORS, "--games", 100, "--set", "strategies=random").stdout
    assert "no bot" not in cli("run", "kuhn-poker", "--games", 100).stdout


def test_a_game_can_make_learned_its_default(write):
    text = Path(DOORS).read_text()
    write("learning.py", text.replace('name="doors",', f'name="doors", default_strategy="{QUICK}",'))
    assert simkit.show("learning.py").scenario.strategies == (QUICK, QUICK)
    write("wrong.py", text.replace('name="doors",', 'name="doors", default_strategy="lerned",'))
    with pytest.raises(simkit.InputError, match=r"(?s)line \d+.*did you mean `learned`"):
        simkit.show("wrong.py")


def test_skill_measures_how_far_a_strategy_can_be_exploited():
    rows = simkit.skill(DOORS, games=8000, effort=0.02).estimates
    edge = rows.query("metric == 'exploit_edge'").iloc[0]
    assert edge["of"] == "random" and edge["estimate"] == pytest.approx(1 / 3, abs=0.06)
    assert rows.query(f"metric == 'skill_edge' and variant == '{QUICK} against random'")["low"].item() > 0


def test_an_audit_takes_its_headline_from_several_trainings():
    audit = simkit.audit(DOORS, minutes=5, games=1000)
    assert audit.to_dict()["headline"] == "learned"
    headline, trainings, *_ = (text for text in audit.findings if "shared win" not in text)
    assert headline.startswith("With 2 learned players, seat 1")
    first_seat = audit.estimates.query("metric == 'win_share' and of == '0'").set_index("variant")
    assert first_seat.loc["as written", "estimate"] == pytest.approx(1 / 2, abs=0.06)
    assert first_seat.loc["learned", "estimate"] == pytest.approx(5 / 6, abs=0.03)
    assert first_seat.loc["learned", "games"] == 4000
    assert "4 trainings" in trainings and "settled" in trainings


@pytest.mark.parametrize("disagreement", [0, 1, 5])
def test_an_interval_across_trainings_covers_their_common_mean(disagreement):
    chance, seeds = np.random.default_rng(0), 4000
    samples = chance.normal(0, math.hypot(1, disagreement), (seeds, 4))
    pooled = [across([Interval(x, x - 1.96, x + 1.96) for x in each]) for each in samples]
    covered = np.mean([low <= 0 <= high for _, low, high in pooled])
    # Where the trainings agree, it is never narrower than the games allow, and so is too wide at times.
    assert 0.937 <= covered <= (0.965 if disagreement == 5 else 1)
