"""A document becomes the files of a report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.analysis.estimates import Estimate
from simkit.errors import RunError
from simkit.reporting.document import Document
from simkit.reporting.formats.csv import estimates_csv, render_csv
from simkit.reporting.formats.html import render_html
from simkit.reporting.formats.markdown import render_markdown
from simkit.runs.storage.files import write_atomically


@dataclass(frozen=True)
class Contents:
    """A report before it is written. `facts` are what else `--json` says of it."""

    document: Document
    estimates: Sequence[Estimate]
    differences: Sequence[Estimate] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)


def publish(contents: Contents, folder: Path) -> tuple[Path, Path]:
    """Write every file of the report, and return the paths of `report.html` and `report.md`."""
    document = contents.document
    html, markdown = folder / "report.html", folder / "report.md"
    files = {folder / chart.path: chart.png for chart in document.charts()}
    files[folder / "estimates.csv"] = estimates_csv(contents.estimates)
    if contents.differences:
        files[folder / "differences.csv"] = estimates_csv(contents.differences)
    if cells := contents.facts.get("cells"):
        files[folder / "cells.csv"] = render_csv(cells[0], (cell.values() for cell in cells))
    files |= {html: render_html(document).encode(), markdown: render_markdown(document).encode()}
    for path, data in files.items():
        try:
            write_atomically(path, data)
        except OSError as error:
            raise RunError(f"Cannot write {path}: {error.strerror}.") from error
    return html, markdown
