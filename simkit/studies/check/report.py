"""The report of `check`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from simkit.analysis.estimates import Estimate, data_frame
from simkit.analysis.groups import roles_are_inseparable, sides_keep_seats
from simkit.analysis.headline import headline_estimates
from simkit.analysis.targets import TargetResult, overall
from simkit.analysis.verdicts import Verdict, games_to_settle
from simkit.plurals import counted
from simkit.reporting.document import Contents, Paragraph, Section, Summary
from simkit.reporting.findings import Finding, cut_off_findings, next_step
from simkit.reporting.next_steps import TO_TUNE, evening_out, step_with_rules
from simkit.reporting.publishing import Report
from simkit.reporting.sections.targets import (
    TARGETS,
    by_target,
    cut_off_note,
    target_facts,
    target_findings,
    target_table,
    worst,
)
from simkit.reporting.sections.untested import BETTER_PLAYERS, unused_card_findings
from simkit.reporting.teams import confounded, inseparable
from simkit.reporting.wording import capitalised, entrant_name, percent, printable
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.scenario.target import BEHIND_A_GAP
from simkit.studies.check.estimates import WATCHED, Checked, CheckNotes, with_looks
from simkit.studies.shared.commands import again_with, on_the_scenario
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

if TYPE_CHECKING:
    from pandas import DataFrame


SEVERAL_LOOKS = (
    "Games were added in steps until the targets were decided. Every look is another chance to be fooled, so "
    "these intervals are widened to hold at all the looks together."
)
_WORST_FIRST = [Verdict.MISSED, Verdict.UNDECIDED, Verdict.MET]


class CheckReport(Report):
    """The report of a check, which ends in a verdict."""

    @property
    def verdict(self) -> str:
        """`met`, `missed` or `undecided`, for all the targets together."""
        return str(self._contents.facts["verdict"])

    @property
    def targets(self) -> "DataFrame":
        """A row for each figure that a target covers, with its limits and its own verdict."""
        return data_frame(self._contents.facts["targets"])


def report_contents(study: StoredStudy) -> Contents:
    played = [(variant, run) for variant, run in study.played() if variant.role.part != WATCHED]
    checked, looked_at = Checked(played), with_looks(played)
    manifest, games = checked.runs[0].manifest, sum(run.tally.games for run in checked.runs)
    table = target_table(checked.results, manifest.game)
    untested = [finding for _, run in study.played(WATCHED) for finding in unused_card_findings(run)]
    findings = [*_target_findings(checked), *untested]
    findings += cautions(checked.runs, checked.results, CheckNotes.of(study.manifest.notes))
    document = study_document(
        study,
        kind="Check of targets",
        title=printable(study.manifest.name),
        subtitle=f"{manifest.game.title} · {counted(games, 'simulated game')}",
        findings=[*findings, _next_step(checked, study.manifest, bool(untested))],
        sections=[Section(TARGETS, "Are the targets met?", [Paragraph(cut_off_note(checked.runs)), table])],
        manifests=[manifest],
        method=[SEVERAL_LOOKS] if any(each.looks > 1 for each in looked_at) else [],
        compared=looked_at,
    )
    verdict = overall(checked.results)
    if verdict is Verdict.MET and not study.manifest.complete:
        verdict = Verdict.UNDECIDED
    facts = {"verdict": verdict.value, "games": games, "targets": target_facts(checked.results)}
    estimates = [result.row for result in checked.results]
    return Contents(document, estimates, facts=facts, summary=verdict_summary(verdict))


def _target_findings(checked: Checked) -> list[Finding]:
    """Those that are missed come first, and a gap that is missed says who is at its ends."""
    findings = []
    told = target_findings(checked.results, checked.runs[0].manifest.game)
    for finding, results in zip(told, by_target(checked.results).values(), strict=True):
        if shares := _at_the_ends(checked, worst(results)):
            worst_off, best = shares
            who = f"{entrant_name(best)} wins {percent(best).value} of games"
            point = f"{capitalised(who)}, and {entrant_name(worst_off)} wins {percent(worst_off).value}."
            finding = replace(finding, points=[point])
        findings.append(finding)
    return sorted(findings, key=lambda finding: _WORST_FIRST.index(finding.verdict or Verdict.MET))


def _at_the_ends(checked: Checked, result: TargetResult) -> list[Estimate]:
    """The worst and the best seat or role, where a gap between them is too wide."""
    metric = BEHIND_A_GAP.get(result.row.metric)
    if not metric or result.row.low <= result.tolerance.max:
        return []
    run = next(run for run in checked.runs if run.manifest.scenario.players == result.players)
    rows = [row for row in headline_estimates(run) if row.metric == metric and row.games]
    return [pick(rows, key=lambda row: row.estimate) for pick in (min, max)]


def _next_step(checked: Checked, study: StudyManifest, is_untested: bool) -> Finding:
    obstacle, manifest = worst(checked.results), checked.runs[0].manifest
    if is_untested:
        return next_step(BETTER_PLAYERS, again_with(study, "--set", "strategies=learned"))
    if obstacle.verdict is Verdict.MET:
        sentence = "Change nothing. Use simkit audit, to see that it holds for other players."
        return next_step(sentence, on_the_scenario(study, "audit", {}))
    if obstacle.verdict is Verdict.MISSED:
        if manifest.scenario.seats_are_confounded and obstacle.row.metric in BEHIND_A_GAP:
            sentence = "Change nothing yet. Check again with rotate = true, so that nobody keeps one seat."
            return next_step(sentence, again_with(study, "--set", "rotate=true"))
        shares = _at_the_ends(checked, obstacle)
        return step_with_rules(f"{evening_out(shares)} {TO_TUNE}" if shares else TO_TUNE, manifest)
    if obstacle.moot or obstacle.hopeless:
        return next_step("Make sure that games end, and that somebody can win them. Then check again.")
    needed = games_to_settle(obstacle.row, obstacle.tolerance)
    if not needed or obstacle.target.traced:
        return next_step(
            "The figure is about at its limit. Ease the target, or change a rule to get clear of it."
        )
    flag = "--games" if "--games" in (study.command or "").split() else "--max-games"
    return next_step("Change nothing yet. Play more games.", again_with(study, flag, needed))


def verdict_summary(verdict: Verdict, scenario_file: Path | None = None) -> Summary:
    return Summary(f"Targets: {verdict}", verdict=verdict, scenario_file=scenario_file)


def cautions(runs: Sequence[StoredRun], results: Sequence[TargetResult], notes: CheckNotes) -> list[Finding]:
    """What could make a verdict mean less than it seems to."""
    metrics, findings = {result.target.metric for result in results}, []
    if notes.default_targets:
        sentence = (
            "The scenario sets no limits, so these are simkit's defaults. Set your own under [targets]."
        )
        findings.append(Finding(sentence, None, TARGETS, title="Whose targets are these?"))
    if "unfinished" not in metrics:
        findings += cut_off_findings((row for run in runs for row in headline_estimates(run)), TARGETS)
    for manifest in [run.manifest for run in runs if run.manifest.scenario.seats_are_confounded][:1]:
        by_role = manifest.scenario.roles_keep_seats
        if metrics & {"seat_gap", "seat_ratio"} or (
            by_role and "role_gap" in metrics and manifest.has_rivals
        ):
            title = "Seat or role?" if by_role else "Seat or strategy?"
            findings.append(Finding(confounded(manifest), None, TARGETS, title=title, is_warning=True))
    if "role_gap" in metrics and any(roles_are_inseparable(run.tally, run.manifest) for run in runs):
        findings.append(Finding(inseparable(runs[0].manifest), None, TARGETS, title="Are roles compared?"))
    if notes.default_targets and runs:
        findings += _unjudged_win_rate(runs[0])
    return findings


def _unjudged_win_rate(run: StoredRun) -> list[Finding]:
    """How hard a game should be, for the table or for a secret side, is the designer's to say."""
    game = run.manifest.game
    if not (game.cooperative or (game.sides and not sides_keep_seats(run.tally, run.manifest))):
        return []
    metric, whose = ("table_wins", "the table") if game.cooperative else ("side_win", "each side")
    sentence = (
        f"No default says how often {whose} should win, so that is not judged. To judge it, add a target "
        f"such as {metric} = {{ min = 0.4, max = 0.6 }}."
    )
    return [Finding(sentence, None, TARGETS, title="Is the win rate judged?")]
