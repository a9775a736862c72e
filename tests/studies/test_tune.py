import inspect
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import optuna
import pytest

import simkit
from simkit.analysis.verdicts import Verdict
from simkit.studies.tune.estimates import TuneNotes, Tuning
from simkit.studies.tune.racing import Race

EXAMPLE = Path(__file__).parents[2] / "scenarios/tuning/tough-luck-fair-seats.toml"
LONGER = {
    "game": "tough-luck",
    "targets": {"turns_mean": {"min": 100, "max": 130}},
    "tune": {"rules.face_down": {"min": 0, "max": 12}, "cards.reverse": {"min": 3, "max": 5}},
}

pytestmark = pytest.mark.usefixtures("write")


def test_it_removes_tough_lucks_first_seat_edge_and_check_agrees(cli, tmp_path):
    printed = json.loads(cli("tune", EXAMPLE, "--out", "tuned", "--json").stdout)
    assert printed["verdict"] == "met"
    assert len(printed["changes"]) == 1
    (tmp_path / "elsewhere").mkdir()
    moved = shutil.move(tmp_path / "tuned/best.toml", tmp_path / "elsewhere")
    checked = simkit.check(moved, seed=12345)
    assert checked.verdict == "met"
    assert checked.targets.query("metric == 'seat_gap'").high.item() < 0.02


@pytest.mark.usefixtures("blank_charts")
def test_the_smallest_change_wins_and_one_seed_gives_one_answer():
    first, second = (simkit.tune(LONGER, out=out, threads=threads) for out, threads in (("a", 1), ("b", 2)))
    # Five down is about 92 turns, six 104 and seven 116.
    assert first.changes == {"rules.face_down": 6}
    assert first.estimates.equals(second.estimates)
    assert first.scenario_file.read_text() == second.scenario_file.read_text()
    assert simkit.report("a").findings == first.findings
    assert json.loads(Path("a/manifest.json").read_bytes())["versions"]["optuna"] == optuna.__version__


def test_no_setting_of_optunas_sampler_is_left_to_its_default(monkeypatch):
    sampler, given = optuna.samplers.TPESampler, set()
    monkeypatch.setattr(
        optuna.samplers, "TPESampler", lambda **named: given.update(named) or sampler(**named)
    )
    Race(SimpleNamespace(knobs=[]), None, [], 0)
    settings = inspect.signature(sampler).parameters.values()
    # Those that are deprecated default to None.
    assert given >= {"seed", "multivariate", *(s.name for s in settings if s.default is not None)}


@pytest.mark.usefixtures("blank_charts")
def test_the_answer_is_measured_on_a_seed_that_did_not_choose_it(tmp_path):
    simkit.tune(LONGER, out="tuned")
    variants = json.loads((tmp_path / "tuned/manifest.json").read_text())["variants"]
    seeds = {}
    for variant in filter(lambda variant: variant["folder"], variants):
        manifest = json.loads((tmp_path / "tuned/runs" / variant["folder"] / "manifest.json").read_text())
        seeds.setdefault(variant["role"]["part"], set()).add(manifest["scenario"]["seed"])
    assert seeds["search"] == {0}
    assert not seeds["after"] & seeds["search"]


def test_rules_that_meet_the_targets_are_left_alone():
    result = simkit.tune({**LONGER, "targets": {"turns_mean": {"max": 100}}})
    assert (result.verdict, result.changes) == ("met", {})


def test_when_nothing_meets_the_targets_the_closest_is_shown(cli, write, tmp_path):
    write(
        "s.toml",
        'game = "tough-luck"\nplayers = 8\ndecks = "tough-luck"\n'
        "[targets]\nturns_mean = { min = 900 }\nshared = { max = 0.5 }\n"
        '[tune]\n"rules.face_down" = { min = 3, max = 8 }',
    )
    printed = cli("tune", "s.toml", "--out", "tuned", code=1).stdout
    assert "Nothing that was tried meets every target" in printed
    assert "rules.face_down from 4 to 5" in printed  # about 107 turns; six down leaves no hand, and gives 101
    assert "stands in the way: average turns" in printed
    assert "skipped 2 that could not be played" in printed
    assert simkit.show(tmp_path / "tuned/closest.toml").scenario.rules["face_down"] == 5
    assert not (tmp_path / "tuned/best.toml").exists()


