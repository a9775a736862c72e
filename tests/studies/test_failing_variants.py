"""A study names the variant that fails, and goes on without one that only cannot be dealt."""

import json
import re
import shlex
from pathlib import Path

import pytest

import simkit
from simkit.studies.shared import faults

GAME = str(Path(__file__).with_name("lottery.py"))
LINE = r"lottery\.py, line \d+"


@pytest.fixture(autouse=True)
def scratch(write):
    simkit.run(GAME, games=1)


def failure(study, *arguments, **options):
    with pytest.raises(simkit.RuleError) as raised:
        study(*arguments, **options)
    return str(raised.value)


def refusals(report):
    variants = json.loads((report.folder / "manifest.json").read_text())["variants"]
    return {variant["label"]: variant["refusal"] for variant in variants if variant["refusal"]}


def test_a_fault_in_play_names_its_cell_and_keeps_the_others(monkeypatch):
    monkeypatch.setattr(faults, "get_ready", lambda *_: None)  # as if the fault were rare
    message = failure(simkit.sweep, GAME, vary="rules.bug=0,2", set="players=3", games=50, out="out")
    assert message.startswith("The variant with --set players=3 --set rules.bug=2 fails.")
    assert re.search(LINE, message) and "game 0" in message
    assert [cell["played"] for cell in simkit.report("out").to_dict()["cells"]] == [50, 0]


def test_a_sweep_names_every_faulty_cell_before_it_plays_any(monkeypatch):
    def check(scenario, execution, get_ready=faults.get_ready):
        get_ready(scenario, execution).simulator.play(0, 1)

    monkeypatch.setattr(faults, "get_ready", check)
    message = failure(simkit.sweep, GAME, vary="rules.bug=0..3", games=50, out="out")
    assert re.findall(r"--set rules.bug=(\d)", message) == ["1", "2", "3"]
    first, second, third = re.findall(LINE, message)
    assert first != second == third
    assert len(message.splitlines()) < 20 and not Path("out").exists()


@pytest.mark.parametrize("study", [simkit.cards, simkit.skill, simkit.check, simkit.audit])
def test_the_settings_named_fail_again_in_a_run(study):
    message = failure(study, GAME, set="rules.bug=1", games=50)
    flags = shlex.split(re.match(r"The variant `.+` \((.+)\) fails", message)[1])
    assert re.search(LINE, message)[0] in failure(simkit.run, GAME, set=flags[1::2], games=50)


def test_a_comparison_and_a_search_name_their_variants():
    broken = {"game": GAME, "name": "broken", "rules": {"bug": 1}}
    assert "`broken` (--set rules.bug=1) fails" in failure(simkit.compare, GAME, broken, games=50)
    search = {"game": GAME, "rules": {"first": 20}, "tune": {"rules.bug": {"min": 0, "max": 1}}}
    assert "--set rules.bug=1 fails" in failure(simkit.tune, search, games=1000)


def test_a_sweep_goes_on_without_a_cell_that_runs_out_of_cards():
    report = simkit.sweep(GAME, vary="players=4,3", games=50)
    assert report.to_dict()["base"] == "players=3"
    assert re.search(f"runs out of cards.*{LINE}", refusals(report)["players=4"])


def test_other_studies_go_on_too():
    assert set(refusals(simkit.cards(GAME, games=50))) == {"no red"}
    assert {"players=4", "no red"} == set(refusals(simkit.audit(GAME, games=60, minutes=2)))
    crowd, three = ({"game": GAME, "name": str(n), "players": n} for n in (4, 3))
    assert any(
        text.startswith("4 cannot be dealt") for text in simkit.compare(GAME, crowd, three, games=50).findings
    )
    assert "Only the base can be dealt" in failure(simkit.compare, GAME, crowd, games=50)
    search = {"game": GAME, "rules": {"first": 20}, "tune": {"cards.red": {"min": 0, "max": 2}}}
    assert simkit.tune(search, games=1000).to_dict()["impossible"] == 1


@pytest.mark.parametrize("study", [simkit.run, simkit.cards, simkit.skill, simkit.check, simkit.audit])
def test_a_scenario_that_itself_cannot_be_dealt_fails(study):
    assert re.search(LINE, failure(study, GAME, set="players=4", games=50))


def test_so_does_a_sweep_whose_base_it_is():
    assert "players=4" in failure(simkit.sweep, GAME, set="players=4", vary="players=3,4", games=50)
    assert "no cell" in failure(simkit.sweep, GAME, set="cards.red=1", vary="players=3,4", games=50)
