"""Playing player counts, strategies, assumptions, skill and cards, in the time that is given."""

import contextlib
import copy
import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from simkit.analysis.newcomer import swap_of
from simkit.engine.simulator import Simulator
from simkit.engine.watchdog import Stopped
from simkit.errors import RuleError
from simkit.reporting.document import Contents
from simkit.runs.execution import Execution, get_ready
from simkit.runs.storage.study_manifest import Role
from simkit.runs.workers.threads import Threads
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.audit.estimates import AuditNotes
from simkit.studies.audit.learning import (
    LEARNING,
    TRAININGS,
    affordable_effort,
    match_trials,
    may_learn,
    training_trials,
    with_players_of,
)
from simkit.studies.audit.pacing import Batch, Job, Pacer, Unplayable, dropping
from simkit.studies.audit.trials import ASSUMPTIONS, BASE, PLAYERS, STRATEGIES, robustness_trials
from simkit.studies.cards import CARDS, card_trials
from simkit.studies.shared.efforts import learned_spec
from simkit.studies.shared.faults import check_trials
from simkit.studies.shared.reports import contents_of
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import StudyRunner, identity, start_study
from simkit.studies.shared.trials import Trial
from simkit.studies.skill import EXPLOITING, SKILL, skill_trials

_WEIGHTS = {
    BASE: 6,
    TRAININGS: 50,
    LEARNING: 20,
    PLAYERS: 10,
    ASSUMPTIONS: 24,
    CARDS: 22,
    STRATEGIES: 13,
    SKILL: 25,
    EXPLOITING: 4,
}
_PACED_APART = (STRATEGIES, SKILL)  # their players differ in speed by a factor of thousands
_AIM = 0.95  # of the budget; starting Python and writing the files take the rest
_PROBE_SECONDS = 0.002
_GAMES_TO_CHOOSE = 6000  # between the learned player and the scenario's own
_WORTH_TRAINING_AGAIN = 1.5  # times the effort of an earlier sitting


def play_audit(scenario: Scenario, minutes: float, started: float, request: Request) -> tuple[Path, Contents]:
    """The folder, and the report, since making that is timed too. `started` is by `time.monotonic`."""
    question, clock = {"scenario": identity(scenario)}, _Clock(started)
    mixed = len(set(scenario.strategies)) > 1
    was_chosen = "strategies" in scenario.written and not any(p.is_untrained for p in scenario.lineup)
    usual = scenario.lineup[scenario.strategies.index(Counter(scenario.strategies).most_common(1)[0][0])]
    # The audit decides for itself how much a player is to learn.
    scenario = vary(
        scenario, {"strategies": scenario.book.own_strategy if usual.is_untrained else spec_of(usual)}
    )
    trials = robustness_trials(scenario)
    with clock.compiling():
        # The other trials are checked as the clock reaches them, since there may be a hundred.
        check_trials(trials[:1], request.execution)

    with start_study(request, scenario.name, question, []) as runner:
        notes = runner.notes(AuditNotes)
        goes_on = minutes > notes.minutes or scenario.games > notes.most_games or not notes.finished
        clock.earlier = notes.seconds or 0.0

        def report() -> Contents:
            finished = copy.copy(runner.stored)
            finished.manifest = runner.stored.manifest.model_copy(update={"complete": True})
            return contents_of(finished)

        if (minutes > notes.minutes or scenario.games > notes.most_games) and may_learn(
            scenario, 60 * minutes
        ):
            _choose_effort(scenario, 60 * minutes - clock.earlier, runner, clock)
        notes.mixed_strategies, notes.most_games = mixed, scenario.games
        notes.lacks_a_bot = not (scenario.book.strategies or was_chosen)
        if goes_on:
            notes.minutes, notes.finished = minutes, False
        trials += _trials_of_players(scenario, runner, clock)
        _compile(trials, request.execution, clock)
        notes.planned, notes.compiling_seconds = (
            {trial.label: trial.role for trial in trials},
            clock.seconds_compiling,
        )
        runs, batches = _AuditRuns(runner, trials, clock), list(_batches(trials, scenario.games, notes.games))
        runs.take_up(batches)
        if not goes_on:
            return runner.stored.folder, report()
        try:
            contents = Pacer(batches, runs, report, clock, _AIM * 60 * minutes).spend()
        finally:
            notes.seconds = clock()
        notes.finished = True
    # The last report could not know how long it would take itself.
    return runner.stored.folder, replace(contents, facts={**contents.facts, "seconds": notes.seconds})


class _Clock:
    """The seconds of the budget that have gone, in this sitting and `earlier` ones. Compiling is free."""

    def __init__(self, started: float) -> None:
        self._started, self.earlier, self.seconds_compiling = started, 0.0, 0.0

    def __call__(self) -> float:
        return self.earlier + time.monotonic() - self._started - self.seconds_compiling

    @contextlib.contextmanager
    def compiling(self) -> Iterator[None]:
        started = time.monotonic()
        yield
        self.seconds_compiling += time.monotonic() - started


def _compile(trials: Sequence[Trial], execution: Execution, clock: _Clock) -> None:
    with clock.compiling():
        for planned in filter(None, (trial.scenario for trial in trials)):
            Simulator(planned.table, planned.seed).prepare(lanes=execution.engine_for(planned) == "lanes")


def _choose_effort(scenario: Scenario, seconds: float, runner: StudyRunner, clock: _Clock) -> None:
    notes = runner.notes(AuditNotes)
    with clock.compiling():
        effort = affordable_effort(scenario, seconds, runner.execution.workers)
    if effort > _WORTH_TRAINING_AGAIN * notes.effort:
        notes.effort, notes.learned_leads = effort, False
        # Cards may now be played by other players, who have played none of those games.
        notes.games = {
            label: n for label, n in notes.games.items() if notes.planned.get(label, Role()).part != CARDS
        }
        runner.save()


