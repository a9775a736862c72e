"""A stored run, as a comparison needs it."""

from functools import partial

from simkit.analysis.differences import Side
from simkit.analysis.headline import headline_estimates
from simkit.analysis.terms import row_terms
from simkit.analysis.traced.detail import Detail
from simkit.analysis.traced.traces import detail_terms
from simkit.runs.storage.stored import StoredRun

_NOT_COMPARED = ("leader_wins", "move_use", "move_chosen")  # so many rows would drown the rest


def side_of(run: StoredRun) -> Side:
    detail = [row for row in Detail(run).ratios() if row.metric not in _NOT_COMPARED]
    sources = [partial(row_terms, run), partial(detail_terms, run)]
    return Side(run.manifest, run.tally, [*headline_estimates(run), *detail], sources)
