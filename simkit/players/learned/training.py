"""The parameters that say which weights a learned player gets."""

from typing import Literal

from simkit.contract.limits import MAX_SEED
from simkit.contract.options import Group, option

TRAINING = "Training "  # how the label of its progress starts
STAGES = {"sixteenth": 1 / 16, "eighth": 1 / 8, "quarter": 1 / 4, "half": 1 / 2}


class Training(Group):
    effort: float = option(1.0, "How much it trains, as a multiple of the default", min=0.001, max=1000)
    start: Literal["basic", "nothing"] = option("basic", "Whether it is told what `basic` would do")
    goal: Literal["game", "win", "score", "not_last"] = option(
        "game", "What it plays for; `game` is the game's own goal"
    )
    seed: int = option(0, "Another seed trains another player", max=MAX_SEED)
    stage: Literal["end", "half", "quarter", "eighth", "sixteenth"] = option(
        "end", "The player as it was this far through its training"
    )
    adapts: bool = option(True, "Whether it first learns to do without the cards in its `ban`")
