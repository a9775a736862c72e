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
from simkit.studies.sweep.metric import read_metric
from simkit.studies.sweep.playing import play_sweep
from simkit.studies.sweep.report import SweepReport, report_contents


def sweep(
    scenario: Source,
    *,
    vary: Vary = (),
    metric: str | None = None,
    precision: HalfWidths = (),
    **options: Unpack[Simulating],
) -> SweepReport:
    """Show what some settings do, by playing every combination of their values.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        vary: The values by key, such as `{"rules.face_down": range(4, 9), "players": [2, 3, 4]}`, or texts
            such as `"players=2..4"`. It replaces the scenario's own `[sweep]` table.
        metric: What the findings and the first chart are about, as `"turns_mean"` or `"win_share:0"`. By
            default, the game and the keys decide.
        precision: As for `simkit.run`, for each cell.
        **options: Those of `simkit.run`. `games` is for each cell.

    Returns:
        The written report, with its `cells`. Each of its `differences` is a cell minus the base cell.
    """
    vary, precision = reusable(vary), reusable(precision)
    request = Request("sweep", [scenario], options, vary=vary, metric=metric, precision=precision)
    grid = lay_out_grid(request.draft(scenario, DEFAULT_MOST_GAMES if precision else None), vary)
    if vary and isinstance(vary, Mapping):
        request.own["vary"] = [axis.text for axis in grid.axes]
    asked = ("", "") if metric is None else read_metric(metric, grid.scenarios)
    return write_report(
        play_sweep(grid, asked, read_precision(precision, grid.scenarios), request), SweepReport
    )
