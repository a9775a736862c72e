"""One thing that the designer wants of the game."""

from dataclasses import dataclass

SHARES = (
    *("win_share", "strategy_win_share", "seat_gap", "shared", "unfinished", "skill_edge"),
    *("comeback", "leader_wins", "real_choices", "early_out", "sitting_out", "move_chosen"),
)
DEFAULT_LIMITS = {"seat_gap": 0.02, "unfinished": 0.001}  # the most, unless a scenario says


@dataclass(frozen=True)
class Target:
    metric: str
    min: float | None = None
    max: float | None = None
    of: str | None = None  # one seat, card, move or strategy; else every one
    players: tuple[int, ...] = ()  # the counts at which it must hold; else the scenario's own
    traced: bool = False  # measured on the detail sample

    def applies_at(self, players: int) -> bool:
        return not self.players or players in self.players
