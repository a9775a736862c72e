"""`matchups`: every entrant against every other, and whether one of them is the best."""

from collections.abc import Iterable
from typing import Unpack

from simkit.scenario.axes import Vary, given_axes
from simkit.scenario.loading import Source
from simkit.studies.matchups.entrants import read_field
from simkit.studies.matchups.playing import GAMES_A_PAIR, play_matchups
from simkit.studies.matchups.report import MatchupsReport, report_contents
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating


def matchups(
    scenario: Source,
    *,
    entrant: str | Iterable[str] = (),
    by: str | None = None,
    vary: Vary = (),
    **options: Unpack[Simulating],
) -> MatchupsReport:
    """Play every entrant against every other, and find the mix of them that none can beat.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        entrant: The strategies, or with `by` the roles. A range such as `"basic:hold_at=15..25"` gives one
            for each value. By default, the game's own strategies and `random`, or all its roles.
        by: `"strategy"`, or `"role"`, for which `"deck"` and `"faction"` are other names.
        vary: More entrants, as `simkit.sweep` takes them: `"strategies=basic:hold_at=15..25"`.
        **options: Those of `simkit.run`. `games` is for each pair; by default 20,000.

    Returns:
        The written report, with its `table` of win shares and its equilibrium `mix`.
    """
    named, axes = [entrant] if isinstance(entrant, str) else list(entrant or ()), given_axes(vary or ())
    request = Request("matchups", [scenario], options, entrant=named, by=by, vary=[a.text for a in axes])
    base = request.load(scenario, GAMES_A_PAIR)
    return write_report(play_matchups(base, read_field(base, named, by, axes), request), MatchupsReport)
