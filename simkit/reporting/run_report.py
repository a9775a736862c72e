"""The balance report of one run."""

from collections.abc import Sequence

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.reporting.document import Document
from simkit.reporting.findings import Finding, headline_findings
from simkit.reporting.publishing import Contents
from simkit.reporting.result_sections import result_sections
from simkit.reporting.setup_sections import caveat, method_section, setup_section
from simkit.reporting.wording import counted
from simkit.runs.stored import StoredRun


def run_contents(run: StoredRun) -> Contents:
    estimates = headline_estimates(run)
    findings = headline_findings(run.manifest, estimates)
    return Contents(_document(run, estimates, findings), estimates, facts=run.manifest.summary())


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
