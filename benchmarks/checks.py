"""What the checks cost a designer's own game: general engine, one core"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.kernels import simulator_for
from benchmarks.measuring import race, show_ratio
from simkit.compiler import rule
from simkit.contract import layout
from simkit.engine.spot_checks import CHECKED_FIRST
from simkit.loading.new_game.scaffolding import write_new_game

GAMES = {None: 200_000, "tough-luck": 50_000, "royal-hush": 10_000}  # the first is the starter


@contextmanager
def with_bounds_checks_alone() -> Iterator[None]:
    """Nothing written into the rules, and no count of the seats."""
    with (
        patch.object(rule, "guard", lambda function: None),
        patch.object(layout, "players_field", lambda names: None),
    ):
        yield


def main() -> None:
    for game, games in GAMES.items():
        _compare(game, games)


def _compare(game: str | None, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        checked = simulator_for(str(write_new_game("checked", game, Path(folder))))
        with with_bounds_checks_alone():
            bare = simulator_for(str(write_new_game("bare", game, Path(folder))))
    name = f"a copy of {game}" if game else "the starter game"
    contestants = {
        f"{name}, checked": lambda: checked.play(CHECKED_FIRST, games).count,
        f"{name}, with bounds checks alone": lambda: bare.play(CHECKED_FIRST, games, "none").count,
    }
    ours, theirs = race(contestants, "games a second").values()
    show_ratio(f"{name}, checked against not", ours, theirs, 0.9)
