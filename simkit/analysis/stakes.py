"""What a game is played for, wins or score, and how much of that is a lot."""

import math
from dataclasses import dataclass

from simkit.analysis.winning import wins_in_a_game
from simkit.runs.storage.stored import StoredRun

_EXCESS = 0.25  # of a fair share


@dataclass(frozen=True)
class Stakes:
    is_score: bool = False
    whole: float = 1  # a win, or what stands for one in score
    fair_share: float = 1  # of that, for one seat

    @property
    def excess(self) -> float:
        """More than any one card should decide."""
        return _EXCESS * self.fair_share


def stakes_of(run: StoredRun) -> Stakes:
    """A score is set against its usual size, or against twice its spread where it lies round 0."""
    players = run.manifest.scenario.players
    if run.manifest.game.goal != "score":
        return Stakes(False, 1, (wins_in_a_game(run.tally) if run.tally.finished else 1) / players)
    counts = [each for seat in range(players) for each in run.tally.values.get(("score", seat), {}).items()]
    seen = sum(count for _, count in counts) or 1
    mean = sum(score * count for score, count in counts) / seen
    spread = math.sqrt(sum((score - mean) ** 2 * count for score, count in counts) / seen)
    size = max(abs(mean), 2 * spread)
    return Stakes(True, size, size)
