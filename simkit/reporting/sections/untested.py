"""A change to a card that the players never met, which must not read as a change that does no harm."""

from collections.abc import Iterable

from simkit.analysis.differences import Difference
from simkit.runs.storage.manifest import GameFacts

WHY_UNTESTED = (
    "The games had just the same lengths, scores and winners, as they do when no player ever uses the card. "
    "Give `strategies` a player who does."
)
_OUTCOMES = ("turns_mean", "score_mean", "win_share")


def is_untested(keys: Iterable[str], differences: Iterable[Difference], game: GameFacts) -> bool:
    """Whether only a sheet's cards were changed, and no outcome moved at all."""
    changed = list(keys)
    outcomes = [difference.row.estimate for difference in differences if difference.row.metric in _OUTCOMES]
    only_cards = bool(game.attributes and changed) and all(key.startswith("cards.") for key in changed)
    return only_cards and bool(outcomes) and all(change == 0 for change in outcomes)
