"""The sheet-driven games against the hand-written Tough Luck, and against a separate simulation."""

import math
from pathlib import Path

import numpy as np
import pytest

from simkit.engine.simulator import Simulator
from tests.rulebooks.tables import assert_mean_matches, table_of

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "palace"
DECKS = ("tough-luck", "tough-luck-2")


def both_tables(deck, players, strategy):
    seating = {"players": players, "strategies": strategy}
    sheet = table_of("palace", extends=str(SCENARIOS / f"{deck}.toml"), **seating)
    return sheet, table_of("tough-luck", decks=[deck], **seating)


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("strategy", ["basic", "random"])
def test_tough_luck_as_a_sheet_plays_the_very_same_games(deck, strategy):
    for players in range(2, 7):
        sheet, written = (Simulator(table, 5).play(0, 500) for table in both_tables(deck, players, strategy))
        assert np.array_equal(sheet.winners, written.winners)
        for name in ("turns", "pickups"):
            assert np.array_equal(sheet.game_values[name], written.game_values[name])


@pytest.mark.slow
@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("players", range(2, 7))
def test_tough_luck_as_a_sheet_agrees_on_other_seeds(deck, players):
    """With one seed the games would be the same, and the test could hardly fail."""
    tables = both_tables(deck, players, "random")
    results = [Simulator(table, seed).play(0, 1_000_000) for seed, table in enumerate(tables)]
    sheet, written = (np.vstack([each.game_values["turns"], each.wins]) for each in results)
    errors = np.hypot(sheet.std(axis=1), written.std(axis=1)) / math.sqrt(sheet.shape[1])
    distances = (sheet.mean(axis=1) - written.mean(axis=1)) / errors
    print(f"\n{deck}, {players} players: {sheet[0].mean():.2f} and {written[0].mean():.2f} turns")
    print(f"standard errors apart, for turns and then each seat: {distances.round(1)}")
    assert np.abs(distances).max() <= 4


@pytest.mark.parametrize("games", [40_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("strategy", "turns"), [("money", 16.805), ("money:card=library", 14.931)])
def test_the_solo_deck_builder_takes_as_long_as_the_reference(strategy, turns, games):
    found = (
        Simulator(table_of("deck-builder", players=1, strategies=strategy), 0)
        .play(0, games)
        .game_values["turns"]
    )
    print(f"\n{strategy}: {found.mean():.3f} +/- {found.std() / math.sqrt(games):.3f} turns")
    assert_mean_matches("turns", found, turns, 0.003)
