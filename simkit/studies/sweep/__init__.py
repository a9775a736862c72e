"""`sweep`: a grid of scenarios, each against the base cell."""

from collections.abc import Mapping
from typing import Unpack

from simkit.analysis.precision import DEFAULT_MOST_GAMES
from simkit.scenario.axes import Vary
from simkit.scenario.loading import Source
from simkit.studies.shared.precise import HalfWidths, read_precision
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating, reusable
from simkit.studies.sweep.grid import lay_out_grid
from simkit.studies.sweep.playing import play_sweep
from simkit.studies.sweep.report import SweepReport, report_contents


def sweep(
    scenario: Source, *, vary: Vary = (), precision: HalfWidths = (), **options: Unpack[Simulating]
) -> SweepReport:
    """Show what some settings do, by playing every combination of their values.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        vary: The values by key, such as `{"rules.face_down": range(4, 9), "players": [2, 3, 4]}`, or texts
            such as `"players=2..4"`. It replaces the scenario's own `[sweep]` table.
        precision: As for `simkit.run`, for each cell.
        **options: Those of `simkit.run`. `games` is for each cell.

    Returns:
        The written report, with its `cells`. Each of its `differences` is a cell minus the base cell.
    """
    vary, precision = reusable(vary), reusable(precision)
    request = Request("sweep", [scenario], options, vary=vary, precision=precision)
    grid = lay_out_grid(request.draft(scenario, DEFAULT_MOST_GAMES if precision else None), vary)
    if vary and isinstance(vary, Mapping):
        request.own["vary"] = [axis.text for axis in grid.axes]
    return write_report(play_sweep(grid, read_precision(precision, grid.scenarios), request), SweepReport)