def test_a_change_in_the_number_of_players_is_seen_to_matter():
    result = simkit.tune({**LONGER, "targets": {"turns_mean": {"min": 100}}, "tune": {"players": [4, 8]}})
    page = result.markdown.read_text("utf-8")
    assert result.changes == {"players": 8}
    assert "the most first: players" in page
    assert "not measured" not in page


def test_rules_that_stall_are_no_answer_even_when_there_is_no_other():
    stalling = {"targets": {"turns_mean": {"max": 75}}, "tune": {"rules.max_turns": [65, 70]}}
    with pytest.raises(simkit.InputError, match="more games unfinished"):
        simkit.tune({**LONGER, **stalling})


@pytest.mark.parametrize(("still_open", "verdict"), [(0, "missed"), (1, "undecided")])
def test_the_targets_are_missed_only_if_no_candidate_is_still_open(still_open, verdict):
    notes = TuneNotes.model_construct(verdict=Verdict.MISSED, out_of_games=False, still_open=still_open)
    assert Tuning(notes, None, None, [], {}).verdict == verdict


def test_a_solo_table_does_not_pass_for_fair_seats():
    solo = {"game": Path(__file__).with_name("planted_cards.py"), "players": 2, "tune": {"players": [1]}}
    with pytest.raises(simkit.InputError, match="none of the 1 candidates"):
        simkit.tune(solo, games=300)


def test_the_deck_can_keep_its_size():
    tune = {"deck_size": "same", **{f"cards.{card}": {"min": 0, "max": 12} for card in ("clear", "reverse")}}
    result = simkit.tune({"game": "tough-luck", "targets": {"turns_mean": {"max": 78}}, "tune": tune})
    assert result.verdict == "met"
    assert result.changes.keys() == {"cards.clear", "cards.reverse"}
    assert simkit.show(result.scenario_file).cards.copies.sum() == 100


def test_a_budget_is_kept_and_a_larger_one_goes_on_to_the_same_answer():
    short = simkit.tune(LONGER, budget=3000, out="tuned").to_dict()
    assert short["games"] <= 3000
    resumed, direct = simkit.tune(LONGER, out="tuned"), simkit.tune(LONGER, out="direct")
    assert resumed.estimates.equals(direct.estimates)


@pytest.mark.usefixtures("blank_charts")
def test_best_toml_needs_neither_the_base_scenario_nor_its_deck_list(write, tmp_path):
    write("own/deck.csv", "card,count\n" + "".join(f"{value},8\n" for value in range(2, 13)))
    write("own/base.toml", 'game = "tough-luck"\ndecks = ["deck.csv"]\n[rules]\npoints.value = 3')
    result = simkit.tune({**LONGER, "extends": "own/base.toml"})
    shutil.rmtree(tmp_path / "own")
    best = simkit.show(result.scenario_file).scenario
    assert (best.cards["2"], best.cards["clear"], best.rules["points.value"]) == (8, 0, 3)


@pytest.mark.parametrize(
    ("tune", "words"),
    [
        ({}, "nothing to tune"),
        ({"cards.clear": {"min": 5, "max": 2}}, "is empty"),
        ({"rules.lead": []}, "no values"),
        ({"cards.clear": {"min": 1}}, "both a `min` and a `max`"),
        ({"cards.clera": {"min": 1, "max": 2}}, "did you mean `clear`"),
        ({"rules.lead": ["lowest", "highest"]}, '"lowest" or "any"'),
        ({"rules.face_down": {"min": 4, "max": 40}}, "from 0 to 12"),
        ({"seed": [1, 2]}, "no part of the game"),
        ({"deck_size": 60, "cards.clear": {"min": 0, "max": 9}}, "decks of 96 to 105"),
    ],
)
def test_a_bad_space_is_refused_before_any_game(tmp_path, tune, words):
    with pytest.raises(simkit.InputError) as refusal:
        simkit.tune({**LONGER, "tune": tune})
    assert words in str(refusal.value)
    assert not list(tmp_path.iterdir())
