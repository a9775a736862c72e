"""A stored run with what was found in it."""

import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.analysis.estimates import Estimate, estimates_frame, estimates_json
from simkit.outcomes.notebook import framed
from simkit.reporting.findings import Finding
from simkit.runs.storage.stored import StoredRun

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class Run(os.PathLike[str]):
    """It stands for its folder, so that `report(run(...))` works."""

    _stored: StoredRun
    _estimates: Sequence[Estimate]
    _findings: Sequence[Finding]
    games_played: int  # by this call; a resumed run holds more
    seconds: float  # to play and store them, once the game was compiled

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        from simkit.reporting.run_report.contents import run_contents

        return framed(run_contents(self._stored).document)

    @property
    def folder(self) -> Path:
        return self._stored.folder

    @property
    def estimates(self) -> "DataFrame":
        return estimates_frame(self._estimates)

    @property
    def findings(self) -> list[str]:
        return [finding.text for finding in self._findings]

    def table(self, name: str, columns: list[str] | None = None) -> "DataFrame":
        """A stored table, such as "games" or "seats", read whole into memory."""
        return self._stored.table(name, columns)

    def to_dict(self) -> dict[str, Any]:
        return {
            "folder": str(self.folder),
            **self._stored.manifest.summary(),
            "estimates": estimates_json(self._estimates),
            "findings": [finding.to_dict() for finding in self._findings],
            "games_played": self.games_played,
            "seconds": self.seconds,
        }


@dataclass(frozen=True)
class Replay:
    game: int
    turns: int
    lines: list[str]  # one for each move
    result: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
