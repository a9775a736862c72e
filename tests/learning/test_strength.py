"""`make strength`: learned players at the default effort. docs/learning.md has the figures."""

from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.analysis.newcomer import swap_of
from simkit.runs.execution import DEFAULT_EXECUTION, execute
from simkit.scenario.loading import load_scenario, vary
from tests.learning.exploitability import exploitability

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("write")]
FROM_NOTHING = "learned:start=nothing"


def share_of(game, lineup, games, **settings):
    """Of the lineup's first strategy, with seats rotated. Returns it with its standard error."""
    run = simkit.run(game, set={"strategies": lineup, "rotate": True, "detail": 0, **settings}, games=games)
    row = run.estimates.query("metric == 'strategy_win_share'").iloc[0]
    share, error = row["estimate"], (row["high"] - row["low"]) / 2 / 1.96
    print(f"\n{game}: {lineup[0]} against {lineup[-1]} wins {share:.4f} ± {error:.4f} of {games:,} games")
    return share, error


@pytest.mark.parametrize(
    ("game", "lineup", "games", "goal"),
    [
        ("tough-luck", ["learned", *["basic"] * 3], 100_000, 0.33),
        ("tough-luck", [FROM_NOTHING, *["basic"] * 3], 100_000, 0.30),
        ("trump-the-loser", [FROM_NOTHING, *["basic"] * 3], 200_000, 0.32),
        ("royal-hush", ["learned", *["basic"] * 3], 20_000, 0.70),
        ("royal-hush", [FROM_NOTHING, *["basic"] * 3], 20_000, 0.65),
        ("pig", ["learned", "basic"], 400_000, 0.535),
        ("whist", ["learned", "basic"] * 2, 40_000, 0.55),
        ("goofspiel", [FROM_NOTHING, "match"], 100_000, 0.5),
        ("deck-builder", ["learned", "basic"], 20_000, 0.78),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0] if isinstance(value, list) else "",
)
def test_it_wins(game, lineup, games, goal):
    assert share_of(game, lineup, games)[0] >= goal


@pytest.mark.parametrize(("game", "most"), [("kuhn-poker", 0.01), ("leduc-poker", 0.2)])
def test_it_is_hard_to_exploit(game, most):
    exploitable, value = exploitability(
        DEFAULT_EXECUTION.coach.seated(load_scenario(game, set={"strategies": "learned"}))
    )
    print(f"\n{game}: exploitability {exploitable:.4f} chips, value {value:.4f}")
    assert exploitable <= most
    assert game != "kuhn-poker" or value == pytest.approx(-1 / 18, abs=0.005)


@pytest.mark.parametrize(
    ("game", "metric", "games", "optimum", "goal"),
    [
        ("shut-the-box", "table_wins", 1_000_000, 0.071432, 0.97),
        ("yacht", "score_mean", 20_000, 166.955, 0.93),
    ],
)
def test_it_nears_the_optimum(game, metric, games, optimum, goal):
    run = simkit.run(game, set={"strategies": "learned", "players": 1, "detail": 0}, games=games)
    row = run.estimates.query(f"metric == '{metric}'").iloc[0]
    print(f"\n{game}: {row['estimate']:.5g} ({row['low']:.5g} to {row['high']:.5g}) of {optimum}")
    assert row["estimate"] >= goal * optimum


@pytest.mark.parametrize(
    ("game", "games"), [("tough-luck", 1200), ("trump-the-loser", 6000), ("royal-hush", 200)]
)
@pytest.mark.parametrize("part", ["learned", "search:worlds=32"])
def test_guided_search_beats_its_parts(game, games, part):
    share, error = share_of(game, ["search:worlds=32,guide=learned", *[part] * 3], games)
    assert share > 0.25 + 2 * error


@pytest.mark.parametrize(("game", "players"), [("tough-luck", 4), ("trump-the-loser", 4), ("pig", 2)])
def test_four_times_the_effort_is_not_weaker(game, players):
    share, error = share_of(game, ["learned:effort=4", *["learned"] * (players - 1)], 40_000)
    assert share > 1 / players - 2 * error


@pytest.mark.parametrize("face_down", [2, 6])
def test_an_adapted_player_is_nearly_as_strong_as_one_trained_afresh(face_down, tmp_path):
    base = load_scenario(
        "tough-luck", set={"strategies": ["learned", *["basic"] * 3], "rotate": True, "detail": 0}
    )
    cell = vary(base, {"rules.face_down": face_down})
    adapted, afresh = (
        execute(replace(cell, trained_from=base), tmp_path / "adapted"),
        execute(cell, tmp_path / "afresh"),
    )
    swap = swap_of(adapted, afresh, "")
    print(
        f"\nface_down={face_down}: adapted {swap.newcomer.estimate:.4f}, afresh {swap.replaced.estimate:.4f}"
    )
    assert np.abs(swap.gain.estimate) < 0.02
