"""Which findings and sections a run's report has, and in what order."""

from collections.abc import Sequence

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.analysis.sharing import wins_are_shared
from simkit.analysis.traced.detail import Detail
from simkit.analysis.winning import wins_in_a_game
from simkit.plurals import counted
from simkit.reporting.charts.style import default_style
from simkit.reporting.document import Contents, Document, Paragraph, Section
from simkit.reporting.findings import Finding, headline_findings
from simkit.reporting.next_steps import run_next_step
from simkit.reporting.run_report.card_use import card_use_sections
from simkit.reporting.run_report.cards import card_findings, card_sections
from simkit.reporting.run_report.choices import elimination, play_findings, play_sections
from simkit.reporting.run_report.lead import lead_findings, lead_sections
from simkit.reporting.run_report.own_figures import figure_sections, story_sections
from simkit.reporting.run_report.results import result_sections
from simkit.reporting.sections.estimates import Rows
from simkit.reporting.sections.left_out import left_out_sections, with_left_out
from simkit.reporting.sections.players import trained_once_findings, with_no_bot_warning
from simkit.reporting.sections.setup import caveat, method_section, setup_section
from simkit.reporting.sections.shared_wins import Played, sharing_sections, with_sharing
from simkit.reporting.sections.targets import TARGETS, run_target_findings, run_target_results, target_table
from simkit.reporting.sections.untested import unused_card_findings
from simkit.runs.storage.stored import StoredRun


@default_style()
def run_contents(run: StoredRun) -> Contents:
    run.require_own_deals()
    manifest, scenario, detail = run.manifest, run.manifest.scenario, Detail(run)
    estimates = [*headline_estimates(run), *detail.estimates()]
    rows, edges = by_metric(estimates), detail.joint_dealt_edges()
    named = scenario.name != manifest.game.name
    facts = [counted(scenario.players, "player"), counted(run.tally.games, "simulated game")]
    if 0 < scenario.detail < run.tally.games:
        facts.append(f"the first {scenario.detail:,} traced for leads, moves and cards")
    results = run_target_results(run, estimates, detail)
    targets = Section(TARGETS, "Are the targets met?", [target_table(results, manifest.game)])
    findings = headline_findings(manifest, estimates, run.tally) + run_target_findings(results, manifest.game)
    findings = with_left_out([Played(run)], with_sharing([Played(run)], findings))
    findings = with_no_bot_warning(run.manifest, findings) + trained_once_findings([run.manifest])
    findings += [*unused_card_findings(run), *_findings(run, rows, edges)]
    document = Document(
        kind="Balance report",
        title=scenario.name if named else manifest.game.title,
        subtitle=" · ".join([manifest.game.title, *facts] if named else facts),
        findings=[*findings, run_next_step(manifest, findings, estimates)],
        caveat=caveat(manifest),
        sections=[
            *([targets] if results else []),
            *result_sections(manifest, run.tally, rows),
            *left_out_sections([Played(run)]),
            *sharing_sections([Played(run)]),
            *(_questions(run, rows, edges) if run.tally.finished else []),
            *story_sections(manifest),
            setup_section(manifest),
            method_section(manifest),
        ],
    )
    return Contents(document, estimates, facts=manifest.summary())


def _findings(run: StoredRun, rows: Rows, edges: Sequence[Estimate]) -> list[Finding]:
    """Those from the traced games, in the order that they deserve a place."""
    manifest = run.manifest
    lead, play = lead_findings(rows), play_findings(manifest, rows)
    return [
        *card_findings(manifest, edges, wins_are_shared(rows), wins_in_a_game(run.tally)),
        *(play + lead if elimination(manifest, rows) else lead + play),
    ]


def _questions(run: StoredRun, rows: Rows, edges: Sequence[Estimate]) -> list[Section]:
    manifest = run.manifest
    sections = [
        *card_sections(manifest, edges, wins_are_shared(rows)),
        *card_use_sections(run),
        *lead_sections(manifest, run.tally, rows),
        *play_sections(manifest, rows),
        *figure_sections(manifest, run.tally, rows),
    ]
    if not any(row.games for row in rows.get("sitting_out", ())):
        advice = (
            "No finished game was traced move by move, so this report says nothing of leads, choices, moves "
            "or cards. To add them, run it again with a larger detail setting, such as "
            f"--set detail={max(50_000, 10 * manifest.scenario.detail)}."
        )
        sections.append(Section("untraced", "What is not measured?", [Paragraph(advice)]))
    return sections
