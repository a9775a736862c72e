"""Which of a game's headline findings survive other strategies and other assumptions."""

import math
from enum import StrEnum

from pydantic import Field

from simkit.analysis import intervals
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates, pair_gaps
from simkit.analysis.intervals import Interval
from simkit.analysis.meeting import divergence
from simkit.analysis.verdicts import DEFAULT_TOLERANCES, Tolerance, Verdict, judge, tolerances
from simkit.analysis.winning import too_few_wins
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import AnyRole, Notes, Variant
from simkit.studies.audit.trials import ASSUMPTIONS, BASE, PLAYERS, STRATEGIES, AssumptionRole
from simkit.studies.shared.stored import StoredStudy

SAME_LENGTH = 0.1  # of the base's average
SAME_WIN_RATE = 0.05
_SAME_SCORE = 0.1  # of the standard deviation of the base's scores, or half this of their average
_MOST_GAMES_COMPARED = 50_000
_FIGURES_A_RUN = 3  # its seats, its length and its unfinished games
_FEWEST_FOR_A_MEAN = 30
_NOTABLE_SHARE = DEFAULT_TOLERANCES["seat_gap"].max


class AuditNotes(Notes):
    planned: dict[str, AnyRole] = Field(default_factory=dict)  # every trial, played or not, by label
    mixed_strategies: bool = False  # in the scenario as it was written
    most_games: int = 0
    compiling_seconds: float | None = None
    minutes: int | float = 0
    finished: bool = False
    games: dict[str, int] = Field(default_factory=dict)  # played so far, by label
    seconds: float | None = None
    lacks_a_bot: bool = False
    effort: float = 0.0  # of its learned players, if it could afford any
    learned_leads: bool = False  # they proved stronger than the scenario's own


class Claim(StrEnum):
    FAIRNESS = "fairness"
    LEADER = "leader"
    WIN_RATE = "win_rate"  # of a lone player, the table or the first side
    SCORE = "score"  # of one player who plays for it
    LENGTH = "length"
    UNFINISHED = "unfinished"


class Fate(StrEnum):
    HOLDS = "holds"
    FLIPS = "flips"
    UNCLEAR = "unclear"


class Headline:
    """One run's main figures. `rows` have 95% intervals; all else holds together with the other `runs`."""

    def __init__(self, variant: Variant, run: StoredRun, runs: int) -> None:
        tally, scenario, together = run.tally, run.manifest.scenario, runs * _FIGURES_A_RUN
        self.variant, self.run, self.manifest, self.tally = variant, run, run.manifest, tally
        self.tolerances = tolerances(scenario.targets)
        self.estimates = headline_estimates(run)
        self.rows = {(row.metric, row.of): row for row in self.estimates}
        self.pairs = pair_gaps(tally, scenario, together) if run.manifest.has_rivals else {}
        self.turns = _mean(tally.values.get(("turns", None), {}), together)
        self.unfinished = intervals.proportion(tally.ends["turn_cap"], tally.games, together)
        sides = run.manifest.game.sides
        self.win_rate = self.rows[("side_win", sides[0]) if sides else ("win_share", "0")]
        self.has_score = run.manifest.is_for_score
        self.has_win_rate = (bool(sides) or not self.pairs) and not self.has_score
        self.score = _mean(tally.values.get(("score", 0), {}), together)
        self.wins = intervals.wilson(self.win_rate.estimate, self.win_rate.games, together)
        self.finishing = judge(self.unfinished, self.tolerances["unfinished"])
        self.fairness = Verdict.UNDECIDED
        if self.pairs:
            self.fairness = judge(
                intervals.widest_gap(list(self.pairs.values())), self.tolerances["seat_gap"]
            )
        self.has_too_few_wins = too_few_wins(self.estimates, self.tolerances["seat_gap"])
        if self.has_too_few_wins and self.fairness is Verdict.MET:
            self.fairness = Verdict.UNDECIDED

    def row(self, metric: str) -> Estimate:
        return self.rows[metric, ""]

    @property
    def same_score(self) -> float:
        """The largest change in the average score that leaves it much the same."""
        scores, average = dict(self.tally.values.get(("score", 0), ())), self.score.estimate
        squares = sum(games * (score - average) ** 2 for score, games in scores.items())
        reach = _SAME_SCORE * max(math.sqrt(squares / max(self.tally.finished, 1)), abs(average) / 2)
        return float(f"{reach:.2g}") if reach > 0 else _SAME_SCORE

    @property
    def leader(self) -> int | None:
        """The seat that is surely ahead of every other."""
        seats = range(self.manifest.scenario.players if self.pairs else 0)
        return next((a for a in seats if all(self._is_ahead(a, b) for b in seats if b != a)), None)

    def is_beaten(self, seat: int) -> bool:
        return any(self._is_ahead(b, seat) for b in range(self.manifest.scenario.players) if b != seat)

    def _is_ahead(self, a: int, b: int) -> bool:
        return self.pairs[a, b].low > 0 if a < b else self.pairs[b, a].high < 0


