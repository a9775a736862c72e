"""Sharing a time budget among many runs, by the pace that the clock shows as they are played."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")

_FEWEST_GAMES, _FEWEST_STEPS = 60, 5
# Of the time left, for each round; the rest take it all. Small rounds first find the cost of reading.
_EARLY_ROUNDS = (0.25, 0.3)
_SHORT_SECONDS, _ROUNDS_IF_SHORT = 15, (0.5,)  # time for few readings
_NOT_WORTH_A_ROUND = 0.06  # of the budget
# A reading cannot be cut short, so it is kept small enough for the machine to slow down during it.
_MOST_READING = 0.2  # of the budget
_SLIGHT_READING = 0.05  # of a batch's time: always allowed, so that slow players can use what is left
_THINNEST_SHARE = 4  # times the fixed cost of a run
_EARLY, _LATE = 0.12, 0.1  # of the budget: too early to stop, and how late one more round may end
_MOST_SLOWDOWN = 8  # that one timing of a run is trusted to show
_PROBE_SHARE = 0.25  # of a batch's time; if one game takes that long, there is no time for a sample


@dataclass
class Job:
    label: str
    games: int = 0
    seconds_a_game: float | None = None  # until it is first timed
    checked: bool = False


@dataclass(frozen=True)
class Batch:
    """Runs that are kept at one number of games. Where time is short, the last are left out."""

    jobs: list[Job]
    weight: float
    step: int  # the games are a multiple of this
    most: int

    @property
    def fewest(self) -> int:
        return min(self.most, self.step * max(_FEWEST_STEPS, math.ceil(_FEWEST_GAMES / self.step)))

    @property
    def is_full(self) -> bool:
        return all(job.games >= self.most for job in self.jobs)


class Unplayable(Exception):
    """Any method of `Runs` may raise it, for a run that is to be given up."""


class Runs(Protocol):
    def check(self, label: str) -> None:
        """What must be done once before any game. For a designer's game it takes about a second."""

    def probe(self, label: str, seconds: float) -> float | None:
        """Roughly the seconds for one game, or None if none ends in the time given."""

    def play(self, label: str, games: int, until: float) -> int:
        """Extend a run, stopping short if the clock passes `until`. Returns the games that it then has."""


@contextmanager
def dropping(job: Job, batch: Batch) -> Iterator[None]:
    try:
        yield
    except Unplayable:
        batch.jobs.remove(job)


