"""What the studio's workers work out, called directly."""

from pathlib import Path

import pytest

import simkit
from simkit.analysis.estimates import estimates_json
from simkit.analysis.headline import headline_estimates
from simkit.analysis.hints import Advice, Hint
from simkit.analysis.intervals import Interval
from simkit.reporting.sections.untested import NOT_TESTED
from simkit.runs.storage.stored import open_run
from simkit.web.jobs.describing import describe
from simkit.web.jobs.idle_counters import leave_out
from simkit.web.jobs.job import Job
from simkit.web.jobs.measuring import measure
from simkit.web.jobs.ranges import slider_for
from simkit.web.jobs.saving import save
from simkit.web.jobs.tables import ShownMatch

LIBRARY = [game["game"] for game in simkit.games().to_dict()["games"]]


def results_of(source, edits):
    news = []
    measure(Job("measure", {}, news.append), {"source": source, "edits": edits}, None, threads=1)
    return [each["news"]["result"] for each in news if "result" in each["news"]]


@pytest.mark.parametrize(
    ("source", "edits"),
    [
        ("tough-luck", {"games": 6000, "detail": 2500, "cards.skip.copies": 4, "rules.face_down": 5}),
        ("tough-luck", {"games": 1500, "detail": 10, "seconds_per_choice": 20}),
        ("tough-luck", {"games": 300, "seconds_per_turn": 4, "strategies": ["basic"] * 3 + ["random"]}),
        ("deck-builder", {"games": 1200, "cards.library.cost": 8, "cards.inn.effect": "draw 2"}),
        ("werewolf", {"games": 1500, "rules.seer": True, "targets.side_win.max": 0.55}),
    ],
)
def test_the_saved_files_give_the_pages_figures_and_findings(source, edits, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    *rough, final = results_of(source, edits)
    assert [result["final"] for result in (*rough, final)] == [False] * len(rough) + [True]
    assert (rough or [final])[0]["games"] == min(1000, edits["games"])

    run = simkit.run(save(None, {"source": source, "edits": edits}, "mine", False)["files"][0], threads=1)
    stored = estimates_json([row for row in headline_estimates(open_run(run.folder)) if row.games])
    keys = ("metric", "of", "estimate", "low", "high", "games")
    assert [[row[key] for key in keys] for row in final["estimates"]] == [
        [row[key] for key in keys] for row in stored
    ]
    *printed, _next_step = run.findings
    # Only the page knows which cards were changed, and that this game's bot buys neither.
    untested = [finding for finding in final["findings"] if finding["title"] == NOT_TESTED]
    assert len(untested) == (source == "deck-builder")
    for finding, line in zip([f for f in final["findings"] if f not in untested], printed, strict=True):
        assert finding["sentence"] in line


def test_a_scenario_in_a_folder_is_saved_with_its_files_found(write):
    example = Path(simkit.__file__).parents[1] / "examples/strategies/first_move.py"
    write("own/bot.py", example.read_text(encoding="utf-8"))
    write("own/base.toml", 'game = "tough-luck"\nstrategies = "bot.py"\n[tune]\n"cards.skip" = [0, 4]')
    source = write("own/more.toml", 'extends = "base.toml"\nplayers = 3')
    assert save(None, {"source": source, "edits": {}}, "mine", False)["files"] == ["mine.toml", "mine.csv"]
    saved = simkit.show("mine.toml").scenario
    assert (saved.players, saved.strategies) == (3, simkit.show(source).scenario.strategies)


def test_nothing_is_half_saved(write):
    write("mine.csv", "earlier")
    Path("mine.toml").mkdir()
    with pytest.raises(simkit.InputError, match="Nothing was saved"):
        save(None, {"source": "tough-luck", "edits": {}}, "mine", True)
    assert Path("mine.csv").read_text() == "earlier"


@pytest.mark.parametrize("game", LIBRARY)
def test_each_library_games_sliders_hold_its_values_and_stop_near_them(game):
    setup = describe(None, {"source": game, "edits": {}}, [])
    controls = [(f"rules.{each['key']}", each) for each in setup["rules"]]
    for key, control in controls + [(each["key"], each) for each in setup["pace"]]:
        if (slider := control["slider"]) and type(value := setup["values"][key]) in (int, float):
            assert slider["min"] <= value <= slider["max"] <= max(40, 4 * value), key
            steps = (value - slider["min"]) / slider["step"]
            assert steps == pytest.approx(round(steps)), key


@pytest.mark.parametrize(
    ("declared", "slider"),
    [
        ((4, 0, 10**6, True), (0, 12, 1)),
        ((0, 0, 10**6, True), (0, 6, 1)),
        ((2, 1, 5, True), (1, 5, 1)),
        ((0.25, 0, 1, False), (0, 0.8, 0.01)),
        ((-3, -(10**6), 10**6, True), (-10, 10, 1)),
    ],
)
def test_a_sliders_range(declared, slider):
    assert slider_for(*declared) == slider


@pytest.mark.parametrize(
    ("other", "low_score_wins", "better"),
    [(22, False, True), (15, False, False), (22, True, False), (2, True, True)],
)
def test_a_hint_owns_up_to_a_move_that_did_clearly_better(other, low_score_wins, better):
    moves = [Advice(str(score), 0.5, Interval(score, score - 3, score + 3), 400) for score in (11, other)]
    assert Hint(moves, True).better_than_the_likeliest(low_score_wins) == (moves[1] if better else None)


def test_an_edit_that_is_put_back_is_no_edit():
    edits = {"rules.face_down": 4, "players": 5}
    assert describe(None, {"source": "tough-luck", "edits": edits}, [*edits])["edits"] == {"players": 5}


def test_the_table_has_open_memos_and_moving_counters_but_no_bookkeeping():
    market = ShownMatch("deck-builder").table_at(0, 1)
    assert (len(market["seats"][1]["owned"]), market["table"]["goals_left"]) == (10, 8)
    table = ShownMatch("tough-luck").table_at(0, None)
    assert "to_beat" in table["table"]
    assert not {"timer_direction", "unseen", "held_by"} & {*table["table"], *table["seats"][0]}


def test_an_idle_counter_is_back_once_it_moves():
    view = {"table": {"timer": 1, "storms": 2}, "seats": [{"lives": 3}, {"lives": 2}]}
    leave_out({"timer": [1], "storms": [0], "lives": [3, 3]}, view)
    assert view == {"table": {"storms": 2}, "seats": [{"lives": 3}, {"lives": 2}]}
