"""The runs that a study means to play, and seeds that it has not used yet."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from simkit.contract.limits import MAX_SEED
from simkit.errors import DealError
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario

_STRIDE = 1_000_000  # the next seed up is the one that a designer would try
_SAME_DEAL = {"strategies", "rotate", "detail"}


@dataclass(frozen=True)
class Trial:
    label: str  # unique in its study, and the `variant` of its estimates
    role: Role  # the study's estimates find it by this
    changes: dict[str, Any]
    scenario: Scenario | None  # None where it cannot be dealt
    refusal: str = ""
    optional: bool = False  # the study goes on without it if its set-up runs out of cards
    may_fail: bool = False  # or if the game's code fails in it at all, which its report must then say

    def with_games(self, games: int) -> "Trial":
        return replace(self, scenario=self.scenario and replace(self.scenario, games=games))


def trial(base: Scenario, label: str, role: Role, changes: Mapping[str, Any]) -> Trial:
    try:
        return Trial(
            label, role, dict(changes), vary(base, changes), optional=bool(changes.keys() - _SAME_DEAL)
        )
    except DealError as fault:
        return Trial(label, role, dict(changes), None, str(fault).removeprefix(f"{base.name}: "))


def fresh_seeds(used: Collection[int]) -> Iterator[int]:
    """For measuring again what a study chose, since the games that chose it flatter it."""
    seeds = (seed % (MAX_SEED + 1) for seed in count(max(used) + _STRIDE, _STRIDE))
    return (seed for seed in seeds if seed not in used)
