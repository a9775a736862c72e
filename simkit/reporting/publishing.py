"""Writing a report's files, and the object that stands for them."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from simkit.analysis.estimates import estimates_frame, estimates_json
from simkit.errors import RunError
from simkit.held_files import HeldOpen, remove_file
from simkit.reporting.document import Contents
from simkit.reporting.formats.csv import estimates_csv, render_csv
from simkit.reporting.formats.html import render_html, render_iframe
from simkit.reporting.formats.markdown import render_markdown
from simkit.runs.storage.clearing import REPORT_FILES
from simkit.shell import command_line, path_word
from simkit.whole_files import write_atomically

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Report(os.PathLike[str]):
    """The written report of a run or a study. It stands for its folder wherever a path is wanted.

    Attributes:
        folder: Where the games and the report are stored.
        html: The report as one page, for a browser.
        markdown: The same report in Markdown.
    """

    folder: Path
    html: Path
    markdown: Path
    _contents: Contents

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return "\n".join([f"Report({str(self.folder)!r})", *(f"- {sentence}" for sentence in self.findings)])

    def _repr_html_(self) -> str:
        return render_iframe(self._contents.document)

    @property
    def estimates(self) -> "DataFrame":
        """A row for each figure, with its 95% interval and the `variant` that it was measured in."""
        return estimates_frame(self._contents.estimates)

    @property
    def differences(self) -> "DataFrame":
        """Each variant minus the base. Empty where nothing was compared."""
        return estimates_frame(self._contents.differences)

    @property
    def findings(self) -> list[str]:
        """The report's opening conclusions, in plain sentences."""
        return [finding.text for finding in self._contents.document.findings]

    def outline(self) -> list[tuple[str, list[str]]]:
        """Each finding as its opening, and the points that are listed under it."""
        findings = self._contents.document.findings
        return [(found.sentence, [*found.points, *filter(None, [found.command])]) for found in findings]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        contents = self._contents
        return {
            "folder": str(self.folder),
            **contents.facts,
            "estimates": estimates_json(contents.estimates),
            "differences": estimates_json(contents.differences),
            "findings": [finding.to_dict() for finding in contents.document.findings],
            "html": str(self.html),
            "markdown": str(self.markdown),
        }


R = TypeVar("R", bound=Report)


def publish(contents: Contents, folder: Path, result: type[R]) -> R:
    """Write every file of the report, and return it as a `result`."""
    document = contents.document
    html, markdown = folder / "report.html", folder / "report.md"
    files = {folder / chart.path: chart.png for chart in document.charts()}
    files[folder / "estimates.csv"] = estimates_csv(contents.estimates)
    if contents.differences:
        files[folder / "differences.csv"] = estimates_csv(contents.differences)
    if cells := contents.cells:
        files[folder / "cells.csv"] = render_csv(cells[0], (cell.values() for cell in cells))
    files |= {html: render_html(document).encode(), markdown: render_markdown(document).encode()}
    # A study's folder may hold a file of its predecessor's, which was open when the study began.
    outdated = [folder / name for name in REPORT_FILES] if contents.of_study else []
    held = []
    for path in dict.fromkeys([*files, *outdated]):
        try:
            if path in files:
                write_atomically(path, files[path])
            else:
                remove_file(path)
        except HeldOpen:
            held.append(path)
        except OSError as error:
            raise RunError(f"Cannot write {path}: {error.strerror}.") from error
    if held:
        again = command_line(["simkit", "report", path_word(folder)])
        raise RunError(
            f"the report in {folder} is written, but for what could not be replaced and is now out of date: "
            f"{HeldOpen(held).strerror}, and then give: {again}"
        )
    return result(folder, html, markdown, contents)
