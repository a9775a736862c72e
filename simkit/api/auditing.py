"""The whole examination of a game."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from simkit.errors import InputError
from simkit.scenario.loading import Source
from simkit.studies.shared.request import Request, Simulating

if TYPE_CHECKING:
    from simkit.outcomes.audits import AuditReport

_MOST_GAMES = 1_000_000  # of a run, by default: more would fill the disk and change no verdict
_MOST_MINUTES = 10_000


def audit(scenario: Source, *, minutes: float = 3, **options: Unpack[Simulating]) -> "AuditReport":
    """One report on a game's player counts, skill and cards, and on which findings survive other guesses.

    It takes about `minutes`, compiling aside. `games` is the most to play in each run.
    """
    started, request = time.monotonic(), Request("audit", options)
    if isinstance(minutes, bool) or not isinstance(minutes, int | float) or not 0 < minutes <= _MOST_MINUTES:
        raise InputError(
            f"`minutes` must be a number above 0 and at most {_MOST_MINUTES:,}, not {minutes!r}."
        )
    loaded = request.load(scenario, _MOST_GAMES)

    from simkit.outcomes.audits import AuditReport
    from simkit.reporting.publishing import publish
    from simkit.studies.audit.playing import play_audit
    from simkit.studies.shared.reports import contents_of

    venue = request.venue([scenario], minutes=f"{minutes:g}")
    study, contents = play_audit(loaded, minutes, started, venue, contents_of)
    # The last reading could not know how long it would take itself.
    contents = replace(contents, facts={**contents.facts, "seconds": study.manifest.notes["seconds"]})
    return AuditReport(study.folder, *publish(contents, study.folder), contents)
