import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.cli import run_views
from simkit.scenario.target import Target
from simkit.studies.compare.changes import changed_settings
from tests.analysis.made_up import manifest_of

BASE = {"game": "tough-luck", "name": "base", "detail": 300}
SIX = {**BASE, "name": "six", "rules": {"face_down": 6}}
RARE = {**BASE, "name": "rare", "rules": {"blind_must_beat": True}}

pytestmark = pytest.mark.usefixtures("write")


def row(frame, metric, of=""):
    (found,) = frame[(frame.metric == metric) & (frame.of == of)].itertuples()
    return found


def test_a_scenario_differs_from_itself_by_exactly_zero():
    result = simkit.compare(BASE, BASE, games=2000)
    assert {"win_share", "seat_gap", "turns_median", "lead_changes"} <= set(result.differences.metric)
    assert (result.differences[["estimate", "low", "high"]] == 0).all(axis=None)
    assert "leaves the game much the same. No rule differs" in result.findings[0]
    assert "No figure is shown to have changed" in result.markdown.read_text("utf-8")


def test_a_rule_that_changes_no_game_leaves_room_for_what_was_not_seen():
    idle = {**BASE, "rules": {"timer_seconds": 5}}
    found = row(simkit.compare(BASE, idle, games=2000).differences, "win_share", "0")
    assert found.low < found.estimate == 0 < found.high < 0.002


@pytest.mark.usefixtures("blank_charts")
def test_a_paired_difference_is_what_pandas_gives_game_by_game():
    runs = [simkit.run(scenario, games=5000) for scenario in (BASE, RARE)]
    base, rare = (pd.read_parquet(run.folder / "games").query("end != 'turn_cap'") for run in runs)
    found = row(simkit.compare(*runs).differences, "turns_mean")
    assert found.estimate == pytest.approx(rare.turns.mean() - base.turns.mean())
    changes = (rare.set_index("game").turns - base.set_index("game").turns).dropna()
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * changes.sem(), rel=0.02)
    assert changes.sem() < np.hypot(base.turns.sem(), rare.turns.sem()) / 2


def test_other_seeds_are_not_paired():
    runs = [simkit.run(BASE, games=3000, seed=seed) for seed in (1, 2)]
    result = simkit.compare(*runs)
    errors = [run.table("games").query("end != 'turn_cap'").turns.sem() for run in runs]
    found = row(result.differences, "turns_mean")
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * np.hypot(*errors), rel=0.01)
    assert result.to_dict()["variants"][0]["paired"] is False


@pytest.mark.usefixtures("blank_charts")
def test_runs_of_unequal_length_are_paired_where_they_overlap():
    short, long = (simkit.run(BASE, games=games, out=str(games)) for games in (2000, 4000))
    found = row(simkit.compare(short, long).differences, "turns_mean")
    spread = long.table("games").query("end != 'turn_cap'").turns.std()
    assert (found.high - found.low) / 2 == pytest.approx(
        1.96 * spread * np.sqrt(1 / 2000 - 1 / 4000), rel=0.05
    )


def test_seats_are_not_compared_across_player_counts():
    metrics = set(simkit.compare(BASE, {**BASE, "players": 3}, games=500).differences.metric)
    assert "seat_gap" in metrics
    assert not {"win_share", "score_mean"} & metrics


def test_the_command_lists_the_rules_that_differ_and_what_changed(cli, write, tmp_path):
    write("six.toml", 'game = "tough-luck"\n[rules]\nface_down = 6')
    printed = json.loads(
        cli("compare", "tough-luck", "six.toml", "--games", 2000, "--out", "c", "--json").stdout
    )
    assert printed["variants"][0]["settings"] == {"rules.face_down": {"base": 4, "other": 6}}
    assert ["turns_mean", ""] in printed["variants"][0]["changed"]
    assert row(pd.DataFrame(printed["differences"]), "turns_mean").low > 15
    assert "simkit compare tough-luck six.toml --games 2000" in (tmp_path / "c/report.md").read_text()


@pytest.mark.usefixtures("blank_charts")
def test_a_study_outlives_the_runs_that_it_compared():
    runs = [simkit.run(scenario, games=300) for scenario in (BASE, SIX)]
    first = simkit.compare(*runs, out="study")
    shutil.rmtree("runs")
    pd.testing.assert_frame_equal(simkit.report("study").differences, first.differences)


