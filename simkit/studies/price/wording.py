"""A pricing's cards, values and figures in a designer's words."""

from simkit.analysis.estimates import Estimate
from simkit.reporting.wording import Shown, as_points, as_set, listed, number, percent, printable
from simkit.studies.price.estimates import PricedCard, Pricing
from simkit.studies.price.records import Value
from simkit.studies.price.verdicts import CardVerdict, Obstacle, Point

VERDICTS = {
    CardVerdict.MANDATORY: "Mandatory",
    CardVerdict.SOUND: "Sound",
    CardVerdict.IGNORED: "Ignored",
    CardVerdict.UNDECIDED: "Undecided",
    CardVerdict.FIXED: "Fixed",
}
OBSTACLES = {
    Obstacle.STALLS: "without it games do not finish, so it may be a card to mark as fixed",
    Obstacle.FORCED: "a player who is banned from it has to take it anyway",
    Obstacle.ONE_SIDED: "nearly every game ends the same way, with or without it",
    Obstacle.NOT_OFFERED: "it was never on offer",
}
_MOST_NAMED = 6


class Words:
    def __init__(self, pricing: Pricing) -> None:
        self._pricing, self.attribute = pricing, printable(pricing.notes.attribute.replace("_", " "))
        self.unit = "points" if pricing.is_for_score else "percentage points"

    def label(self, card: str) -> str:
        return self._pricing.base.game.cards[card]

    def card(self, card: str) -> str:
        return f"“{printable(self.label(card))}”"

    def cards(self, cards: list[str]) -> str:
        named = cards if len(cards) <= _MOST_NAMED + 1 else cards[:_MOST_NAMED]
        return listed([*map(self.card, named), *[f"{len(cards) - len(named):,} others"] * (named != cards)])

    def at(self, value: Value | None) -> str:
        return "" if value is None else f" at {self.attribute} {as_set(value)}"

    def amount(self, row: Estimate) -> Shown:
        """In the game's own goal."""
        return number(row) if self._pricing.is_for_score else as_points(row)

    def limit(self, size: float) -> str:
        return f"{size * (1 if self._pricing.is_for_score else 100):,.3g}"

    def loss(self, row: Estimate) -> str:
        return self.amount(row).followed_by(f" {self.unit}")

    def taken(self, point: Point) -> str:
        return f"{percent(point.taken).value} of their games"

    def sound_range(self, card: PricedCard) -> str:
        """Empty where there is none."""
        if not (ends := card.sound_range):
            return ""
        low, high = map(as_set, ends)
        return ("" if card.is_range_sure else "perhaps ") + (low if low == high else f"{low} to {high}")
