"""Whether one entrant is the best, or they go round in a circle. Only sure wins are called wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Literal

from simkit.analysis.precision import round_up
from simkit.plurals import counted
from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.wording import listed, percent, printable
from simkit.studies.matchups.estimates import Tournament

TABLE, MIX = "table", "mix"
LEVEL = 0.02  # either side of a half
_NO_WEIGHT = 0.005
_MOST_NAMED = 6

Shape = Literal["dominant", "circle", "level", "undecided"]


@dataclass(frozen=True)
class Outcome:
    shape: Shape
    leaders: list[str]  # the best, the circle in order, or those that nothing surely beats


def outcome_of(tournament: Tournament) -> Outcome:
    everyone, beats = tournament.entrants, tournament.beats
    unbeaten = [a for a in everyone if not any(beats(b, a) for b in everyone)]
    if not unbeaten:
        return Outcome("circle", _circle(tournament, everyone))
    if len(unbeaten) == 1 and all(beats(unbeaten[0], b) for b in everyone if b not in unbeaten):
        return Outcome("dominant", unbeaten)
    # An entrant that may beat all the rest, or hold its own with them, has not been ruled out.
    is_level = len(unbeaten) > 1 and not _open_pairs(tournament, unbeaten)
    if len(unbeaten) == 1 and not _open_pairs(tournament, unbeaten):
        return Outcome("level", [a for a in everyone if not beats(unbeaten[0], a)])
    return Outcome("level" if is_level else "undecided", unbeaten)


def _open_pairs(tournament: Tournament, leaders: Sequence[str]) -> list[tuple[str, str]]:
    """Those of a leader that are neither surely won nor surely close."""
    return [
        (a, b)
        for a in leaders
        for b in tournament.entrants
        if a != b and not tournament.beats(a, b) and not _is_level(tournament, a, b)
    ]


def _is_level(tournament: Tournament, one: str, other: str) -> bool:
    row = tournament.joint[one, other]
    return row.low >= 0.5 - LEVEL and row.high <= 0.5 + LEVEL


def _circle(tournament: Tournament, among: Sequence[str]) -> list[str]:
    """A short ring of sure wins through the entrants with the most weight. Empty if there is none."""
    ranked = _by_weight(tournament, among)
    for start in ranked:
        paths, seen = [[start]], {start}
        for path in paths:
            if tournament.beats(path[-1], start):
                return path
            beaten = [b for b in ranked if b not in seen and tournament.beats(path[-1], b)]
            seen.update(beaten)
            paths += [[*path, b] for b in beaten]
    return []


def _by_weight(tournament: Tournament, entrants: Sequence[str]) -> list[str]:
    if tournament.unmeasured:
        return list(entrants)
    return sorted(entrants, key=lambda entrant: -round(tournament.weights[entrant].estimate, 1))


class Teller:
    """`noun` is what an entrant is, such as "strategy" or "hero"."""

    def __init__(self, tournament: Tournament, noun: str, by_role: bool) -> None:
        self.tournament, self.noun, self.by_role = tournament, noun, by_role
        self.outcome = outcome_of(tournament)

    def findings(self) -> list[Finding]:
        tell = {"dominant": self._dominant, "circle": self._in_a_circle, "level": self._level}
        sentence, points = tell.get(self.outcome.shape, self._undecided)(self.outcome.leaders)
        return [
            Finding(sentence, None, TABLE, points, f"Is one {self.noun} the best?"),
            *self._mix(),
            *self._others(),
            Finding(self._advice(), None, METHOD, title="What next?"),
        ]

    def _name(self, entrant: str) -> str:
        return f"“{printable(entrant)}”" if self.by_role else printable(entrant)

    def _names(self, entrants: Sequence[str]) -> str:
        names = [self._name(entrant) for entrant in entrants]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        return listed(names)

    def _result(self, one: str, other: str) -> str:
        share = percent(self.tournament.joint[one, other]).followed_by(" of the wins")
        return f"{self._name(one)} takes {share} against {self._name(other)}."

    def _dominant(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        (best,), joint = leaders, self.tournament.joint
        rivals = sorted(set(self.tournament.entrants) - {best}, key=lambda b: (joint[best, b].estimate, b))
        others = self._name(rivals[0]) if len(rivals) == 1 else f"each of the other {len(rivals)}"
        sentence = f"One {self.noun} dominates: {self._name(best)} beats {others}."
        points = ["Its closest match: " * (len(rivals) > 1) + self._result(best, rivals[0])]
        if close := [rival for rival in rivals if _is_level(self.tournament, best, rival)]:
            points.append(f"Its lead over {self._names(close)} is too small for players to notice.")
        return sentence, points

    def _in_a_circle(self, ring: Sequence[str]) -> tuple[str, list[str]]:
        steps = list(pairwise([*ring, ring[0]]))
        wins = listed([f"{self._name(a)} beats {self._name(b)}" for a, b in steps])
        sentence = f"No {self.noun} is the best, since they go round in a circle: {wins}."
        return sentence, [self._result(a, b) for a, b in steps]

    def _level(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        within = f"within {100 * LEVEL:g} percentage points of an even split"
        pairs = list(combinations(leaders, 2))
        if all(_is_level(self.tournament, *pair) for pair in pairs):
            return f"No {self.noun} stands out: {self._names(leaders)} are level, {within}.", []
        best = next(a for a in leaders if not any(self.tournament.beats(b, a) for b in leaders))
        others = self._names([a for a in leaders if a != best])
        return f"Nothing beats {self._name(best)}, but it is only level with {others}, {within}.", []

    def _undecided(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        tournament = self.tournament
        sentence = f"These games do not show whether one {self.noun} is the best."
        unbeaten = f"Nothing is shown to beat {self._names(leaders)}."
        points = [unbeaten] * (len(leaders) < len(tournament.entrants))
        measured = [pair for pair in _open_pairs(tournament, leaders) if tournament.rows[pair].games]
        if pair := max(measured, key=lambda pair: tournament.rows[pair].estimate, default=None):
            points.append(f"Still open: {self._result(*pair)}")
        if missing := tournament.unmeasured:
            points.append(
                f"{counted(len(missing), 'pair')} finished no game, such as {self._names(missing[0])}."
            )
        return sentence, points

    def _mix(self) -> list[Finding]:
        """Told only where some of it is sure, since close entrants swap their weights by chance."""
        weights = self.tournament.weights
        used = [a for a in _by_weight(self.tournament, list(weights)) if weights[a].estimate >= _NO_WEIGHT]
        if len(used) < 2 or not any(row.low > 0 for row in weights.values()):
            return []
        shares = [f"{self._name(a)} {percent(weights[a])}" for a in used]
        sentence = f"Players who pick as well as they can would spread their games so: {listed(shares)}."
        return [Finding(sentence, None, MIX)]

    def _others(self) -> list[Finding]:
        tournament, points = self.tournament, []
        if self.outcome.shape != "dominant" and (unused := self._unused()):
            points.append(f"There is no reason to pick {self._names(unused)}: a mix of the rest does better.")
        for last in tournament.entrants if len(tournament.entrants) > 2 else ():
            if all(tournament.beats(a, last) for a in tournament.entrants if a != last):
                points.append(f"{self._name(last)} loses to every other {self.noun}.")
        if self.outcome.shape != "circle" and (ring := _circle(tournament, tournament.entrants)):
            points.append(f"Among themselves, {self._names(ring)} beat each other in a circle.")
        return [Finding(" ".join(points), None, TABLE, title="What of the rest?")] if points else []

    def _unused(self) -> list[str]:
        return [entrant for entrant, row in self.tournament.weights.items() if row.high < _NO_WEIGHT]

    def _advice(self) -> str:
        tournament, shape, leaders = self.tournament, self.outcome.shape, self.outcome.leaders
        better = "--set strategies=learned" if self.by_role else "--entrant learned"
        check = f"To see whether that holds for a player that learns the game, add {better}."
        if any(entrant.startswith("learned") for entrant in tournament.entrants):
            check = "To see whether another training agrees, add --entrant learned:seed=1."
        if tournament.unmeasured:
            return (
                "Give the command again to play what is missing. If games are cut off, raise rules.max_turns."
            )
        if shape == "undecided":
            games = round_up(4 * max(row.games for row in tournament.rows.values()), figures=1)
            return f"Change nothing yet. Give the command again with --games {games}."
        if shape == "dominant" and self.by_role:
            return f"Weaken {self._name(leaders[0])}, or strengthen the rest, and play the matchups again."
        if shape == "dominant":
            return (
                f"If these are meant to be equally good ways to play, weaken what {self._name(leaders[0])} "
                "relies on. If it is simply the better player, use it in your other studies."
            )
        if self.by_role and (unused := self._unused()):
            return f"Strengthen {self._names(unused)}, and play the matchups again."
        return f"There is no single best pick, so nothing needs weakening. {check}"
