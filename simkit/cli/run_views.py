"""Runs, reports and replays as the terminal shows them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.cli.terminal import bullets, heading, next_step, say
from simkit.plurals import counted

if TYPE_CHECKING:
    from simkit.api.replaying import Replay
    from simkit.api.running import Run
    from simkit.reporting.document import Summary
    from simkit.reporting.findings import Finding
    from simkit.reporting.publishing import Report

_FEW_TRACED = 0.01  # of the games
_SHORTEST_TIMED = 1.0  # seconds; a shorter run is mostly getting under way


def run(outcome: "Run") -> None:
    from simkit.reporting.sections.players import NO_BOT  # `simkit --help` need not wait for it

    facts = outcome.to_dict()
    scenario, stored, played = facts["scenario"], facts["games"], outcome.games_played
    strategies = ", ".join(dict.fromkeys(scenario["strategies"]))
    size = f"{counted(stored, 'game')}, {counted(scenario['players'], 'player')}"
    findings = list(outcome._findings)
    if findings and findings[0].text.startswith(NO_BOT):
        say(findings.pop(0).text)
        say()
    heading(f"{scenario['name']}: {size} ({strategies})")
    _findings(findings)
    say()
    if played:
        traced = max(0, min(scenario["detail"], stored) - (stored - played))
        say(_pace(played, traced, outcome.seconds))
    if played < stored:
        say(f"Kept {counted(stored - played, 'game')} from an earlier run.")
    say(f"Engine: {' and '.join(facts['engines'])}")
    say(f"Stored in {outcome.folder}")
    next_step("For the full report", "report", outcome.folder)


def _findings(findings: Sequence["Finding"], remarks: Sequence[str] = ()) -> None:
    from simkit.reporting.first_screen import first_screen

    screen = first_screen(findings)
    for finding in screen.shown:
        if not finding.is_next_step:
            _finding(finding)
    bullets(remarks)
    if screen.folded:
        bullets([f"The report has {counted(len(screen.folded), 'more finding')}."])
    for finding in screen.shown:
        if finding.is_next_step:
            _finding(finding, f"{finding.title} ")


def _finding(finding: "Finding", lead: str = "") -> None:
    bullets([lead + finding.sentence])
    bullets(finding.points, indent="  ")
    if finding.command:
        say(f"    {finding.command}")  # never wrapped, so that it can be pasted


def _pace(played: int, traced: int, seconds: float) -> str:
    """A rate is given only where it says how long more games would take."""
    took = f"Played and stored {counted(played, 'game')} in {seconds:.2f} s"
    if traced > _FEW_TRACED * played:
        which = "all" if traced == played else f"the first {traced:,}"
        return f"{took}, tracing {which} move by move. Games beyond the `detail` setting are much quicker."
    if seconds < _SHORTEST_TIMED:
        return f"{took}."
    return f"{took}: {float(f'{played / seconds:.3g}'):,.0f} games a second."


def report(outcome: "Report", summary: "Summary | None" = None) -> None:
    if summary and summary.heading:
        heading(summary.heading)
    _findings(outcome._contents.document.findings, summary.remarks if summary else ())
    say()
    say(f"Wrote {outcome.markdown}")
    say(f"Wrote {outcome.html} (open it in a browser)")
    if summary and summary.scenario_file:
        say(f"Wrote {summary.scenario_file}")
        next_step("To play it", "run", summary.scenario_file)


def replay(outcome: "Replay") -> None:
    heading(f"Game {outcome.game}, turns: {outcome.turns:,}")
    for line in outcome.lines:
        say(line)
    say(outcome.result)
