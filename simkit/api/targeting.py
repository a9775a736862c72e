"""Testing a scenario's targets, and searching for rules that meet them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from simkit.api.running import report_on
from simkit.errors import InputError
from simkit.scenario.loading import Source, count_of_games
from simkit.studies.shared.request import Request, Simulating

if TYPE_CHECKING:
    from simkit.outcomes.verdicts import CheckReport, TuneReport


def check(
    scenario: Source, *, max_games: int | str | None = None, **options: Unpack[Simulating]
) -> "CheckReport":
    """Judge each target. Without `games`, play until all are decided or `max_games` is reached."""
    from simkit.outcomes.verdicts import CheckReport
    from simkit.studies.check.playing import DEFAULT_MOST_GAMES, play_check

    request = Request("check", options)
    until_decided = not request.gives_games
    if max_games is not None and not until_decided:
        raise InputError(
            "give --games to play exactly that many, or --max-games to stop sooner, but not both."
        )
    loaded = request.load(scenario, count_of_games("--max-games", max_games) or DEFAULT_MOST_GAMES)
    study = play_check(loaded, until_decided, request.venue([scenario], max_games=max_games))
    return CheckReport(**vars(report_on(study)))


def tune(scenario: Source, *, budget: int | str | None = None, **options: Unpack[Simulating]) -> "TuneReport":
    """Search `[tune]` for the smallest change that meets the targets, and write it as best.toml.

    `budget` is the most games to play in all, and `games` the most for one candidate in the search.
    """
    from simkit.outcomes.verdicts import TuneReport
    from simkit.studies.tune.playing import DEFAULT_MOST_GAMES, play_tuning

    request = Request("tune", options)
    draft, own = request.draft(scenario, DEFAULT_MOST_GAMES), request.load(scenario, DEFAULT_MOST_GAMES)
    venue = request.venue([scenario], budget=budget)
    study = play_tuning(replace(draft, book=own.book), own, count_of_games("--budget", budget), venue)
    return TuneReport(**vars(report_on(study)))
