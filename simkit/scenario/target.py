"""One thing that the designer wants of the game."""

from dataclasses import dataclass

GAPS = ("seat_gap", "role_gap")  # between two shares
BEHIND_A_GAP = {"seat_gap": "win_share", "seat_ratio": "win_share", "role_gap": "role_win"}
_SHARES = (
    *(*GAPS, "table_wins", "side_win", "role_win", "shared", "nobody_wins", "unfinished", "skill_edge"),
    *("comeback", "leader_wins", "real_choices", "early_out", "sitting_out", "move_chosen"),
    *("matchup", "nash_weight"),
)
DEFAULT_LIMITS = {"seat_gap": 0.02, "unfinished": 0.001}  # the most, unless a scenario says
DEFAULT_ROLE_GAP = DEFAULT_LIMITS["seat_gap"]
UNNAMED = "(none)"  # the `of` for a column's numbers that stand for no seat, card or word


class _Shares:
    """The metrics that are fractions. A game's own columns add to them."""

    def __contains__(self, metric: str) -> bool:
        return metric in _SHARES or metric.endswith("_share")


SHARES = _Shares()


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
