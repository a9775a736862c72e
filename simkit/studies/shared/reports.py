"""What every study's report has, round the findings and sections that are the study's own."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis.differences import Side
from simkit.analysis.precision import Precision
from simkit.analysis.verdicts import Verdict
from simkit.errors import InputError, RunError
from simkit.plurals import counted
from simkit.reporting.charts.style import default_style
from simkit.reporting.document import Block, Bullets, Contents, Document, Paragraph, Section
from simkit.reporting.findings import METHOD, Finding, precision_in_words
from simkit.reporting.first_screen import next_steps_last
from simkit.reporting.publishing import R, publish
from simkit.reporting.sections.left_out import left_out_sections, with_left_out
from simkit.reporting.sections.players import trained_once_findings, with_no_bot_warning
from simkit.reporting.sections.setup import SETUP_TITLE, caveat, setup_section, study_method_section
from simkit.reporting.sections.shared_wins import Played, sharing_sections, with_sharing
from simkit.reporting.strategy_names import PlainNames
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Notes
from simkit.studies.interface import registered_studies
from simkit.studies.shared.stored import StoredStudy


class PrecisionNotes(Notes):
    precision: dict[str, int | float] | None = None  # the half-widths that were asked for, by metric


@default_style()
def contents_of(study: StoredStudy) -> Contents:
    manifest = study.manifest
    if manifest.kind not in registered_studies():
        raise InputError(f"{study.folder} holds a kind of study that this simkit does not know; upgrade it")
    if not study.played():
        raise RunError(
            f"{study.folder} holds no finished run yet; give its `simkit {manifest.kind}` command again"
        )
    contents = registered_studies()[manifest.kind].report_contents(study)
    facts = {"kind": manifest.kind, "complete": manifest.complete, **contents.facts}
    return replace(contents, facts=facts, of_study=True)


def write_report(study: StoredStudy, result: type[R]) -> R:
    return publish(contents_of(study), study.folder, result)


def study_document(
    study: StoredStudy,
    *,
    kind: str,
    title: str,
    subtitle: str,
    findings: Sequence[Finding],
    sections: Sequence[Section],
    manifests: Sequence[Manifest],
    method: Sequence[str] = (),
    setup_title: str = SETUP_TITLE,
    compared: Sequence[Played] = (),
    alike: int = 1,
    foremost: StoredRun | None = None,
    speaks_of_training: bool = False,
    answer_leads: bool = False,
) -> Document:
    """Adds shared wins, what was played, how it was measured, and a warning if the study is partial.

    The setup shown is the first of `manifests`, and the caveat names the strategies of them all. Shared wins
    are told for each `compared` run; without any, the `foremost` run or else the first speaks for all.
    Games that nobody wins and seats that never move are told for those, or for the first `alike` runs.
    These come before the study's own findings where they are common, unless its `answer_leads`.
    """
    runs = compared or [Played(run) for _, run in sorted(study.played(), key=lambda p: p[1] is not foremost)]
    answer = findings[:answer_leads]
    findings = with_sharing(runs, findings[answer_leads:], len(compared) or 1)
    findings = [*answer, *with_left_out(runs, findings, len(compared) or alike)]
    findings = with_no_bot_warning(manifests[0], findings, study.manifest.command)
    findings += [] if speaks_of_training else trained_once_findings(manifests)
    if not study.manifest.complete:
        partial = "This study is partial: it was stopped before all its games were played."
        findings = [Finding(partial, None, METHOD), *findings]
    closing = [setup_section(manifests[0], setup_title), study_method_section(study.manifest, method)]
    sections = [*sections, *left_out_sections(runs), *sharing_sections(runs), *closing]
    names = PlainNames(label for _, run in study.played() for label in run.manifest.scenario.strategies)
    findings = [finding.with_names(names) for finding in next_steps_last(findings)]
    sections = [replace(section, blocks=_plainly(section.blocks, names)) for section in sections]
    return Document(kind, title, subtitle, findings, caveat(*manifests), sections)


def _plainly(blocks: Sequence[Block], names: PlainNames) -> list[Block]:
    """Tables keep the labels that a command takes."""

    def reworded(block: Block) -> Block:
        if isinstance(block, Bullets):
            return Bullets([*map(names.in_text, block.items)])
        return Paragraph(names.in_text(block.text)) if isinstance(block, Paragraph) else block

    return [*map(reworded, blocks)]


def shortfall_findings(study: StoredStudy, sides: Sequence[Side]) -> list[Finding]:
    """For a study whose runs were to be played to a precision."""
    precision = Precision(PrecisionNotes.of(study.manifest.notes).precision or {})
    if not (short := sum(precision.shortfall(side.estimates) > 1 for side in sides)):
        return []
    asked = precision_in_words(precision)
    sentence = f"{counted(short, 'run')} stopped with too few games to measure {asked}."
    return [Finding(sentence, Verdict.MISSED, METHOD)]
