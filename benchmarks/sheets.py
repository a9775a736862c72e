"""Tough Luck as a Palace sheet against the hand-written game, and a large sheet: general engine, one core"""

import tempfile
from pathlib import Path

from benchmarks.kernels import games_played
from benchmarks.measuring import race, show_ratio
from simkit.source_tree import RULEBOOKS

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
    _large_sheet()


def _large_sheet() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "large.csv")
        rows = (f"spare {n},0,action,{n % 7 + 1},,draw {n % 3 + 1},,,\n" for n in range(490))
        sheet.write_text(
            (RULEBOOKS / "deck_builder" / "base.csv").read_text("utf-8") + "".join(rows), "utf-8"
        )
        contestants = {
            "deck-builder, 500 kinds": games_played("deck-builder", 10_000, decks=[str(sheet)]),
            "deck-builder, its own ten": games_played("deck-builder", 10_000),
        }
    large, usual = race(contestants, "games a second").values()
    show_ratio("500 kinds, ten in play, against the default", large, usual, 0.7)
