"""How long things take at a real table, which turns a simulated game into minutes."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

MOVE_KEYS = ("seconds_per_choice", "seconds_per_forced_move")
PACE_KEYS = ("setup_minutes", *MOVE_KEYS)  # they change no game, unlike `seconds_per_turn`


@dataclass(frozen=True)
class Pace:
    """Games are timed move by move, or turn by turn where the moves have no times."""

    seconds_per_turn: float = 6
    setup_minutes: float = 2
    seconds_per_choice: float | None = 9
    seconds_per_forced_move: float | None = 3

    @property
    def is_by_move(self) -> bool:
        return self.seconds_per_choice is not None

    @property
    def is_default(self) -> bool:
        return self in (Pace(self.seconds_per_turn), BY_TURN)

    def by_turn(self) -> "Pace":
        """With no set-up either, as the first release timed every game."""
        return Pace(self.seconds_per_turn, 0, None, None)

    def seconds(self, turns: Any, forced_moves: Any, choices: Any) -> Any:
        """Of play, for numbers or arrays."""
        if not self.is_by_move:
            return turns * self.seconds_per_turn
        return forced_moves * self.seconds_per_forced_move + choices * self.seconds_per_choice

    def settings(self) -> dict[str, float]:
        """The keys that give this pace in a scenario."""
        return {key: value for key, value in vars(self).items() if value is not None}

    def fewest_settings(self) -> dict[str, float]:
        """Without those that would have their values anyway."""
        implied, needed = (Pace(), "seconds_per_choice") if self.is_by_move else (BY_TURN, None)
        return {key: v for key, v in self.settings().items() if key == needed or v != getattr(implied, key)}


BY_TURN = Pace().by_turn()  # where a scenario says nothing of time


def pace_meant(values: Pace, written: Collection[str]) -> Pace:
    """`seconds_per_turn` times the whole game, unless a move is given a time."""
    if any(key in written for key in MOVE_KEYS):
        return values
    return Pace(
        values.seconds_per_turn, values.setup_minutes if "setup_minutes" in written else 0, None, None
    )
