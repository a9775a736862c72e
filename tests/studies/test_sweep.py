import json
import re

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.scenario.axes import given_axes
from simkit.scenario.loading import load_draft
from simkit.studies.sweep.grid import CELL_DETAIL, lay_out_grid

SMALL = {"games": 400, "set": {"detail": 50}}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(write):
    pass


def grid_of(vary, **changes):
    return lay_out_grid(load_draft("tough-luck", set=changes), vary)


def parts(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("runs/*/games/*.parquet")}


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("players=2,3,4", [2, 3, 4]),
        ("rules.face_down=4..6,dealer", [4, 5, 6, "dealer"]),
        ("rules.target_score=100..350:100", [100, 200, 300]),
        ("seconds_per_turn=0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("rotate=true,False", [True, False]),
        ("decks=a,a + b,../c.csv", ["a", "a+b", "../c.csv"]),
        ("strategies=a:x=1,y=2,b,b+a:x=1,y=2+a:x=2", ["a:x=1,y=2", "b", "b+a:x=1,y=2+a:x=2"]),
        ("strategies=a:x=15..25:5", ["a:x=15", "a:x=20", "a:x=25"]),
        ("strategies=a:x=1,3,b", ["a:x=1", "a:x=3", "b"]),
        ("strategies=a:x=1..2,y=5..6", ["a:x=1,y=5", "a:x=1,y=6", "a:x=2,y=5", "a:x=2,y=6"]),
        ("strategies=a:x=1..2+b", ["a:x=1+b", "a:x=2+b"]),
        ({"rules": {"face_down": range(2, 4)}}, [2, 3]),
        ({"players": np.arange(2, 4)}, [2, 3]),
        ({"decks": ["a", ("a", "b")]}, ["a", "a+b"]),
    ],
)
def test_values_are_read_as_meant_and_can_be_typed_again(vary, values):
    (axis,) = given_axes(vary)
    assert axis.values == values
    assert given_axes(axis.text)[0].values == values


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "nothing to vary"),
        (["players"], "KEY=VALUES"),
        (["players="], "no values"),
        (["players=2,,3"], "empty value"),
        (["players=2..4,3.0"], "value 3 twice"),
        (["decks=tough-luck+tough-luck-2,tough-luck-2+tough-luck"], "twice"),
        (["players=2", "players=3"], "given twice"),
        (["cards.clear=1,2", "cards.Clear=3"], "same card"),
        (["players=4..2"], "is empty"),
        (["players=2..4:0"], "is empty"),
        (["players=2..x"], "write a range"),
        (["rules.target_score=500,1,000"], "write 1000"),
        (["players=2,99"], "not 99"),
        (["rules.lead=any,anny"], "anny"),
        (["face_down=2,3"], "did you mean `rules.face_down`"),
        (["name=a,b"], "cannot be varied"),
        (["seed=1..999999999999999"], "10,000 cells"),
        (["seed=1..101", "cards.clear=1..100"], "10,000 cells"),
        ({"players": 3}, "a list of values"),
        ({"seed": range(10**18)}, "10,000 cells"),
        (["cards.clear=0,1", "rules.burn_run=1"], "no cell of the sweep can be dealt.*burn_run"),
    ],
)
def test_a_bad_grid_is_refused_with_nothing_written(vary, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        simkit.sweep("tough-luck", vary=vary)
    assert not list(tmp_path.iterdir())


def test_the_base_is_the_scenarios_own_cell_or_else_the_first_that_can_be_dealt():
    assert grid_of("players=2..5").base.label == "players=4"
    assert grid_of("players=2..5", players=3).base.label == "players=3"
    assert grid_of("rules.burn_run=1..3").base.label == "rules.burn_run=2"


def test_a_scenario_that_cannot_be_dealt_can_be_swept_for_settings_that_can():
    grid = grid_of("rules.face_down=2,12", **{"players": 12, "decks": "tough-luck", "rules.face_down": 12})
    assert [bool(cell.scenario) for cell in grid.cells] == [True, False]


def test_strategies_for_each_seat_refuse_only_the_cells_with_other_seats():
    two, three = grid_of(["players=2,3", "strategies=basic+random"]).cells
    assert two.scenario.strategies == ("basic", "random")
    assert three.refusal.startswith("`strategies` names 2")


def test_cells_keep_less_detail_unless_the_scenario_says():
    assert grid_of("players=2,3").base.scenario.detail == CELL_DETAIL
    assert grid_of("players=2,3", detail=50_000).base.scenario.detail == 50_000


def test_other_commands_check_the_table_and_ignore_it(write):
    write("decks/mine.csv", "card,count\n2,40\n3,40\n")
    file = write(
        "decks/s.toml", 'game = "tough-luck"\n[sweep]\nrules.burn_run = "1..2"\ndecks = [["mine.csv"]]\n'
    )
    assert simkit.show(file).scenario.rules["burn_run"] == 4
    assert lay_out_grid(load_draft(file), ()).base.scenario.cards["2"] == 40
    assert [axis.key for axis in lay_out_grid(load_draft(file), "players=2,3").axes] == ["players"]
    with pytest.raises(simkit.InputError, match=r"bad.toml.*did you mean `players`"):
        simkit.show(write("bad.toml", 'game = "tough-luck"\n[sweep]\nplayer = [2, 3]\n'))


def test_the_command_marks_cells_that_cannot_be_dealt_and_goes_on(cli, tmp_path):
    words = "sweep tough-luck --vary rules.burn_run=1,4 --vary players=2,3 --games 200 --out s --json"
    found = json.loads(cli(*words.split()).stdout)
    assert [bool(cell["refusal"]) for cell in found["cells"]] == [True, True, False, False]
    assert {row["variant"] for row in found["differences"]} == {"rules.burn_run=4, players=3"}
    page = (tmp_path / "s" / "report.md").read_text("utf-8")
    assert "must be 2 or more" in page
    assert "simkit sweep tough-luck --vary rules.burn_run=1,4 --vary players=2,3 --games 200" in page
    assert simkit.report("s").to_dict() == found


@pytest.mark.usefixtures("blank_charts")
def test_cells_and_differences_are_those_of_a_comparison():
    swept = simkit.sweep("tough-luck", vary={"rules.face_down": [4, 6]}, **SMALL)
    other = {"game": "tough-luck", "rules.face_down": 6}
    compared = simkit.compare("tough-luck", other, **SMALL)
    for table in ("estimates", "differences"):
        pd.testing.assert_frame_equal(*(getattr(r, table).drop(columns="variant") for r in (swept, compared)))
    joined = swept.estimates.merge(swept.cells, on="variant").query("metric == 'minutes_mean'")
    assert list(joined["rules.face_down"]) == [4, 6]
    assert list(joined["estimate"]) == list(joined["minutes_mean"])


def test_the_findings_tell_a_key_that_matters_from_one_that_does_not():
    vary = {"rules.target_score": [100, 200], "seconds_per_turn": [6, 12]}
    swept = simkit.sweep("tough-luck", vary=vary, games=3_000, set={"detail": 0})
    (length,) = (sentence for sentence in swept.findings if sentence.startswith("Average minutes"))
    assert "seconds_per_turn from 6 to 12 moves it by +" in length
    assert "target_score from" not in length and "much the same" not in length
    assert "Changing target_score was not tested." in swept.findings[1]  # it counts only in a scored match


@pytest.mark.usefixtures("blank_charts")
def test_the_fairest_cell_is_quoted_from_a_fresh_seed():
    swept = simkit.sweep("tough-luck", vary="seed=0..3", **SMALL)
    fairest = swept.to_dict()["fairest"]
    assert fairest["seed"] not in range(4)
    assert fairest["variant"] == swept.cells.set_index("variant")["seat_gap_high"].idxmin()
    again = simkit.run("tough-luck", seed=fairest["seed"], **SMALL).estimates
    gap = again.query("metric == 'seat_gap'")["estimate"].item()
    assert [row["estimate"] for row in fairest["estimates"] if row["metric"] == "seat_gap"] == [gap]
    assert any(f"worst seats is {100 * gap:.0f} percentage" in sentence for sentence in swept.findings)


def test_seats_with_different_strategies_get_no_verdict_on_fairness():
    swept = simkit.sweep("tough-luck", vary="strategies=basic,random+basic+basic+basic", **SMALL)
    assert list(swept.cells["seat_gap_verdict"].isna()) == [False, True]
    assert swept.to_dict()["fairest"] is None
    assert not any(sentence.startswith("Gap between") for sentence in swept.findings)


def test_a_sweep_that_was_stopped_reports_resumes_and_extends(tmp_path):
    def stop_at_the_last_cell(label, done, wanted):
        if label == "players=3":
            raise KeyboardInterrupt

    options = {"vary": "players=2..4", "set": {"detail": 50}}
    with pytest.raises(KeyboardInterrupt):
        simkit.sweep("tough-luck", games=200, out="s", progress=stop_at_the_last_cell, **options)
    partial = simkit.report("s")
    assert "partial" in partial.findings[0]
    assert "not played yet" in partial.markdown.read_text("utf-8")
    before = parts(tmp_path / "s")
    extended = simkit.sweep("tough-luck", games=400, out="s", **options)
    assert before and before.items() < parts(tmp_path / "s").items()
    fresh = simkit.sweep("tough-luck", games=400, out="fresh", **options)
    pd.testing.assert_frame_equal(extended.estimates, fresh.estimates)
    assert extended.findings == fresh.findings
    with pytest.raises(simkit.InputError, match="other settings"):
        simkit.sweep("tough-luck", vary="players=2,3", out="s")


@pytest.mark.usefixtures("blank_charts")
def test_each_cell_is_played_to_the_precision():
    swept = simkit.sweep("tough-luck", vary="players=2,6", precision={"win_share": 0.02}, set={"detail": 0})
    shares = swept.estimates.query("metric == 'win_share'")
    assert ((shares["high"] - shares["low"]) / 2).max() <= 0.02
    assert swept.cells["played"].max() < 10_000


def test_a_grid_where_no_game_finishes_claims_nothing_else():
    swept = simkit.sweep("tough-luck", vary=["rules.max_turns=1,2", "players=2,3"], games=20)
    assert swept.findings == [
        "The default limit of 0.1% on games cut off is missed in every setting.",
        "Raise rules.max_turns, or mend the rule that should end the game.",
    ]


def test_users_text_stays_text_in_small_multiples(write):
    decks = [write(name, "card,count\n2,40\n3,40\n") for name in ("<b>Ca$$h.csv", "=_龍.csv")]
    vary = {"decks": decks, "players": [2, 3], "rules.lead": ["any", "lowest"]}
    swept = simkit.sweep("tough-luck", vary=vary, games=10)
    page = swept.html.read_text("utf-8")
    assert "&lt;b&gt;Ca$$h.csv" in page and "<b>Ca" not in page
    sheet = pd.read_csv(swept.folder / "cells.csv")
    assert set(sheet["decks"]) == {"<b>Ca$$h.csv", "'=_龍.csv"}
    assert list(sheet["players"]) == list(swept.cells["players"])
    assert "moves it" not in " ".join(swept.findings)


@pytest.mark.usefixtures("blank_charts")
def test_each_cell_is_judged_by_its_own_tolerance():
    scenario = {"game": "tough-luck", "targets": {"seat_gap": {"max": 0.5, "players": 3}}}
    swept = simkit.sweep(scenario, vary="players=3,4", **SMALL)
    assert list(swept.cells.seat_gap_verdict) == ["met", "undecided"]
    (fair,) = [finding for finding in swept.findings if "own limit" in finding]
    assert (
        "(2 percentage points or 50 percentage points)" in fair and "000 games of each should settle" in fair
    )
    titles = re.findall(r"^- \*\*\[(.+?)\]", swept.markdown.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(set(titles)) == len(titles) > 3
