"""Runs, reports and replays as the terminal shows them."""

from typing import TYPE_CHECKING

from simkit.cli.terminal import bullets, heading, next_step, say
from simkit.plurals import counted

if TYPE_CHECKING:
    from simkit.outcomes.audits import AuditReport
    from simkit.outcomes.reports import Report
    from simkit.outcomes.runs import Replay, Run
    from simkit.outcomes.verdicts import CheckReport, TuneReport

_FEW_TRACED = 0.01  # of the games
_SHORTEST_TIMED = 1.0  # seconds; a shorter run is mostly getting under way


def run(outcome: "Run") -> None:
    facts = outcome.to_dict()
    scenario, stored, played = facts["scenario"], facts["games"], outcome.games_played
    strategies = ", ".join(dict.fromkeys(scenario["strategies"]))
    size = f"{counted(stored, 'game')}, {counted(scenario['players'], 'player')}"
    heading(f"{scenario['name']}: {size} ({strategies})")
    bullets(outcome.findings)
    say()
    if played:
        traced = max(0, min(scenario["detail"], stored) - (stored - played))
        say(_pace(played, traced, outcome.seconds))
    if played < stored:
        say(f"Kept {counted(stored - played, 'game')} from an earlier run.")
    say(f"Engine: {' and '.join(facts['engines'])}")
    say(f"Stored in {outcome.folder}")
    next_step("For the full report", "report", outcome.folder)


def _pace(played: int, traced: int, seconds: float) -> str:
    """A rate is given only where it says how long more games would take."""
    took = f"Played and stored {counted(played, 'game')} in {seconds:.2f} s"
    if traced > _FEW_TRACED * played:
        which = "all" if traced == played else f"the first {traced:,}"
        return f"{took}, tracing {which} move by move. Games beyond the `detail` setting are much quicker."
    if seconds < _SHORTEST_TIMED:
        return f"{took}."
    return f"{took}: {float(f'{played / seconds:.3g}'):,.0f} games a second."


def report(outcome: "Report", *remarks: str) -> None:
    for opening, points in outcome.outline():
        bullets([opening])
        bullets(points, indent="  ")
    bullets(remarks)
    say()
    say(f"Wrote {outcome.markdown}")
    say(f"Wrote {outcome.html} (open it in a browser)")


def audit(outcome: "AuditReport") -> None:
    report(outcome, outcome.uncertain)


def verdict(outcome: "CheckReport") -> None:
    heading(f"Targets: {outcome.verdict}")
    report(outcome)


def tuning(outcome: "TuneReport") -> None:
    verdict(outcome)
    say(f"Wrote {outcome.scenario_file}")
    next_step("To play it", "run", outcome.scenario_file)


def replay(outcome: "Replay") -> None:
    heading(f"Game {outcome.game}, turns: {outcome.turns:,}")
    for line in outcome.lines:
        say(line)
    say(outcome.result)
