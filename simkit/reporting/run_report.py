"""The balance report of one run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.reporting.document import Document
from simkit.reporting.findings import Finding, headline_findings
from simkit.reporting.publishing import publish
from simkit.reporting.result_sections import result_sections
from simkit.reporting.setup_sections import caveat, method_section, setup_section
from simkit.reporting.wording import counted
from simkit.runs.stored import StoredRun


@dataclass(frozen=True)
class WrittenReport:
    html: Path
    markdown: Path
    estimates: list[Estimate]
    findings: list[Finding]


def write_run_report(run: StoredRun) -> WrittenReport:
    estimates = headline_estimates(run)
    findings = headline_findings(run.manifest, estimates)
    html, markdown = publish(_document(run, estimates, findings), run.folder)
    return WrittenReport(html, markdown, estimates, findings)


def _document(run: StoredRun, estimates: Sequence[Estimate], findings: Sequence[Finding]) -> Document:
    manifest, scenario = run.manifest, run.manifest.scenario
    named = scenario.name != manifest.game.name
    facts = [counted(scenario.players, "player"), counted(run.tally.games, "simulated game")]
    return Document(
        kind="Balance report",
        title=scenario.name if named else manifest.game.title,
        subtitle=" · ".join([manifest.game.title, *facts] if named else facts),
        findings=findings,
        caveat=caveat(manifest),
        sections=[
            *result_sections(manifest, run.tally, by_metric(estimates)),
            setup_section(manifest),
            method_section(manifest),
        ],
    )
