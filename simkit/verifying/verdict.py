"""What the conformance kit checks, and how it says that a check failed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from simkit.scenario.axes import spelt

_REPLAY_LINES_SHOWN = 12


class Check(StrEnum):
    RUNS = "the rules run without errors"
    BOUNDS = "no index is out of bounds"
    OVERFLOW = "no counter or pile overflows"
    REPEATABLE = "the same seed gives the same game"
    COMPILED = "compiled and uncompiled rules agree"
    CARDS = "cards are conserved"
    LEGAL_MOVES = "there is always a legal move, each listed once"
    READ_ONLY = "only `setup` and `apply` change the game"
    STRATEGIES = "strategies pick legal moves"
    RESAMPLE_KEEPS = "`resample` keeps all that the seat knows"
    RESAMPLE_REDEALS = "`resample` redeals what the seat cannot know"
    NO_PEEKING = "no strategy peeks"
    ENDS = "turns and games come to an end"


class Violation(Exception):
    def __init__(self, check: Check, problem: str) -> None:
        super().__init__(problem)
        self.check = check


@dataclass(frozen=True)
class Failure:
    check: Check
    problem: str
    seed: int
    game: int
    move: int  # counted from 1; 0 is the set-up
    settings: dict[str, Any]  # the players, and what else differs from the scenario that was verified
    replay: list[str]  # the game up to that move

    def lines(self) -> list[str]:
        when = f"At move {self.move:,}" if self.move else "In the set-up"
        changed = "".join(f", {key}={_as_set(value)}" for key, value in self.settings.items())
        earlier = len(self.replay) - _REPLAY_LINES_SHOWN
        replay = [f"({earlier:,} earlier lines are in --json)"] if earlier > 0 else []
        replay += self.replay[-_REPLAY_LINES_SHOWN:]
        return [
            f"Failed: {self.check.value}.",
            *self.problem.split("\n"),
            f"{when} of game {self.game:,}, with seed {self.seed}{changed}.",
            *(["The game so far:"] if replay else []),
            *(f"    {line}" for line in replay),
        ]


def _as_set(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(dict.fromkeys(value) if len(set(value)) == 1 else value)
    return spelt(value)
