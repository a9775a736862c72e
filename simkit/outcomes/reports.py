"""A written report, with the figures behind it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.analysis.estimates import estimates_frame, estimates_json
from simkit.outcomes.notebook import framed
from simkit.reporting.publishing import Contents

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Report(os.PathLike[str]):
    """Of a run or of a study. It stands for its folder."""

    folder: Path
    html: Path
    markdown: Path
    _contents: Contents

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return "\n".join([f"Report({str(self.folder)!r})", *(f"- {sentence}" for sentence in self.findings)])

    def _repr_html_(self) -> str:
        return framed(self._contents.document)

    @property
    def estimates(self) -> "DataFrame":
        return estimates_frame(self._contents.estimates)

    @property
    def differences(self) -> "DataFrame":
        """Each variant minus the base. Empty where nothing was compared."""
        return estimates_frame(self._contents.differences)

    @property
    def findings(self) -> list[str]:
        return [finding.text for finding in self._contents.document.findings]

    def outline(self) -> list[tuple[str, list[str]]]:
        """Each finding as its opening, and the points that are listed under it."""
        return [(finding.sentence, list(finding.points)) for finding in self._contents.document.findings]

    def to_dict(self) -> dict[str, Any]:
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
