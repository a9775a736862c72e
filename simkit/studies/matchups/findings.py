"""The outcome in words, and what to do about it. Only sure wins are called wins."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from simkit.analysis.precision import round_up
from simkit.plurals import counted
from simkit.reporting.findings import Finding, next_step
from simkit.reporting.wording import limit_points, listed, number, percent, printable, some_of, with_unit
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.studies.matchups.entrants import ROLES
from simkit.studies.matchups.estimates import Tournament
from simkit.studies.matchups.outcome import by_weight, circle, open_pairs, outcome_of
from simkit.studies.matchups.playing import MatchupNotes
from simkit.studies.shared.commands import again_with, on_the_scenario

TABLE, MIX = "table", "mix"
_NO_WEIGHT = 0.005
_MOST_NAMED = 5


def mix_is_known(tournament: Tournament) -> bool:
    """Close entrants swap their weights by chance, so the mix is shown only where some of it is sure."""
    return not tournament.unmeasured and any(row.low > 0 for row in tournament.weights.values())


class Teller:
    """`noun` is what an entrant is, such as "strategy" or "hero"."""

    def __init__(self, tournament: Tournament, noun: str, study: StudyManifest) -> None:
        self.tournament, self.noun, self.study = tournament, noun, study
        self.notes, self.outcome = MatchupNotes.of(study.notes), outcome_of(tournament)
        self.by_role = self.notes.key == ROLES

    def findings(self) -> list[Finding]:
        tell = {"dominant": self._dominant, "circle": self._in_a_circle, "level": self._level}
        sentence, points = tell.get(self.outcome.shape, self._undecided)(self.outcome.leaders)
        if self.tournament.by_score:
            points.append("The game is played for score, so this goes by points and not by wins.")
        return [
            Finding(sentence, None, TABLE, points, f"Is one {self.noun} the best?"),
            *self._mix(),
            *self._others(),
        ]

    def _name(self, entrant: str) -> str:
        return f"“{printable(entrant)}”" if self.by_role else printable(entrant)

    def _names(self, entrants: Sequence[str]) -> str:
        return some_of([self._name(entrant) for entrant in entrants], _MOST_NAMED)

    def _result(self, one: str, other: str) -> str:
        row, one, other = self.tournament.rows[one, other], self._name(one), self._name(other)
        if self.tournament.by_score:
            return f"{one} does better than {other} by {number(row).followed_by(' points')} a game."
        return f"{one} takes {percent(row).followed_by(' of the wins')} against {other}."

    def _dominant(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        (best,), rows = leaders, self.tournament.rows
        rivals = sorted(set(self.tournament.entrants) - {best}, key=lambda b: (rows[best, b].estimate, b))
        others = self._name(rivals[0]) if len(rivals) == 1 else f"each of the other {len(rivals)}"
        sentence = f"One {self.noun} dominates: {self._name(best)} beats {others}."
        return sentence, ["Its closest match: " * (len(rivals) > 1) + self._result(best, rivals[0])]

    def _in_a_circle(self, ring: Sequence[str]) -> tuple[str, list[str]]:
        steps = list(pairwise([*ring, ring[0]]))
        wins = listed([f"{self._name(a)} beats {self._name(b)}" for a, b in steps])
        sentence = f"No {self.noun} is the best, since they go round in a circle: {wins}."
        return sentence, [self._result(a, b) for a, b in steps]

    def _level(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        tournament = self.tournament
        within = f"Level means within {limit_points(tournament.level)} of an even split."
        if tournament.by_score:
            within = f"Level means within {with_unit(f'{tournament.level:g}', ' points')} a game."
        if all(tournament.is_level(*pair) for pair in combinations(leaders, 2)):
            place = " at the top" * (len(leaders) < len(tournament.entrants))
            return f"No single {self.noun} is the best: {self._names(leaders)} are level{place}.", [within]
        best = next(a for a in leaders if not any(tournament.beats(b, a) for b in tournament.entrants))
        others = self._names([a for a in leaders if a != best])
        return f"Nothing beats {self._name(best)}, but it is only level with {others}.", [within]

    def _undecided(self, leaders: Sequence[str]) -> tuple[str, list[str]]:
        tournament = self.tournament
        sentence = f"These games do not show whether one {self.noun} is the best."
        if all(any(a != b and tournament.is_level(a, b) for b in tournament.entrants) for a in leaders):
            sentence = (
                f"No single {self.noun} is the best, but these games do not settle the order at the top."
            )
        unbeaten = f"Still in the running: {self._names(leaders)}."
        points = [unbeaten] * (len(leaders) < len(tournament.entrants))
        measured = [pair for pair in open_pairs(tournament, leaders) if tournament.rows[pair].games]
        if pair := max(measured, key=lambda pair: tournament.rows[pair].estimate, default=None):
            among = " among so many pairs" * (tournament.rows[pair].low > tournament.even)
            points.append(f"{self._result(*pair)} That could be chance{among}.")
        if missing := tournament.unmeasured:
            points.append(
                f"{counted(len(missing), 'pair')} finished no game, such as {self._names(missing[0])}."
            )
        return sentence, points

    def _mix(self) -> list[Finding]:
        weights = self.tournament.weights
        used = [a for a in by_weight(self.tournament) if weights[a].estimate >= _NO_WEIGHT]
        if len(used) < 2 or not mix_is_known(self.tournament):
            return []
        shares = [f"{self._name(a)} in {percent(weights[a])}" for a in used]
        sentence = f"To leave an opponent no good answer, split your games so: {listed(shares)}."
        return [Finding(sentence, None, MIX)]

    def _others(self) -> list[Finding]:
        tournament, points = self.tournament, []
        if self.outcome.shape != "dominant" and (unused := self._unused()):
            points.append(f"Not worth picking, since the rest do better: {self._names(unused)}.")
        for last in tournament.entrants if len(tournament.entrants) > 2 else ():
            if all(tournament.beats(a, last) for a in tournament.entrants if a != last):
                points.append(f"The weakest is {self._name(last)}, which loses to every other {self.noun}.")
        if self.outcome.shape != "circle" and (ring := circle(tournament)):
            points.append(f"Among themselves, {self._names(ring)} beat each other in a circle.")
        return [Finding(" ".join(points), None, TABLE, title="What of the rest?")] if points else []

    def _unused(self) -> list[str]:
        weights = self.tournament.weights
        return [a for a, row in weights.items() if row.high < _NO_WEIGHT and a not in self.outcome.leaders]

    def advice(self) -> Finding:
        tournament, shape, best = self.tournament, self.outcome.shape, self._name(self.outcome.leaders[0])
        if tournament.unmeasured:
            return next_step(
                "Give the command again to play what is missing. If games are cut off, raise rules.max_turns."
            )
        if shape == "undecided":
            games = round_up(4 * max(row.games for row in tournament.rows.values()), figures=1)
            return next_step(
                "Change nothing yet, and play more games.", again_with(self.study, "--games", games)
            )
        if shape == "dominant" and self.by_role:
            return next_step(f"Weaken {best}, or strengthen the rest, and play the matchups again.")
        if shape == "dominant":
            return next_step(
                f"If these are meant to be equally good ways to play, weaken what {best} relies on. "
                "If it is simply the better player, use it in your other studies."
            )
        if self.by_role and (unused := self._unused()):
            return next_step(f"Strengthen {self._names(unused)}, and play the matchups again.")
        return self._try_better_players()

    def _try_better_players(self) -> Finding:
        sentence = f"No {self.noun} here needs weakening."
        if self.by_role:
            if any(word.startswith("strategies=learned") for word in (self.study.command or "").split()):
                return next_step(f"{sentence} See whether people at a real table agree.")
            command = again_with(self.study, "--set", "strategies=learned")
            return next_step(f"{sentence} See whether that holds for players that learn the game.", command)
        specs = [self.notes.specs.get(leader, leader) for leader in self.outcome.leaders]
        learner = f"learned:seed={len(specs)}" if "learned" in specs else "learned"
        entrants = (word for spec in [*specs, learner] for word in ("--entrant", spec))
        return next_step(
            f"{sentence} See whether a player that learns the game finds a better one.",
            on_the_scenario(self.study, "matchups", {}, *entrants),
        )
