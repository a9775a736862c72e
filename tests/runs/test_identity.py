"""What a stored run is known by, and so what an upgrade may and may not go on with."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import simkit
from simkit import source_tree
from simkit.loading.finder import find_rulebook
from simkit.players.random import RANDOM
from simkit.runs.storage import manifest
from tests.engine import dice

RANDOM_PLAY = {"game": "trump-the-loser", "strategies": "random", "detail": 0}


def test_a_game_object_is_known_by_its_own_code_alone(monkeypatch):
    before = find_rulebook(dice.GAME).digest
    monkeypatch.setattr(numba.config, "OPT", 0)
    monkeypatch.setattr(numba, "__version__", "9.0")
    monkeypatch.setattr(simkit.kit.roll, "__code__", simkit.kit.random_below.__code__)
    assert find_rulebook(dice.GAME).digest == before
    monkeypatch.setattr(dice, "SIDES", 8)
    assert find_rulebook(dice.GAME).digest != before


def test_a_new_version_of_a_player_neither_extends_nor_replays_a_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = simkit.run(RANDOM_PLAY, games=20)
    monkeypatch.setattr(RANDOM, "version", 2)
    with pytest.raises(simkit.InputError, match="another version of"):
        simkit.run(RANDOM_PLAY, games=40, out=first.folder)
    with pytest.raises(simkit.InputError, match="another version of `random`"):
        simkit.replay(first.folder, 0)
    assert simkit.run(RANDOM_PLAY, games=40).folder != first.folder


def test_a_change_that_raised_no_version_is_caught_before_anything_is_written(tmp_path, monkeypatch):
    simkit.run(RANDOM_PLAY, games=20, out=tmp_path)
    simkit.run(RANDOM_PLAY, games=20, seed=1, out=tmp_path.with_name("other-games"))
    # The same settings with other rows: what a run of the earlier player would look like.
    stored = json.loads((tmp_path.with_name("other-games") / "manifest.json").read_text())
    stored["scenario"]["seed"] = 0
    (tmp_path.with_name("other-games") / "manifest.json").write_text(text := json.dumps(stored))

    monkeypatch.setattr(manifest, "build_here", lambda: "an upgrade")
    assert simkit.run(RANDOM_PLAY, games=40, out=tmp_path).games_played == 20
    with pytest.raises(simkit.InputError, match="plays differently"):
        simkit.run(RANDOM_PLAY, games=40, out=tmp_path.with_name("other-games"))
    assert (tmp_path.with_name("other-games") / "manifest.json").read_text() == text


def test_a_module_name_earns_a_rule_no_trust():
    names = {"__name__": "simkit.rulebooks.tough_luck.play"}
    exec(compile("def apply(state, rules, move): pass", "mine.py", "exec"), names)
    assert not source_tree.is_trusted(names["apply"])
    assert source_tree.is_trusted(find_rulebook("tough-luck").game.apply)


def test_a_new_folder_is_a_built_in_game_that_keeps_its_checks(tmp_path):
    package = shutil.copytree(source_tree.PACKAGE, tmp_path / "simkit")
    (package / "rulebooks" / "dice").mkdir()
    shutil.copy(Path(dice.__file__), package / "rulebooks" / "dice" / "__init__.py")
    script = (
        "from simkit.loading.finder import find_rulebook; from simkit.source_tree import is_trusted\n"
        "book = find_rulebook('dice'); print(book.installed, is_trusted(book.game.apply))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "True False\n", done.stderr
