"""`price`: what each card that is bought or drafted is worth, and what it should cost."""

from collections.abc import Iterable
from typing import Unpack

from simkit.scenario.loading import Source
from simkit.studies.price.plan import DEFAULT_GAMES, make_plan
from simkit.studies.price.playing import play_pricing
from simkit.studies.price.report import PriceReport, report_contents
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating


def price(
    scenario: Source,
    *,
    attribute: str | None = None,
    card: str | Iterable[str] | None = None,
    fixed: str | Iterable[str] | None = None,
    effort: float | str | None = None,
    **options: Unpack[Simulating],
) -> PriceReport:
    """Say what each card that is bought or drafted is worth to learned players, and what it should cost.

    Args:
        scenario: A scenario, in any form that `simkit.run` takes.
        attribute: The numeric attribute to change. By default `cost`, if the cards have one.
        card: The card or cards to price; by default all.
        fixed: Cards that the game is built on, beside those that its sheet marks. They are not repriced.
        effort: How much each player trains. By default 0.4, and more with over five cards.
        **options: Those of `simkit.run`. `games` is for each figure; by default 5,000.

    Returns:
        The written report, with its `cards`, the suggested `changes`, and the `scenario_file` that has them.
    """
    cards, built_on = ([names] if isinstance(names, str) else list(names or ()) for names in (card, fixed))
    own = {"attribute": attribute, "card": cards, "fixed": built_on, "effort": effort}
    request = Request("price", [scenario], options, **own)
    loaded = request.load(scenario)
    games = loaded.games if request.gives_games else DEFAULT_GAMES
    plan = make_plan(loaded, attribute, cards, built_on, effort, games)
    return write_report(play_pricing(request, plan), PriceReport)
