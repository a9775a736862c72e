"""Games that differ only in what they read, or only in their code, are different variants."""

from pathlib import Path

import pytest

import simkit
from simkit.runs.storage.manifest import new_manifest
from simkit.scenario.loading import load_scenario
from simkit.studies.compare.changes import changed_settings

LOTTERY = "import os\nfrom pathlib import Path\n" + Path(__file__).with_name("lottery.py").read_text()
FROM_SHEET = "int((Path(__file__).parent / 'bonus.txt').read_text())"
PREPARED = LOTTERY.replace(
    "GAME = Game(",
    f"def prepare(rules, options):\n    rules.first += {FROM_SHEET}\nGAME = Game(prepare=prepare,",
)


def with_bonus(bonus):
    return LOTTERY.replace("BONUS = 0", f"BONUS = {bonus}")


def two_folders(write, text):
    for folder, bonus in (("old", "0"), ("new", "20")):
        write(f"{folder}/bonus.txt", bonus)
        yield write(f"{folder}/game.py", text)


def manifests(files):
    return [new_manifest(load_scenario(file)) for file in files]


def test_each_is_played_into_its_own_folder_and_the_report_says_what_differs(write):
    files = list(two_folders(write, PREPARED))
    for _ in range(2):  # and it resumes
        report = simkit.compare(*files, set="rules.second=40", games=4000, out="out")
        assert len(list(Path("out/runs").iterdir())) == 2
    assert any(text.startswith("new/game (prepared value first 70, not 50) ") for text in report.findings)
    change = report.differences.query("metric == 'win_share' and of == '0'").estimate.item()
    assert change == pytest.approx(0.2, abs=0.03)
    stored = [simkit.run(file, games=100, set="strategies=random", out=f"{file[:3]}-run") for file in files]
    assert "prepared value first 70, not 50" in simkit.compare(*stored).findings[0]


def test_a_data_file_is_named_with_the_constant_that_it_sets(write):
    changes = changed_settings(*manifests(two_folders(write, with_bonus(FROM_SHEET))))
    assert list(changes) == ["data file bonus.txt", "constant BONUS"]
    assert changes["constant BONUS"] == ("0", "20")


def test_so_is_a_constant_from_the_environment(write, monkeypatch):
    def loaded(files):
        for file, bonus in zip(files, "37", strict=True):
            monkeypatch.setenv("BONUS", bonus)
            yield file

    base, other = manifests(loaded(two_folders(write, with_bonus("int(os.environ['BONUS'])"))))
    assert base.identity == other.identity
    assert changed_settings(base, other) == {"constant BONUS": ("3", "7")}
    base.game.ingredients = {}  # as an early release stored it
    assert list(changed_settings(base, other)) == ["data"]


def test_other_code_is_a_difference(write):
    files = write("a.py", LOTTERY), write("b.py", LOTTERY.replace("roll >= ", "roll > "))
    assert list(changed_settings(*manifests(files))) == ["code"]
    base, other = manifests(files[:1] * 2)
    assert not changed_settings(base, other)
    other.game.player_versions = {"random": 2}
    assert changed_settings(base, other) == {"version of random": (1, 2)}
