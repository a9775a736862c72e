"""A scenario before it is resolved, so that a study can start from settings that cannot be dealt."""

from dataclasses import dataclass

from simkit.contract.rulebook import Rulebook
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import Written, layered
from simkit.scenario.resolve import resolve


@dataclass(frozen=True)
class Draft:
    written: Written
    source: str  # names it in messages
    book: Rulebook | None = None  # where `game` has been looked up already

    def changed(self, changes: Written) -> "Draft":
        return Draft(layered(self.written, changes), self.source, None if "game" in changes else self.book)

    def resolved(self) -> Scenario:
        return resolve(self.written, self.source, self.book)
