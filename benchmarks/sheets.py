"""Tough Luck as a Palace sheet against the hand-written game: general engine, four players, one core"""

from pathlib import Path

from benchmarks.kernels import games_played
from benchmarks.measuring import race, show_ratio

SHEET = Path(__file__).parents[1] / "scenarios" / "palace" / "tough-luck.toml"
GAMES = {"basic": 50_000, "random": 10_000}


def main() -> None:
    for strategy, games in GAMES.items():
        contestants = {
            f"sheet, {strategy}": games_played("palace", games, extends=str(SHEET), strategies=strategy),
            f"hand-written, {strategy}": games_played("tough-luck", games, strategies=strategy),
        }
        sheet, written = race(contestants, "games a second").values()
        show_ratio(f"sheet against hand-written, {strategy}", sheet, written, 0.5)
