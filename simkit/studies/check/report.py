"""The report of `check`."""

from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.document import Document, Paragraph, Section
from simkit.reporting.publishing import Contents
from simkit.reporting.sections.setup import caveat, setup_section, study_method_section
from simkit.reporting.sections.targets import (
    TARGETS,
    cautions,
    cut_off_note,
    target_facts,
    target_findings,
    target_table,
)
from simkit.reporting.wording import printable
from simkit.studies.check.playing import read_check
from simkit.studies.shared.stored import StoredStudy

SEVERAL_LOOKS = (
    "Games were added in steps until the targets were decided. Every look is another chance to be fooled, so "
    "these intervals are widened to hold at all the looks together."
)


def check_contents(study: StoredStudy) -> Contents:
    checked = read_check(study)
    manifest, games = checked.runs[0].manifest, sum(run.tally.games for run in checked.runs)
    table = target_table(checked.readings, manifest.game)
    document = Document(
        kind="Check of targets",
        title=printable(study.manifest.name),
        subtitle=f"{manifest.game.title} · {counted(games, 'simulated game')}",
        findings=target_findings(checked.readings, manifest.game)
        + cautions(checked.runs, checked.readings, study.manifest.notes),
        caveat=caveat(manifest),
        sections=[
            Section(TARGETS, "Are the targets met?", [Paragraph(cut_off_note(checked.runs)), table]),
            setup_section(manifest),
            study_method_section(study.manifest, [SEVERAL_LOOKS] if checked.looks > 1 else []),
        ],
    )
    unproved = checked.verdict is Verdict.MET and not study.manifest.complete
    verdict = Verdict.UNDECIDED if unproved else checked.verdict
    facts = {"verdict": verdict.value, "games": games, "targets": target_facts(checked.readings)}
    return Contents(document, [reading.row for reading in checked.readings], facts=facts)
