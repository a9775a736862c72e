"""A hint's chances, against the exact ones of Kuhn poker."""

from itertools import count
from pathlib import Path

import pytest

from simkit.analysis import hints
from simkit.scenario.loading import load_scenario
from simkit.web.jobs.tables import ShownMatch

TRAINED = f"learned:file={Path(__file__).parents[1] / 'learning/kuhn.npz'}"


@pytest.fixture(autouse=True)
def every_guess(monkeypatch):
    monkeypatch.setattr(hints, "_SECONDS", 600)


def hint(own, other, adviser="basic"):
    matches = (ShownMatch("kuhn-poker", game=game) for game in count())
    match = next(m for m in matches if [seat["hand"] for seat in m.view(None)["seats"]] == [[own], [other]])
    return match.hint(load_scenario("kuhn-poker", set={"strategies": adviser}))


@pytest.mark.parametrize(("card", "other", "worth"), [("king", "jack", 7 / 6), ("jack", "king", -1)])
def test_each_move_is_worth_what_it_is_against_best_play(card, other, worth):
    """Best play leaves the first seat indifferent between its two moves."""
    found = hint(card, other)
    assert found.is_score
    assert sum(move.chosen for move in found.moves) == pytest.approx(1)
    for move in found.moves:
        estimate, low, high = move.outcome
        assert abs(estimate - worth) <= high - low < 0.35, move


def test_it_owes_nothing_to_the_hidden_card():
    assert hint("queen", "jack") == hint("queen", "king")


def test_a_learned_players_odds_are_those_that_it_plays_by():
    moves = []
    for game in range(600):
        match = ShownMatch("kuhn-poker", set={"strategies": TRAINED}, game=game)
        if match.view(1)["seats"][0]["hand"] == ["king"]:
            moves.append(match.step())
    likeliest, _ = hint("king", "jack", TRAINED).moves
    assert likeliest.chosen == pytest.approx(
        moves.count(likeliest.words) / len(moves), abs=2 / len(moves) ** 0.5
    )
