"""`check`: is each target met, missed or undecided? `tune` is built on what this exports."""

from typing import Unpack

from simkit.errors import InputError
from simkit.scenario.loading import Source, count_of_games
from simkit.studies.check.estimates import Checked, CheckNotes, CheckRole, with_looks
from simkit.studies.check.playing import (
    GAMES_WATCHED,
    Seating,
    looks_up_to,
    play_check,
    seatings,
    settle,
    watch_choices,
)
from simkit.studies.check.report import SEVERAL_LOOKS, CheckReport, cautions, report_contents, verdict_summary
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating

_MOST_GAMES = 16_000_000  # at each player count, by default


def check(
    scenario: Source, *, max_games: int | str | None = None, **options: Unpack[Simulating]
) -> CheckReport:
    """Judge each of a scenario's `[targets]`, or else the default limits, playing until all are decided.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        max_games: The most to play at each player count; by default 16 million.
        **options: Those of `simkit.run`. With `games` in place of `max_games`, exactly that many are played.

    Returns:
        The written report, with its `verdict` and its `targets`.
    """
    request = Request("check", [scenario], options, max_games=max_games)
    until_decided = not request.gives_games
    if max_games is not None and not until_decided:
        raise InputError(
            "give --games to play exactly that many, or --max-games to stop sooner, but not both."
        )
    loaded = request.load(scenario, count_of_games("--max-games", max_games) or _MOST_GAMES)
    return write_report(play_check(loaded, until_decided, request), CheckReport)
