"""Means, with their standard errors, from separate simulators of the same rules, for four players."""

import pytest

from simkit.engine.results import End
from simkit.engine.simulator import Simulator
from tests.rulebooks.tables import assert_mean_matches, table_of, win_shares

REFERENCES = {
    "default": (
        {},
        1_000_000,
        {"turns": (81.720, 0.007), "pickups": (7.823, 0.002), "unfinished": (58e-6, 2e-6)},
        ([0.2731, 0.2509, 0.2406, 0.2354], 0.0002),
    ),
    "random": (
        {"strategies": "random"},
        500_000,
        {"turns": (199.36, 0.06), "pickups": (29.745, 0.012)},
        ([0.2779, 0.2445, 0.2438, 0.2338], 0.0003),
    ),
    "second deck": (
        {"decks": ["tough-luck-2"]},
        500_000,
        {"turns": (95.086, 0.017), "pickups": (7.420, 0.003)},
        ([0.2570, 0.2507, 0.2473, 0.2450], 0.0003),
    ),
    "match": (
        {"rules": {"scoring": "points"}},
        500_000,
        {"turns": (363.85, 0.09), "pickups": (34.834, 0.015), "rounds": (4.452, 0.001)},
        ([0.2573, 0.2492, 0.2477, 0.2455], 0.0004),
    ),
}


@pytest.mark.parametrize(("scenario", "games", "means", "wins"), REFERENCES.values(), ids=REFERENCES)
def test_the_reference_figures_are_reproduced(scenario, games, means, wins):
    results = Simulator(table_of("tough-luck", **scenario), 0).play(0, games)
    columns = {**results.game_values, "unfinished": results.end == End.TURN_CAP}
    for name, reference in means.items():
        assert_mean_matches(name, columns[name], *reference)
    shares, error = wins
    for seat, (values, share) in enumerate(zip(win_shares(results), shares, strict=True)):
        assert_mean_matches(f"seat {seat}'s win share", values, share, error)
