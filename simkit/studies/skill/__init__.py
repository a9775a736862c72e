"""`skill`: how much better play wins, and how much the opening deal decides."""

from typing import Unpack

from simkit.reporting.publishing import Report
from simkit.scenario.loading import Source
from simkit.studies.shared import efforts
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating
from simkit.studies.shared.runner import play_trials
from simkit.studies.skill.estimates import read_skill
from simkit.studies.skill.findings import skill_findings
from simkit.studies.skill.report import SKILL_METHOD, report_contents, skill_sections
from simkit.studies.skill.trials import DEFAULT_GAMES, EXPLOITING, SKILL, skill_trials


def skill(scenario: Source, *, effort: float | str | None = None, **options: Unpack[Simulating]) -> Report:
    """Show how much better play wins, and how much the opening deal decides.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        effort: Of its learned players; by default 1 at 100,000 games, and less with fewer. 0 leaves them out.
        **options: Those of `simkit.run`. `games` is for each cheap run; one with search gets a fraction.

    Returns:
        The written report.
    """
    request = Request("skill", [scenario], options, effort=effort)
    loaded = request.load(scenario, DEFAULT_GAMES)
    chosen = (
        min(efforts.effort_for(loaded.games), 1) if effort is None else efforts.checked_effort(effort, True)
    )
    return write_report(play_trials(request, loaded, skill_trials(loaded, loaded.games, chosen)), Report)
