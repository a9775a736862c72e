"""Cards, decks and amounts of the game's goal, in a designer's words."""

from dataclasses import replace

from simkit.analysis.differences import Difference
from simkit.analysis.estimates import Estimate
from simkit.analysis.stakes import Stakes
from simkit.reporting.metric_names import move_name
from simkit.reporting.sections.changes import ends
from simkit.reporting.wording import POINTS, Shown, as_points, chance_of_winning, listed, number, printable
from simkit.runs.storage.manifest import GameFacts, Manifest
from simkit.studies.cards.estimates import Cards, DeckChange

_MOST_NAMED = 4
_COMPARED = {
    "win_share": "the chance of winning",
    "score_mean": "the average score",
    "seat_gap": "the gap between the best and worst seats",
    "minutes_mean": "the average game's minutes",
    "unfinished": "the share of games cut off",
}


def quoted(name: str, game: GameFacts) -> str:
    return f"“{printable(move_name(name, game))}”"


def some_of(names: list[str], game: GameFacts) -> str:
    told = names if len(names) <= _MOST_NAMED + 1 else names[:_MOST_NAMED]
    rest = [f"{len(names) - len(told)} others"] if told != names else []
    return listed([*(quoted(name, game) for name in told), *rest])


def deck_name(deck: DeckChange, base: Manifest) -> str:
    more = deck.copies > base.scenario.cards[deck.card]
    words = "One more" if more else "One fewer" if deck.copies else "No"
    return f"{words} {quoted(deck.card, base.game)}"


def compared(change: Difference) -> str:
    return _COMPARED.get(change.row.metric) or f"the share of games won by “{printable(change.row.of)}”"


def would_go(change: Difference) -> str:
    return f"{compared(change)} would go from {' to '.join(ends(change))}"


def goal(cards: Cards) -> str:
    return "score" if cards.stakes.is_score else chance_of_winning(cards.shared)


def unit(stakes: Stakes) -> str:
    return " points" if stakes.is_score else POINTS


def in_goal(row: Estimate, stakes: Stakes) -> Shown:
    return number(row) if stakes.is_score else as_points(row)


def size(row: Estimate, stakes: Stakes) -> str:
    """Without its sign, which the sentence gives in words."""
    if row.estimate < 0:
        row = replace(row, estimate=-row.estimate, low=-row.high, high=-row.low)
    return in_goal(row, stakes).followed_by(unit(stakes))


def limit(amount: float, stakes: Stakes) -> str:
    rounded = float(f"{amount * (1 if stakes.is_score else 100):.3g}")
    return f"{rounded:,g}{unit(stakes)}"


def being_dealt(card: str, edge: Estimate, cards: Cards) -> str:
    verbs = ("improves", "worsens") if cards.stakes.is_score else ("raises", "lowers")
    change = f"{verbs[edge.estimate < 0]} a player's {goal(cards)}"
    return f"Being dealt {card} {change} by {size(edge, cards.stakes)}."
