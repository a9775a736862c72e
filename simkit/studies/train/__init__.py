"""`train`: a player that learns the game, and how strong it becomes."""

from typing import Unpack

from simkit.scenario.loading import Source
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating
from simkit.studies.train.playing import DEFAULT_GAMES, play_training
from simkit.studies.train.report import TrainingReport, report_contents


def train(scenario: Source, *, effort: float = 1, **options: Unpack[Simulating]) -> TrainingReport:
    """Train a player by self-play, save it, and measure it against `random`, `basic` and its earlier self.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes. If its first strategy is `learned`, that
            one's `start`, `goal` and any `effort` or `seed` are used.
        effort: How much to train, as a multiple of the default.
        **options: Those of `simkit.run`. `out` is the file for the weights, and the report goes in a folder
            beside it. `seed` picks the player, and `games` is for each match that measures it.

    Returns:
        The written report, with the file of the `weights` and the `strategy` that plays them.
    """
    request = Request("train", [scenario], options, effort=None if effort == 1 else effort)
    return write_report(play_training(request.load(scenario, DEFAULT_GAMES), effort, request), TrainingReport)
