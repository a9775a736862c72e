"""Settings that one training goes through, so that its player can play any of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simkit.scenario.model import Scenario

Ban = tuple[str, ...]  # the cards that one player may not gain


@dataclass(frozen=True, eq=False)
class Variations:
    """In each game, at most one card has another value of the `attribute`, and one seat may have a ban."""

    base: "Scenario"
    bans: tuple[Ban, ...]
    attribute: str = ""
    # By card, then by value in rising order, the base's own included.
    ladders: Mapping[str, Mapping[float, "Scenario"]] = field(default_factory=dict)

    @property
    def bannable(self) -> list[str]:
        return list(dict.fromkeys(card for ban in self.bans for card in ban))

    def own_value(self, card: str) -> float:
        return self.base.mix.values[card][self.attribute]  # type: ignore[union-attr]
