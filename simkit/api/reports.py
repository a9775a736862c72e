"""Reporting on results that are already stored."""

from pathlib import Path

from simkit.reporting.publishing import Report, publish
from simkit.reporting.run_report.contents import run_contents
from simkit.runs.storage.stored import StoredRun
from simkit.studies.shared.reports import contents_of
from simkit.studies.shared.request import PathLike
from simkit.studies.shared.stored import StoredStudy, open_stored


def report(folder: PathLike) -> Report:
    """Write report.html, report.md and estimates.csv beside stored games, without playing any.

    Args:
        folder: That of a run or a study, or the result that stands for it.

    Returns:
        The written report.
    """
    return report_on(open_stored(Path(folder)))


def report_on(stored: StoredRun | StoredStudy) -> Report:
    contents = run_contents(stored) if isinstance(stored, StoredRun) else contents_of(stored)
    return publish(contents, stored.folder, Report)
