import json
import shutil
from pathlib import Path

import pytest

import simkit
from tests.released.surface import AREAS
from tests.released.using import HERE, RELEASES, command


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    shutil.copytree(RELEASES[0] / "inputs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_the_first_release_is_found():
    assert HERE / "0.1.0" in RELEASES


@pytest.mark.parametrize("area", AREAS)
def test_all_that_was_released_is_still_there(area, inputs):
    now = set(AREAS[area]())
    for release in RELEASES:
        released = json.loads((release / "surface.json").read_text(encoding="utf-8")).get(area, ())
        lost = [statement for statement in released if statement not in now]
        assert not lost, "\n".join([f"True of {release.name}, and no longer:", *lost])


def test_an_unknown_option_is_refused_before_the_scenario_is_read():
    """Otherwise the check of the released options could not fail."""
    with pytest.raises(TypeError, match="colour"):
        simkit.run("no-such-game", colour="red")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("--version", 0),
        ("check short.toml --games 200 --set targets.turns_mean.max=1000", 0),
        ("check short.toml --games 200 --set targets.turns_mean.max=5", 1),
        ("check tough-luck --games 20", 3),
        ("run no-such-game", 2),
        ("run tough-luck --no-such-flag", 2),
        ("run tough-luck --set players=12 --set decks=tough-luck --set rules.face_down=12", 2),
        ("report no-such-folder", 2),
    ],
)
def test_exit_codes(line, code, inputs):
    done = command(line)
    assert done.code == code, done.output + done.errors


def test_a_failed_verification_exits_with_1(inputs):
    pig = Path("pig.py").read_text(encoding="utf-8")
    Path("cheat.py").write_text(pig.replace("return HOLD if", "return 7 if"), encoding="utf-8")
    done = command("verify cheat.py --games 2 --json")
    assert (done.code, json.loads(done.output)["passed"]) == (1, False)


def test_an_interruption_exits_with_130(inputs):
    Path("stopped.py").write_text("raise KeyboardInterrupt\n", encoding="utf-8")
    assert command("run stopped.py").code == 130
