"""The reports of `check` and `tune`, which end in a verdict."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.outcomes.reports import Report

if TYPE_CHECKING:
    from pandas import DataFrame


class CheckReport(Report):
    @property
    def verdict(self) -> str:
        """`met`, `missed` or `undecided`, for all the targets together."""
        return str(self._contents.facts["verdict"])

    @property
    def targets(self) -> "DataFrame":
        import pandas as pd

        return pd.DataFrame(self._contents.facts["targets"])


class TuneReport(CheckReport):
    @property
    def changes(self) -> dict[str, Any]:
        """From the designer's rules, by `--set` key."""
        return dict(self._contents.facts["changes"])

    @property
    def scenario_file(self) -> Path:
        """best.toml, or closest.toml where the targets are not met."""
        return Path(self._contents.facts["scenario_file"])
