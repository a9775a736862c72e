"""How the findings and the tables of `cards` name and print the same things."""

import math

from simkit.analysis.differences import Difference
from simkit.analysis.estimates import Estimate
from simkit.reporting.metric_names import move_name
from simkit.reporting.sections.changes import amount
from simkit.reporting.wording import Shown, in_points, listed, number, printable
from simkit.runs.storage.manifest import GameFacts, Manifest
from simkit.studies.cards.trials import Recount

VALUES, MOVES, COPIES, REWARDS = "cards-values", "cards-moves", "cards-copies", "cards-rewards"
_MOST_NAMED = 4


def points(row: Estimate) -> Shown:
    return number(in_points(row))


def quoted(name: str, game: GameFacts) -> str:
    return f"“{printable(move_name(name, game))}”"


def some_of(names: list[str], game: GameFacts) -> str:
    told = names if len(names) <= _MOST_NAMED + 1 else names[:_MOST_NAMED]
    rest = [f"{len(names) - len(told)} others"] if told != names else []
    return listed([*(quoted(name, game) for name in told), *rest])


def fairness_metric(base: Manifest) -> str:
    """A game for one has no seats to compare, but can get easier or harder."""
    return "seat_gap" if base.scenario.players > 1 else "win_share"


def recount_name(recount: Recount, base: Manifest) -> str:
    more = recount.copies > base.scenario.cards[recount.card]
    words = "One more" if more else "One fewer" if recount.copies else "No"
    return f"{words} {quoted(recount.card, base.game)}"


def joint_amount(change: Difference) -> str:
    if not math.isfinite(change.joint.high - change.joint.low):
        return "too few games"
    return str(amount(change.widened))
