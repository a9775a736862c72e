"""`box`: how many players and how many minutes to print on the box."""

import os
from collections.abc import Iterable
from typing import Unpack

from simkit.scenario.loading import Source
from simkit.studies.box.playing import GAMES_A_TABLE, play_box, player_counts
from simkit.studies.box.playtests.sheet import read_playtests
from simkit.studies.box.report import BoxReport, report_contents
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating


def box(
    scenario: Source,
    *,
    playtests: str | os.PathLike[str] | None = None,
    players: int | str | Iterable[int] | None = None,
    **options: Unpack[Simulating],
) -> BoxReport:
    """Play every number of players, and say which of them, and how many minutes, to print on the box.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        playtests: A CSV file or spreadsheet of timed games, to which the minutes are fitted.
        players: The numbers to try, such as `range(2, 7)` or `"2..6"`. By default, all that the game allows.
        **options: Those of `simkit.run`. `games` is for each number of players; by default 40,000.

    Returns:
        The written report, with the `players` and `minutes` to print, and the `pace` behind them.
    """
    request = Request("box", [scenario], options, playtests=playtests)
    base = request.load(scenario, GAMES_A_TABLE)
    counts = player_counts(base, players)
    request.own["players"] = None if players is None else ",".join(map(str, counts))
    sheet = None if playtests is None else read_playtests(os.fspath(playtests), base)
    return write_report(play_box(base, counts, sheet, request), BoxReport)