class Retest:
    """What becomes of the base's claims in another run."""

    def __init__(self, base: Headline, headline: Headline, claims: list[Claim]) -> None:
        self.headline, self.key = headline, AssumptionRole.of(headline.variant.role).key
        self.fates = {claim: _fate(claim, base, headline) for claim in claims}
        self.flipped = [claim for claim, fate in self.fates.items() if fate is Fate.FLIPS]
        self.shifts = _shifts(base, headline)
        self.is_tested = not (
            self.key and divergence(base.run, headline.run, 1, _MOST_GAMES_COMPARED).is_none
        )
        self.concern = bool(self.flipped), max(self.shifts.values())
        self.matters = bool(self.flipped) or max(self.shifts.values()) >= 1


class Robustness:
    def __init__(self, study: StoredStudy) -> None:
        parts: dict[str, list[Headline]] = {part: [] for part in (BASE, PLAYERS, STRATEGIES, ASSUMPTIONS)}
        played = study.played(*parts)
        for variant, run in played:
            parts[variant.role.part].append(Headline(variant, run, len(played)))
        self.base = base = parts[BASE][0]
        self.claims = [Claim.SCORE] * base.has_score + [Claim.WIN_RATE] * base.has_win_rate
        self.claims += [Claim.FAIRNESS] * bool(base.pairs)
        # In a fair game it does not matter who is a hair ahead.
        if base.leader is not None and base.fairness is not Verdict.MET:
            self.claims.append(Claim.LEADER)
        self.claims += [Claim.LENGTH, Claim.UNFINISHED]
        self.tables = sorted([base, *parts[PLAYERS]], key=lambda table: table.manifest.scenario.players)
        self.strategies = [Retest(base, other, self.claims) for other in parts[STRATEGIES]]
        self.assumptions = [Retest(base, other, self.claims) for other in parts[ASSUMPTIONS]]
        self.assumptions.sort(key=lambda retest: retest.concern, reverse=True)
        self.retests = [*self.strategies, *self.assumptions]
        self.never_met = [retest for retest in self.assumptions if not retest.is_tested]
        self.assumptions = [retest for retest in self.assumptions if retest.is_tested]

    @property
    def check_first(self) -> Retest | None:
        """None where no assumption surely flips a finding or moves it enough to matter."""
        return next((retest for retest in self.assumptions if retest.matters), None)


def _fate(claim: Claim, base: Headline, other: Headline) -> Fate:
    match claim:
        case Claim.FAIRNESS:
            return _agreement(base.fairness, other.fairness)
        case Claim.UNFINISHED:
            return _agreement(base.finishing, other.finishing)
        case Claim.LEADER if other.leader == base.leader:
            return Fate.HOLDS
        case Claim.LEADER:
            return Fate.FLIPS if other.is_beaten(base.leader or 0) else Fate.UNCLEAR
        case Claim.WIN_RATE:
            return _within(base.wins, other.wins, Tolerance(-SAME_WIN_RATE, SAME_WIN_RATE))
        case Claim.SCORE:
            return _within(base.score, other.score, Tolerance(-base.same_score, base.same_score))
        case Claim.LENGTH:
            reach = Tolerance(math.log(1 - SAME_LENGTH), math.log(1 + SAME_LENGTH))
            return _within(_logarithm(base.turns), _logarithm(other.turns), reach)


def _agreement(base: Verdict, other: Verdict) -> Fate:
    if Verdict.UNDECIDED in (base, other):
        return Fate.UNCLEAR
    return Fate.HOLDS if base is other else Fate.FLIPS


def _within(base: Interval, other: Interval, tolerance: Tolerance) -> Fate:
    change = Interval(math.nan, other.low - base.high, other.high - base.low)
    return _agreement(Verdict.MET, judge(change, tolerance))


def _shifts(base: Headline, other: Headline) -> dict[Claim, float]:
    """The least that each figure surely moved, where 1 is enough to matter."""
    shifts = {
        Claim.LENGTH: _apart(_logarithm(base.turns), _logarithm(other.turns)) / SAME_LENGTH,
        Claim.UNFINISHED: _apart(base.unfinished, other.unfinished) / _NOTABLE_SHARE,
    }
    if base.has_score:
        shifts[Claim.SCORE] = _apart(base.score, other.score) / base.same_score
    if base.has_win_rate:
        shifts[Claim.WIN_RATE] = _apart(base.wins, other.wins) / SAME_WIN_RATE
    if not base.pairs:
        return shifts
    seats = max(_apart(lead, other.pairs[pair]) for pair, lead in base.pairs.items())
    return shifts | {Claim.FAIRNESS: seats / _NOTABLE_SHARE}


def _apart(one: Interval, other: Interval) -> float:
    return max(0.0, one.low - other.high, other.low - one.high)


def _logarithm(interval: Interval) -> Interval:
    return Interval(*(math.log(point) if point > 0 else -math.inf for point in interval))


def _mean(histogram: dict[int, int], comparisons: int) -> Interval:
    if sum(histogram.values()) < _FEWEST_FOR_A_MEAN:
        return intervals.UNKNOWN
    return intervals.mean(histogram, comparisons)
