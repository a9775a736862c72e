"""`audit`: the whole examination of a game, within a budget of time."""

import time
from typing import Unpack

from simkit.errors import InputError
from simkit.reporting.publishing import publish
from simkit.scenario.loading import Source
from simkit.studies.audit.playing import play_audit
from simkit.studies.audit.report import AuditReport, report_contents
from simkit.studies.shared.request import Request, Simulating

_MOST_GAMES = 1_000_000  # of a run, by default: more would fill the disk and change no verdict
_MOST_MINUTES = 10_000


def audit(scenario: Source, *, minutes: float = 3, **options: Unpack[Simulating]) -> AuditReport:
    """Examine a game's player counts, skill and cards, and which findings survive other guesses at its rules.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        minutes: About how long to take, compiling aside.
        **options: Those of `simkit.run`. `games` is the most for each run; by default a million.

    Returns:
        The written report, with its `robustness` table and the assumption to `check_first`.
    """
    started = time.monotonic()
    if isinstance(minutes, bool) or not isinstance(minutes, int | float) or not 0 < minutes <= _MOST_MINUTES:
        raise InputError(
            f"`minutes` must be a number above 0 and at most {_MOST_MINUTES:,}, not {minutes!r}."
        )
    request = Request("audit", [scenario], options, minutes=f"{minutes:g}")
    folder, contents = play_audit(request.load(scenario, _MOST_GAMES), minutes, started, request)
    return publish(contents, folder, AuditReport)
