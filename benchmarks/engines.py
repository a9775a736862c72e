"""Lanes against the general engine: Tough Luck, four `basic` players, one core"""

from typing import Any

from benchmarks.kernels import games_played
from benchmarks.measuring import race, show_ratio

CASES: list[tuple[str, dict[str, Any], int, float]] = [
    ("default", {}, 100_000, 3),
    ("mixed decks", {"decks": ["tough-luck", "tough-luck-2"]}, 50_000, 1.5),
    ("scoring", {"rules": {"scoring": "points"}}, 25_000, 1.5),
]


def main() -> None:
    for name, settings, games, goal in CASES:
        contestants = {
            f"{name}, {engine}": games_played("tough-luck", games, engine == "lanes", **settings)
            for engine in ("lanes", "general")
        }
        lanes, general = race(contestants, "games a second").values()
        show_ratio(f"lanes against general, {name}", lanes, general, goal)
