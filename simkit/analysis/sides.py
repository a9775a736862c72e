"""A stored run, as a comparison needs it."""

from functools import partial

from simkit.analysis.differences import Side
from simkit.analysis.headline import headline_estimates
from simkit.analysis.terms import row_terms
from simkit.runs.stored import StoredRun


def side_of(run: StoredRun) -> Side:
    return Side(run.manifest, run.tally, headline_estimates(run), [partial(row_terms, run)])
