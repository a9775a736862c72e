"""Runs, reports and replays as the terminal shows them."""

from typing import TYPE_CHECKING

from simkit.cli.terminal import bullets, heading, next_step, say
from simkit.plurals import counted

if TYPE_CHECKING:
    from simkit.outcomes.audits import AuditReport
    from simkit.outcomes.reports import Report
    from simkit.outcomes.runs import Replay, Run
    from simkit.outcomes.verdicts import CheckReport, TuneReport


def run(outcome: "Run") -> None:
    facts = outcome.to_dict()
    scenario, stored, played = facts["scenario"], facts["games"], outcome.games_played
    strategies = ", ".join(dict.fromkeys(scenario["strategies"]))
    size = f"{counted(stored, 'game')}, {counted(scenario['players'], 'player')}"
    heading(f"{scenario['name']}: {size} ({strategies})")
    bullets(outcome.findings)
    say()
    if played:
        speed = float(f"{played / outcome.seconds:.3g}")
        say(f"Played {counted(played, 'game')} in {outcome.seconds:.2f} s: {speed:,.0f} games a second.")
    if played < stored:
        say(f"Kept {counted(stored - played, 'game')} from an earlier run.")
    say(f"Engine: {' and '.join(facts['engines'])}")
    say(f"Stored in {outcome.folder}")
    next_step("For the full report", "report", outcome.folder)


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
