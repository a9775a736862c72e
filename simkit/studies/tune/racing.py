"""The search behind `tune`. It knows nothing of games: only choices, and how they meet the targets.

Optuna proposes candidates. Each gets few games, and only those that still might meet the targets get more.
Once one is seen to meet them, the search tries to undo as much of its change as it can.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import optuna

from simkit.analysis.targets import TargetResult, overall
from simkit.analysis.verdicts import Verdict
from simkit.scenario.space import Choice, Space

Measure = Callable[[Choice, int], Sequence[TargetResult] | None]  # None if the choice cannot be played

_BATCH = 12
_MOST_PROPOSALS = 240
_BATCHES_AFTER_SUCCESS = 2
_RACED_EACH_BATCH = 2
_RACED_BEFORE_GIVING_UP = 12
_ALTERNATIVES = 2
_BENEFIT = 0.4  # of an interval's reach: about one standard error
_IMPOSSIBLE = 1e3


class OutOfGames(Exception):
    """The budget cannot pay for the games that were asked for."""


@dataclass(eq=False)
class Candidate:
    choice: Choice
    distance: float
    level: int = -1  # of the ladder; -1 for one that cannot be played
    results: Sequence[TargetResult] = field(default_factory=list)
    given_up: bool = False  # too near a limit to decide, or it failed on a fresh seed

    @property
    def possible(self) -> bool:
        return self.level >= 0

    def miss(self, benefit: float = 0.0) -> float:
        return max((result.miss(benefit) for result in self.results), default=math.inf)

    @property
    def meets(self) -> bool:
        return self.possible and not self.given_up and overall(self.results) is Verdict.MET

    @property
    def hopeful(self) -> bool:
        return self.possible and not (self.given_up or self.meets) and self.miss(_BENEFIT) < 0


class Race:
    def __init__(self, space: Space, measure: Measure, ladder: Sequence[int], seed: int) -> None:
        self.space, self.ladder, self._measure = space, ladder, measure
        self.candidates: dict[Choice, Candidate] = {}
        self.probes: list[tuple[int, Candidate]] = []  # by knob
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        # Optuna's defaults change between releases. Its other settings are deprecated, and due to be fixed.
        sampler = optuna.samplers.TPESampler(
            seed=seed % 2**32,
            n_startup_trials=10,
            n_ei_candidates=24,
            multivariate=True,
            group=False,
            constant_liar=True,
        )
        self._study = optuna.create_study(sampler=sampler, direction="minimize")
        self._distributions: dict[str, optuna.distributions.BaseDistribution] = {
            str(n): optuna.distributions.IntDistribution(0, len(knob.axis.settings) - 1)
            if knob.ordered
            else optuna.distributions.CategoricalDistribution(range(len(knob.axis.settings)))
            for n, knob in enumerate(space.knobs)
        }
        self._proposals = 0

    @property
    def leader(self) -> Candidate | None:
        meeting = [candidate for candidate in self.candidates.values() if candidate.meets]
        return min(meeting, key=lambda candidate: (candidate.distance, candidate.miss()), default=None)

    @property
    def closest(self) -> Candidate | None:
        """Judged cautiously, so that a candidate with few games does not get there by luck."""
        possible = [candidate for candidate in self.candidates.values() if candidate.possible]
        return min(possible, key=lambda candidate: candidate.miss(-_BENEFIT), default=None)

    def search(self) -> None:
        """Go on until there is a leader that no nearby smaller change beats, or nothing is left to try."""
        if not self.candidates:
            self._race(self._enter(self.space.balanced(self.space.home)))
            if self.leader and not self.leader.distance:
                return
            self._probe()
        batches_left = _BATCHES_AFTER_SUCCESS
        while batches_left and self._propose():
            self._race_the_best(_RACED_EACH_BATCH)
            batches_left -= self.leader is not None
        if not self.leader:
            self._race_the_best(_RACED_BEFORE_GIVING_UP)
        while (leader := self.leader) and self._shrink(leader):
            pass

    def alternatives(self, winner: Candidate) -> Iterator[Candidate]:
        """Others that meet the targets and are no dearer to decide; first any that leave a setting alone."""
        taken, found = [set(self.space.changes(winner.choice))], 0
        others = [c for c in self.candidates.values() if c.meets or (c.hopeful and c.miss() < 0)]
        others.sort(key=lambda other: (taken[0] <= set(self.space.changes(other.choice)), other.distance))
        for other in others[:_RACED_BEFORE_GIVING_UP]:
            keys = set(self.space.changes(other.choice))
            if found < _ALTERNATIVES and keys not in taken:
                self._race(other, top=max(winner.level, 1))
                if other.meets:
                    taken.append(keys)
                    found += 1
                    yield other

    def _enter(self, choice: Choice) -> Candidate:
        if choice not in self.candidates:
            candidate = Candidate(choice, self.space.distance(choice))
            self._promote(candidate)
            self.candidates[choice] = candidate
            parameters = {str(n): index for n, index in enumerate(choice)}
            self._study.add_trial(
                optuna.trial.create_trial(
                    params=parameters, distributions=self._distributions, value=self._loss(candidate)
                )
            )
        return self.candidates[choice]

    def _loss(self, candidate: Candidate) -> float:
        """Missing a target outweighs any change; once well inside, only the size of the change counts."""
        penalty = min(4 * max(candidate.miss() + 0.25, 0), _IMPOSSIBLE)
        return penalty + candidate.distance / len(self.space.knobs)

    def _promote(self, candidate: Candidate) -> None:
        # A deck may run out in so few deals that only a later step meets one.
        results = self._measure(candidate.choice, self.ladder[candidate.level + 1])
        candidate.level, candidate.results = (-1, []) if results is None else (candidate.level + 1, results)

    def _race(self, candidate: Candidate, top: int | None = None) -> None:
        top = min(len(self.ladder) - 1, len(self.ladder) if top is None else top)
        while candidate.hopeful:
            if candidate.level >= top or self._games_needed(candidate) > self.ladder[top]:
                candidate.given_up = top == len(self.ladder) - 1
                return
            self._promote(candidate)

    def _games_needed(self, candidate: Candidate) -> float:
        """To show that it meets the targets, even if it is somewhat better than it looks."""
        growth = 0.0
        for result in candidate.results:
            reach = result.miss(-1) - result.miss()
            if result.verdict is Verdict.UNDECIDED and math.isfinite(reach):
                growth = max(growth, (reach / result.miss(_BENEFIT)) ** 2)
        return growth * self.ladder[candidate.level]

    def _race_the_best(self, count: int) -> None:
        for _ in range(count):
            limit = self.leader.distance if self.leader else math.inf
            hopefuls = [c for c in self.candidates.values() if c.hopeful and c.distance < limit]
            if not hopefuls:
                return
            self._race(min(hopefuls, key=self._loss))

    def _probe(self) -> None:
        """Each setting alone at its extremes: the smallest changes, and the evidence of which matter."""
        home = self.space.home
        for n, knob in enumerate(self.space.knobs):
            last = len(knob.axis.settings) - 1
            for index in sorted({0, last} if knob.ordered else set(range(last + 1))):
                if index != home[n]:
                    self.probes.append((n, self._enter(self.space.moved(home, n, index))))

    def _propose(self) -> bool:
        if self._proposals >= _MOST_PROPOSALS:
            return False
        before = len(self.candidates)
        for _ in range(_BATCH):
            trial = self._study.ask(self._distributions)
            self._study.tell(trial, state=optuna.trial.TrialState.FAIL)  # `_enter` tells what was played
            self._enter(self.space.balanced(tuple(trial.params[name] for name in self._distributions)))
        self._proposals += _BATCH
        few_are_new = len(self.candidates) < before + _BATCH // 2
        if few_are_new and self.space.size <= _MOST_PROPOSALS and not self.leader:
            # Optuna is repeating itself in a space that is small enough to try whole.
            for choice in product(*(range(len(knob.axis.settings)) for knob in self.space.knobs)):
                self._enter(self.space.balanced(choice))
            self._proposals = _MOST_PROPOSALS
        return True

    def _shrink(self, leader: Candidate) -> bool:
        """True if a smaller change than the leader's meets the targets too."""
        home, steps_back = self.space.home, set()
        for n, knob in enumerate(self.space.knobs):
            here = leader.choice[n]
            towards = (here + (1 if home[n] > here else -1), (here + home[n]) // 2) if knob.ordered else ()
            for index in (home[n], *towards) if here != home[n] else ():
                steps_back.add(self.space.moved(leader.choice, n, index))
        for choice in sorted(steps_back, key=lambda choice: (self.space.distance(choice), choice)):
            if self.space.distance(choice) < leader.distance:
                self._race(self._enter(choice))
                if self.leader is not leader:
                    return True
        self._race_the_best(_RACED_EACH_BATCH)
        return self.leader is not leader
