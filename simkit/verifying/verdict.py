"""What the conformance kit checks, and how it says that a check failed."""

from dataclasses import dataclass
from typing import Any

from simkit.contract.complaints import Check
from simkit.scenario.axes import spelt

_REPLAY_LINES_SHOWN = 12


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
