"""The wait after an edit: `simkit run` with 1,000 games of a copy of Tough Luck, on every core"""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.measuring import run_command, show_goal
from simkit.loading.new_game.scaffolding import write_new_game

ROUNDS = 5
RULE = "def burn_pile(state: State) -> None:\n"


def _first_edited_and_warm() -> list[float]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SIMKIT_CACHE_DIR=f"{folder}/cache"):
        game = write_new_game("my-luck", "tough-luck", Path(folder))

        def seconds() -> float:
            return run_command(
                "run", game, "--games", 1000, "--out", Path(folder, "run"), "--overwrite"
            ).seconds

        first, source = seconds(), game.read_text("utf-8")
        assert RULE in source
        game.write_text(source.replace(RULE, f"{RULE}    state.score[state.seat] += 0\n"), "utf-8")
        return [first, seconds(), seconds()]


def main() -> None:
    rounds = [_first_edited_and_warm() for _ in range(ROUNDS)]
    for first, edited, warm in rounds:
        print(
            f"  with an empty cache {first:.1f} s, after editing one rule {edited:.1f} s, again {warm:.1f} s"
        )
    show_goal("the first run over a warm one", [first / warm for first, _, warm in rounds], 4, True, "x")
    show_goal(
        "a run after an edit over a warm one", [edited / warm for _, edited, warm in rounds], 3, True, "x"
    )
