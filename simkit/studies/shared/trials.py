"""The runs that a study means to play, listed before any is played so that their cost can be planned."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from simkit.errors import DealError
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario


@dataclass(frozen=True)
class Trial:
    label: str  # unique in its study, and the `variant` of its estimates
    role: dict[str, Any]  # what it is for, as JSON can hold it; the study's reader finds it by this
    changes: dict[str, Any]
    scenario: Scenario | None  # None where it cannot be dealt
    refusal: str = ""

    def with_games(self, games: int) -> "Trial":
        return replace(self, scenario=self.scenario and replace(self.scenario, games=games))


def trial(base: Scenario, label: str, role: Mapping[str, Any], changes: Mapping[str, Any]) -> Trial:
    try:
        return Trial(label, dict(role), dict(changes), vary(base, changes))
    except DealError as fault:
        return Trial(label, dict(role), dict(changes), None, str(fault).removeprefix(f"{base.name}: "))
