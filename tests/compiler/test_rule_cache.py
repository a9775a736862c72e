"""An edit translates again only the rules that it touches, and no stale rule is ever played."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

GAME = """
from enum import IntEnum
from simkit import kit

BONUS = 10

class Coin(IntEnum):
    LOW = 100
    HIGH = 200

@kit.rule
def coin(state):
    return Coin.HIGH if state.turns else Coin.LOW

@kit.rule
def prize(seat):
    return 1 + BONUS

@kit.rule
def setup(state, rules):
    kit.begin_turn(state, 0)

@kit.rule
def legal_moves(state, rules, moves):
    kit.offer(moves, 0)

@kit.rule
def apply(state, rules, move):
    state.score[0] = prize(0) + coin(state).value
    kit.win(state, 0)

GAME = kit.Game(name="g", state=kit.State, moves=["go"], setup=setup, legal_moves=legal_moves, apply=apply)
"""
PLAY = """
import json, pathlib, sys
from numba.core.event import install_recorder
from simkit.engine.simulator import Simulator
from simkit.scenario.loading import load_scenario

played = []
for source in json.load(sys.stdin):
    pathlib.Path("game.py").write_text(source)
    with install_recorder("numba:run_pass") as passes:
        results = Simulator(load_scenario("game.py").table, 0, games=1).play(0, 1)
    rules = {event.data["qualname"] for _, event in passes.buffer}
    played.append([int(results.seat_values["score"][0, 0]), sorted(rules)])
print(json.dumps(played))
"""


@pytest.fixture
def play(tmp_path):
    """Plays each source in turn, in one new process. Gives its score, and the rules that were translated."""
    env = {"SIMKIT_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(Path(__file__).parents[2])}

    def run(*sources):
        given = {"input": json.dumps(sources), "cwd": tmp_path, "env": os.environ | env, "text": True}
        return json.loads(subprocess.check_output([sys.executable, "-c", PLAY], timeout=300, **given))

    return run


@pytest.mark.skipif(bool(os.environ.get("SIMKIT_PLAIN_NUMBA")), reason="stock numba keeps no rules")
def test_each_edit_takes_effect_and_spares_the_other_rules(play, tmp_path):
    [(score, translated)] = play(GAME)
    assert score == 211 and {"prize", "setup", "begin_turn"} <= set(translated)

    edits = [("1 + BONUS", "2 + BONUS"), ("BONUS = 10", "BONUS = 20"), ("HIGH = 200", "HIGH = 300")]
    played = play(*(GAME.replace(*edit) for edit in edits))
    assert [score for score, _ in played] == [212, 221, 311]
    assert ["prize" in translated for _, translated in played] == [True, True, False]
    assert not {"setup", "legal_moves", "begin_turn"} & {rule for _, rules in played for rule in rules}

    for file in (tmp_path / "cache" / "rules").iterdir():
        file.write_bytes(file.read_bytes()[:-9] + b"\0" * 9)
    [(score, translated)] = play(GAME.replace("1 + BONUS", "3 + BONUS"))
    assert score == 213 and "setup" in translated
