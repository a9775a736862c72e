"""`cards`: what each card is worth, and what its number of copies does to the game."""

from typing import Unpack

from simkit.reporting.publishing import Report
from simkit.scenario.loading import Source
from simkit.studies.cards.estimates import read_cards
from simkit.studies.cards.findings import cards_findings
from simkit.studies.cards.report import CARDS_METHOD, cards_sections, report_contents
from simkit.studies.cards.trials import CARDS, card_trials
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating
from simkit.studies.shared.runner import identity, start_study


def cards(scenario: Source, **options: Unpack[Simulating]) -> Report:
    """Show what each card and move is worth, and what one copy more, one fewer and none do to the game.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        **options: Those of `simkit.run`. `games` is for each run; fewer by default with more cards.

    Returns:
        The written report. Each of its `differences` is a changed deck minus the unchanged one.
    """
    request = Request("cards", [scenario], options)
    loaded = request.load(scenario)
    trials = card_trials(loaded)
    with start_study(request, loaded.name, {"scenario": identity(loaded)}, trials[:2]) as runner:
        for planned in card_trials(loaded, next_best=False) if runner.is_of_first_release else trials:
            runner.play_trial(planned.with_games(loaded.games) if "games" in loaded.written else planned)
    return write_report(runner.stored, Report)
