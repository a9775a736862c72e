import os

import pytest

import simkit
from tests.released.transcripts import BEFORE_DIGESTS, CASES, SEARCHED, file_of, play

ADVICE = (
    "The same seed now gives other games, or other words. If that is meant, raise the game's or the player's "
    "`version`, and record again: python tests/released/record.py transcripts {}"
)


def assert_as_recorded(case, transcript):
    words, digests = transcript.split(BEFORE_DIGESTS)
    recorded_words, recorded_digests = file_of(case).read_text(encoding="utf-8").split(BEFORE_DIGESTS)
    assert words.splitlines() == recorded_words.splitlines(), ADVICE.format(case)
    changed = set(recorded_digests.splitlines()) - set(digests.splitlines())  # a new column is no change
    assert not changed, ADVICE.format(case)


@pytest.mark.parametrize("case", CASES)
def test_the_general_engine_plays_the_recorded_games(case, tmp_path):
    assert_as_recorded(case, play(case, tmp_path, engine="general")[1])


@pytest.mark.parametrize("case", [case for case in CASES if case.startswith("tough-luck/")])
def test_the_fastest_engine_plays_the_recorded_games(case, tmp_path):
    run, transcript = play(case, tmp_path, engine="auto")
    assert_as_recorded(case, transcript)
    if case == "tough-luck/basic" and not os.environ.get("SIMKIT_PLAIN_NUMBA"):
        assert "lanes" in run.to_dict()["engines"]


def test_every_built_in_game_and_strategy_has_a_transcript():
    wanted = {
        f"{game}/{strategy}"
        for game in simkit.games().games["game"]
        for strategy in simkit.games(game).strategies["strategy"]
        if strategy != "learned"  # training differs between machines; tests/learning has saved weights
        if strategy != "search" or game in SEARCHED
    }
    assert not wanted - CASES.keys(), "Add these to tests/released/transcripts.py, and record them."