class Pacer(Generic[T]):
    """Plays in rounds, and reads everything back after each, so that the cost of reading is known too."""

    def __init__(
        self,
        batches: Sequence[Batch],
        runs: Runs,
        read: Callable[[], T],
        clock: Callable[[], float],
        deadline: float,
    ) -> None:
        self._batches, self._runs, self._read = batches, runs, read
        self._clock, self._deadline = clock, deadline
        self._seconds_a_run = math.inf
        self._readings: list[float] = []
        self._reserve = 0.0  # the seconds that the next reading should take
        self._reading_a_game = 0.0
        self._seconds_a_check = 0.0
        self._is_late = False

    def spend(self) -> T:
        """The last reading. The first run of the first batch is played however short the time is."""
        self._open()
        portions = iter(_EARLY_ROUNDS if self._left > _SHORT_SECONDS else _ROUNDS_IF_SHORT)
        if self._left > 0:
            self._play_round(next(portions) * self._left)
        while True:
            reading = self._timed_reading()
            # One more round may run a little late, where stopping now would be further from the deadline.
            if self._left < _NOT_WORTH_A_ROUND * self._deadline:
                if self._deadline - self._clock() < _EARLY * self._deadline or self._is_late:
                    return reading
                self._deadline, self._is_late = self._deadline * (1 + _LATE), True
            # A small round is not worth a long reading.
            portion = next(portions, 1.0) if self._left > 6 * self._reserve else 1.0
            if self._left <= 0 or not (
                self._play_round(portion * self._left) or self._play_round(self._left)
            ):
                return reading

    @property
    def _left(self) -> float:
        return self._deadline - self._clock() - self._reserve

    def _open(self) -> None:
        """A few games show what a run costs apart from its games; twice, as the first loads libraries."""
        batch = self._batches[0]
        job = batch.jobs[0]
        for _ in range(2):
            started = self._clock()
            job.games = self._runs.play(job.label, min(job.games + batch.step, batch.most), math.inf)
            self._seconds_a_run = min(self._seconds_a_run, self._clock() - started)
        job.seconds_a_game = self._runs.probe(job.label, max(self._left * _PROBE_SHARE, self._seconds_a_run))
        job.checked = True  # by playing it
        self._reading_a_game = job.seconds_a_game or 0.0  # a guess, until the first reading
        if job.games < batch.fewest and self._reading_a_game:
            # However short the time, the headline gets a sample that costs about as much as a run does.
            cheap = int(self._seconds_a_run / self._reading_a_game)
            games = min(max(cheap - cheap % batch.step, job.games), batch.most)
            job.games = self._runs.play(job.label, games, math.inf)
        self._reserve = self._reading_a_game * self._games

    @property
    def _games(self) -> int:
        return sum(job.games for batch in self._batches for job in batch.jobs)

    def _timed_reading(self) -> T:
        started = self._clock()
        reading = self._read()
        self._reserve = self._clock() - started
        self._readings.append(self._reserve)
        # Half of the quickest reading is taken to be a cost that more games do not raise.
        self._reading_a_game = (self._reserve - min(self._readings) / 2) / self._games
        return reading

    def _play_round(self, seconds: float) -> bool:
        """Whether any game was played."""
        games_before, to_leave = self._games, self._left - seconds
        self._share_out(to_leave)
        if self._left - to_leave > seconds / 4:
            self._share_out(to_leave)
        return self._games > games_before

    def _share_out(self, to_leave: float) -> None:
        """Time that a batch does not use goes to those after it."""
        waiting = [batch for batch in self._batches if not batch.is_full]
        for place, batch in enumerate(waiting):
            share = batch.weight / sum(later.weight for later in waiting[place:])
            # Where shares are too thin to start a run, the first batches come before the last.
            own = max(share * (self._left - to_leave), min(_THINNEST_SHARE * self._seconds_a_run, self._left))
            reading = share * (_MOST_READING * self._deadline - self._reserve)
            self._extend(batch, own, max(reading, _SLIGHT_READING * own))

    def _extend(self, batch: Batch, seconds: float, reading: float) -> None:
        """`reading` is how many of the seconds may go on reading the new games back."""
        ends, reached = self._clock() + seconds, max(job.games for job in batch.jobs)
        jobs, games = list[Job](), 0
        for job in list(batch.jobs):
            with dropping(job, batch):
                if not job.checked and ends > self._clock():
                    if jobs:
                        self._check(job, ends - self._clock())
                    else:
                        # A share that is thinner than one check would otherwise never start a run.
                        spare = ends - self._clock()
                        self._check(job, self._left)
                        ends = self._clock() + min(spare, self._left)
                if job.checked and job.seconds_a_game is None and ends > self._clock():
                    job.seconds_a_game = self._runs.probe(job.label, (ends - self._clock()) * _PROBE_SHARE)
            if job.seconds_a_game is None:
                continue
            affordable = self._affordable(batch, [*jobs, job], ends - self._clock())
            least = max(batch.fewest, reached or self._worth_starting(batch, jobs))
            if affordable < least:
                games = min(games, least)  # more games must wait until every run has some
                break
            jobs, games = [*jobs, job], affordable
        if jobs and self._reading_a_game:
            readable = int((reading / self._reading_a_game + sum(job.games for job in jobs)) / len(jobs))
            games = min(games, max(readable - readable % batch.step, batch.fewest, *(j.games for j in jobs)))
        for job in jobs:
            if games > job.games and self._left > self._seconds_a_run:
                with dropping(job, batch):
                    self._play(job, games)

    def _check(self, job: Job, seconds: float) -> None:
        """Only where that leaves time to play it too."""
        if seconds > 2 * self._seconds_a_check:
            started = self._clock()
            self._runs.check(job.label)
            job.checked = True
            self._seconds_a_check = max(self._clock() - started, self._seconds_a_check / 2)

    def _worth_starting(self, batch: Batch, jobs: Sequence[Job]) -> int:
        """Games that cost half as much as starting a run does; with fewer, time goes on starting alone."""
        if not jobs:
            return 0
        cost = sum(job.seconds_a_game or 0.0 for job in jobs) / len(jobs) + self._reading_a_game
        games = int(self._seconds_a_run / cost / 2)
        return min(games - games % batch.step, batch.most)

    def _affordable(self, batch: Batch, jobs: Sequence[Job], seconds: float) -> int:
        """The games that all these runs can be brought to."""
        costs = [(job.seconds_a_game or 0.0) + self._reading_a_game for job in jobs]
        paid = sum(cost * job.games for cost, job in zip(costs, jobs, strict=True))
        # A new run is also one more to read.
        fixed = self._seconds_a_run * sum(1 if job.games else 2 for job in jobs)
        games = int(min((seconds - fixed + paid) / max(sum(costs), 1e-12), batch.most))
        return games if games == batch.most else games - games % batch.step

    def _play(self, job: Job, games: int) -> None:
        started, before = self._clock(), job.games
        to_read = self._reading_a_game * (games - before)
        job.games = self._runs.play(job.label, games, started + self._left - to_read / 2)
        seconds, added = self._clock() - started, job.games - before
        self._seconds_a_run = min(self._seconds_a_run, seconds)
        if added:
            self._reserve += self._reading_a_game * added + (0 if before else self._seconds_a_run)
        # A run that shares its games with another looks quicker than it is, so trust a gain only so far.
        timed = max(seconds - self._seconds_a_run, 0) / max(added, 1)
        expected = job.seconds_a_game or timed
        # Nor does a slow start say much of a few quick games.
        job.seconds_a_game = min(max(timed, expected / 2), expected * _MOST_SLOWDOWN)