@pytest.mark.usefixtures("blank_charts")
@pytest.mark.parametrize(("few", "pace"), [(200, {}), (500, {"seconds_per_choice": 9})])
def test_a_study_extends_and_shrinks_to_the_same_figures(few, pace):
    """Moves are timed on up to 500 games, and a study that shrinks below that keeps their timing."""

    def differences(games, out):
        return simkit.compare(BASE, SIX, games=games, set=pace, out=out).differences

    direct = {games: differences(games, f"direct{games}") for games in (few, 700)}
    for games in (few, 700, few):
        pd.testing.assert_frame_equal(differences(games, "study"), direct[games])


@pytest.mark.usefixtures("blank_charts")
def test_a_folder_with_another_question_is_refused_unless_overwritten(tmp_path):
    simkit.compare(BASE, SIX, games=50, out="study")
    (tmp_path / "study/notes.txt").write_text("mine")
    with pytest.raises(simkit.InputError, match="other settings"):
        simkit.compare(BASE, RARE, games=50, out="study")
    with pytest.raises(simkit.InputError, match="simkit compare"):
        simkit.run(BASE, games=50, out="study")
    simkit.compare(BASE, RARE, games=50, out="study", overwrite=True)
    assert len(list((tmp_path / "study/runs").iterdir())) == 2
    assert (tmp_path / "study/notes.txt").read_text() == "mine"


def test_one_scenario_is_too_few():
    with pytest.raises(simkit.InputError, match="at least one other"):
        simkit.compare(BASE)


@pytest.mark.usefixtures("blank_charts")
def test_each_change_is_a_point_of_its_own(capsys):
    result = simkit.compare(BASE, SIX, games=500)
    opening, points = result.outline()[0]
    assert opening == "six (rules.face_down 6, not 4) makes games longer and makes more moves forced."
    assert result.findings[0] == " ".join([opening, *points])
    (length,) = (point for point in points if point.startswith("Average minutes"))
    run_views.report(result)
    assert f"\n  - {length}\n" in capsys.readouterr().out
    assert f"\n  - {length}\n" in result.markdown.read_text("utf-8")
    assert f"<li>{length}</li>" in result.html.read_text("utf-8")


def test_a_partial_base_is_told():
    base, other = (simkit.run(scenario, games=100) for scenario in (BASE, SIX))
    manifest = json.loads((base.folder / "manifest.json").read_text())
    manifest["scenario"]["games"], manifest["complete"] = 500, False
    (base.folder / "manifest.json").write_text(json.dumps(manifest))
    assert "The run of base is partial, with 100 games." in simkit.compare(base, other).findings


def test_an_edited_strategy_is_a_difference_and_a_target_is_none():
    base, other = (manifest_of(2, 10, strategies=["mine.py"] * 2) for _ in range(2))
    base.game.strategy_digests, other.game.strategy_digests = {"mine.py": "aa"}, {"mine.py": "bb"}
    other.scenario.targets = [Target("seat_gap", max=0.1)]
    assert changed_settings(base, other) == {"code of mine.py": ("aa", "bb")}


def test_a_run_whose_games_share_deals_is_refused():
    shared = simkit.run(replace(simkit.show(BASE).scenario, games=20, replays=10))
    with pytest.raises(simkit.InputError, match="share their deals"):
        simkit.compare(BASE, shared)


@pytest.mark.parametrize("overrides", [{"rules": {"face_down": 6}}, iter(["rules.face_down=6"])])
@pytest.mark.usefixtures("blank_charts")
def test_overrides_in_any_form_reach_every_scenario_and_the_command(overrides, write):
    other = write("other.toml", 'game = "tough-luck"\nseed = 1')
    result = simkit.compare("tough-luck", other, set=overrides, games=20)
    assert result.to_dict()["variants"][0]["settings"] == {}
    assert "--set rules.face_down=6" in result.markdown.read_text("utf-8")


@pytest.mark.parametrize("entrants", [["tough-luck"], ["tough-luck", "tough-luck"]])
def test_a_rule_given_to_every_side_leads_to_the_commands_that_test_it(entrants):
    with pytest.raises(simkit.InputError) as refusal:
        simkit.compare(*entrants, set=["rules.face_down=6"], games=200)
    assert [line.strip() for line in str(refusal.value).splitlines()[1:]] == [
        "simkit run tough-luck --out changed --games 200 --set rules.face_down=6",
        "simkit compare tough-luck changed --games 200",
    ]


@pytest.mark.usefixtures("blank_charts")
def test_a_stored_run_with_no_name_goes_by_its_folder():
    simkit.run("tough-luck", set=["rules.face_down=6"], games=200, out="six-down")
    assert simkit.compare("tough-luck", "six-down", games=200).findings[0].startswith("six-down (")
