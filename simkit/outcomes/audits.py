"""The report of an audit, with the fate of each finding as a table."""

from typing import TYPE_CHECKING

from simkit.outcomes.reports import Report

if TYPE_CHECKING:
    from pandas import DataFrame


class AuditReport(Report):
    @property
    def robustness(self) -> "DataFrame":
        """A row for each finding in each trial. Its `fate` is "holds", "flips" or "unclear"."""
        import pandas as pd

        columns = ["variant", "assumption", "finding", "fate"]
        return pd.DataFrame(self._contents.facts["robustness"], columns=columns)

    @property
    def check_first(self) -> str | None:
        """The assumption that matters most, by its `--set` key; None if none is shown to matter."""
        key: str | None = self._contents.facts["check_first"]
        return key

    @property
    def uncertain(self) -> str:
        """What the budget left open, in a sentence."""
        return str(self._contents.facts["uncertain"])
