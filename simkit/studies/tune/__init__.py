"""`tune`: the smallest change of rules that meets the targets."""

from dataclasses import replace
from typing import Unpack

from simkit.scenario.loading import Source, count_of_games
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating
from simkit.studies.tune.playing import DEFAULT_MOST_GAMES, play_tuning
from simkit.studies.tune.report import TuneReport, report_contents


def tune(scenario: Source, *, budget: int | str | None = None, **options: Unpack[Simulating]) -> TuneReport:
    """Find the smallest change within a scenario's `[tune]` that meets its `[targets]`.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        budget: The most games to play in all; by default there is no limit.
        **options: Those of `simkit.run`. `games` is the most for one candidate; by default a million.

    Returns:
        The written report, with its `verdict`, the `changes`, and the `scenario_file` that has them.
    """
    request = Request("tune", [scenario], options, budget=budget)
    draft, own = request.draft(scenario, DEFAULT_MOST_GAMES), request.load(scenario, DEFAULT_MOST_GAMES)
    study = play_tuning(replace(draft, book=own.book), own, count_of_games("--budget", budget), request)
    return write_report(study, TuneReport)
