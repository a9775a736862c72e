"""A document becomes the files of a report."""

from pathlib import Path

from simkit.errors import RunError
from simkit.reporting.document import Document
from simkit.reporting.html_format import render_html
from simkit.reporting.markdown_format import render_markdown
from simkit.runs.files import write_atomically


def publish(document: Document, folder: Path) -> tuple[Path, Path]:
    """Write the charts, `report.html` and `report.md`, and return the paths of the last two."""
    html, markdown = folder / "report.html", folder / "report.md"
    files = {folder / chart.path: chart.png for chart in document.charts()}
    files |= {html: render_html(document).encode(), markdown: render_markdown(document).encode()}
    for path, data in files.items():
        try:
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, data)
        except OSError as error:
            raise RunError(f"Cannot write {path}: {error.strerror}.") from error
    return html, markdown
