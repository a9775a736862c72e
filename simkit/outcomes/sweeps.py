"""The report of a sweep, with its grid as a table."""

from typing import TYPE_CHECKING

from simkit.outcomes.reports import Report

if TYPE_CHECKING:
    from pandas import DataFrame


class SweepReport(Report):
    @property
    def cells(self) -> "DataFrame":
        """A row for each cell, with a column for each key varied. It joins `estimates` on `variant`."""
        import pandas as pd

        return pd.DataFrame(self._contents.facts["cells"])
