"""Whether one entrant is the best, they go round in a circle, or the best few are level."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from simkit.studies.matchups.estimates import Pair, Tournament


@dataclass(frozen=True)
class Outcome:
    shape: Literal["dominant", "circle", "level", "undecided"]
    leaders: list[str]  # the best, the circle in order, or those that are level or still in the running


def outcome_of(tournament: Tournament) -> Outcome:
    everyone, beats = tournament.entrants, tournament.beats
    unbeaten = [a for a in everyone if not any(beats(b, a) for b in everyone)]
    if not unbeaten:
        return Outcome("circle", circle(tournament))
    if open_pairs(tournament, unbeaten):
        return Outcome("undecided", unbeaten)
    if len(unbeaten) > 1:
        return Outcome("level", unbeaten)
    equals = [a for a in everyone if not beats(unbeaten[0], a)]
    return Outcome("level" if len(equals) > 1 else "dominant", equals)


def open_pairs(tournament: Tournament, leaders: Sequence[str]) -> list[Pair]:
    """Those of a leader that are neither surely won nor surely close."""
    return [
        (a, b)
        for a in leaders
        for b in tournament.entrants
        if a != b and not tournament.beats(a, b) and not tournament.is_level(a, b)
    ]


def circle(tournament: Tournament) -> list[str]:
    """A short ring of sure wins through the entrants with the most weight. Empty if there is none."""
    ranked = by_weight(tournament)
    for start in ranked:
        paths, seen = [[start]], {start}
        for path in paths:
            if tournament.beats(path[-1], start):
                return path
            beaten = [b for b in ranked if b not in seen and tournament.beats(path[-1], b)]
            seen.update(beaten)
            paths += [[*path, b] for b in beaten]
    return []


def by_weight(tournament: Tournament) -> list[str]:
    if tournament.unmeasured:
        return list(tournament.entrants)
    return sorted(tournament.entrants, key=lambda entrant: -round(tournament.weights[entrant].estimate, 1))