def _trials_of_players(scenario: Scenario, runner: StudyRunner, clock: _Clock) -> list[Trial]:
    """Those of learning, skill and cards, with any learned players trained."""
    notes, coach = runner.notes(AuditNotes), runner.execution.coach
    if not notes.effort:
        return [*skill_trials(scenario), *card_trials(scenario, not runner.is_of_first_release)]
    matches = [with_players_of(scenario, trial, coach) for trial in match_trials(scenario, notes.effort)]
    _compile(matches, runner.execution, clock)
    before, after = (
        runner.play_trial(t.with_games(min(scenario.games, _GAMES_TO_CHOOSE))) for t in matches[:2]
    )
    notes.learned_leads = bool(before and after and swap_of(after, before, "").gain.low > 0)
    notes.games = {trial.label: min(scenario.games, _GAMES_TO_CHOOSE) for trial in matches[:2]} | notes.games
    strongest = (
        vary(scenario, {"strategies": learned_spec(notes.effort)}) if notes.learned_leads else scenario
    )
    others = [
        *training_trials(scenario, notes.effort),
        *skill_trials(scenario, effort=notes.effort),
        *card_trials(strongest),
    ]
    return [*matches, *(with_players_of(scenario, trial, coach) for trial in others)]


def _step(scenario: Scenario) -> int:
    return scenario.replays * (scenario.players if scenario.rotate else 1)


def _batches(trials: Sequence[Trial], most_games: int, games: dict[str, int]) -> Iterator[Batch]:
    for part, weight in _WEIGHTS.items():
        playable = [(t.label, t.scenario) for t in trials if t.scenario and t.role.part == part]
        # The slowest are listed last. They go first, so that time they cannot use is left to the next.
        groups = [[one] for one in reversed(playable)] if part in _PACED_APART else [playable]
        for group in filter(None, groups):
            step = math.lcm(*(_step(scenario) for _, scenario in group))
            if most := most_games - most_games % step or (most_games if part == BASE else 0):
                jobs = [Job(label, min(games.get(label, 0), most)) for label, _ in group]
                yield Batch(jobs, weight / len(groups), step, most)


class _OutOfTime(Exception):
    pass


class _AuditRuns:
    """Plays what the pacer asks for, and keeps the games and seconds in the study's notes."""

    def __init__(self, runner: StudyRunner, trials: Sequence[Trial], clock: Callable[[], float]) -> None:
        self._runner, self._clock = runner, clock
        self._trials = {trial.label: trial for trial in trials}
        self._scenarios = {trial.label: trial.scenario for trial in trials if trial.scenario}
        self._until, self._done = math.inf, 0
        self._show_progress = runner.execution.progress
        runner.execution = replace(runner.execution, progress=self._watch)

    def take_up(self, batches: Sequence[Batch]) -> None:
        """List again the runs of an earlier sitting, and those that cannot be dealt."""
        for batch in batches:
            for job in [job for job in batch.jobs if job.games]:
                with dropping(job, batch):
                    self._list(job.label, job.games)
        for trial in self._trials.values():
            if trial.scenario is None:
                self._runner.play_trial(trial)

    def check(self, label: str) -> None:
        with self._naming_faults(label):
            get_ready(self._scenarios[label], self._runner.execution)

    def probe(self, label: str, seconds: float) -> float | None:
        scenario, execution = self._scenarios[label], self._runner.execution
        simulator = Simulator(scenario.table, scenario.seed)
        alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), simulator.stop)
        alarm.start()
        try:
            with self._naming_faults(label), Threads(simulator, 1) as threads, contextlib.suppress(Stopped):
                return threads.call(_seconds_a_game, execution.engine_for(scenario), scenario.games)
        finally:
            alarm.cancel()
        return None

    def play(self, label: str, games: int, until: float) -> int:
        self._until = until
        try:
            self._list(label, games)
        except _OutOfTime:
            self._until = math.inf
            games = min(games, self._done - self._done % _step(self._scenarios[label]))
            if games:
                self._list(label, games)
        notes = self._runner.notes(AuditNotes)
        notes.games, notes.seconds = {**notes.games, label: games}, self._clock()
        return games

    def _list(self, label: str, games: int) -> None:
        run = self._runner.play_trial(self._trials[label].with_games(games))
        # The report does not depend on the order in which there was time to play.
        order = {label: place for place, label in enumerate(self._trials)}
        self._runner.stored.manifest.variants.sort(key=lambda variant: order[variant.label])
        if run is None:
            raise Unplayable

    @contextlib.contextmanager
    def _naming_faults(self, label: str) -> Iterator[None]:
        try:
            yield
        except RuleError as fault:
            self._runner.fail(self._trials[label], fault)
            raise Unplayable from None

    def _watch(self, label: str, done: int, wanted: int) -> None:
        self._done = done
        if self._show_progress:
            self._show_progress(label, done, wanted)
        if done < wanted and self._clock() > self._until:
            raise _OutOfTime


def _seconds_a_game(simulator: Simulator, engine: str, most_games: int) -> float:
    """The quickest of several tries, since one slow try may be the fault of a busy moment."""
    play = simulator.play_in_lanes if engine == "lanes" else simulator.play
    play(0, 0)
    count, quickest = 1, math.inf
    while True:
        started, worked = time.perf_counter(), time.process_time()
        play(0, count)
        quickest = min(quickest, (time.perf_counter() - started) / count)
        if time.process_time() - worked > _PROBE_SECONDS or count >= most_games:
            return quickest
        count = min(count * 8, most_games)
