"""The report for each kind of stored result."""

from collections.abc import Callable
from dataclasses import replace

from simkit.errors import InputError, RunError
from simkit.reporting.document import Document
from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.publishing import Contents
from simkit.reporting.run_report.contents import run_contents
from simkit.reporting.sections.shared_wins import Played, sharing_sections, with_sharing
from simkit.runs.storage.stored import StoredRun
from simkit.studies.audit.report import audit_contents
from simkit.studies.cards.report import cards_contents
from simkit.studies.check.report import check_contents
from simkit.studies.compare.report import compare_contents
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.skill.report import skill_contents
from simkit.studies.sweep.report import sweep_contents
from simkit.studies.tune.report import tune_contents

_STUDIES: dict[str, Callable[[StoredStudy], Contents]] = {
    "audit": audit_contents,
    "cards": cards_contents,
    "check": check_contents,
    "tune": tune_contents,
    "compare": compare_contents,
    "skill": skill_contents,
    "sweep": sweep_contents,
}


def contents_of(stored: StoredRun | StoredStudy) -> Contents:
    if isinstance(stored, StoredRun):
        return run_contents(stored)
    manifest = stored.manifest
    if manifest.kind not in _STUDIES:
        raise InputError(f"{stored.folder} holds a kind of study that this simkit does not know; upgrade it")
    if not stored.played():
        raise RunError(
            f"{stored.folder} holds no finished run yet; give its `simkit {manifest.kind}` command again"
        )
    contents = _STUDIES[manifest.kind](stored)
    document = _with_shared_wins(contents.document, stored)
    if not manifest.complete:
        partial = Finding(
            "This study is partial: it was stopped before all its games were played.", None, METHOD
        )
        document = replace(document, findings=[partial, *document.findings])
    facts = {"kind": manifest.kind, "complete": manifest.complete, **contents.facts}
    return replace(contents, document=document, facts=facts)


def _with_shared_wins(document: Document, study: StoredStudy) -> Document:
    runs = [
        Played(run, variant.role.get("looks", 1))
        for variant, run in study.played()
        if study.manifest.kind != "tune" or variant.role.get("part") in ("before", "after")
    ]
    # The other studies play many small changes to their first run, which speaks for them.
    told = len(runs) if study.manifest.kind in ("compare", "check", "tune") else 1
    *answers, setup, method = document.sections
    return replace(
        document,
        findings=with_sharing(runs, document.findings, told),
        sections=[*answers, *sharing_sections(runs), setup, method],
    )
