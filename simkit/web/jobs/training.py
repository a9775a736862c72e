"""Learned players for someone who is waiting: a rough one at once, and the real one when it is ready."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.engine.simulator import Simulator
from simkit.learning.coaching import Coach
from simkit.players.agent import PlayerSpec
from simkit.players.learned.weights import Weights, shape_of
from simkit.runs.execution import DEFAULT_EXECUTION
from simkit.scenario.model import Scenario
from simkit.web.jobs.job import Job
from simkit.web.jobs.variants import load_variant
from simkit.whole_files import write_atomically

ADVISER = "learned"
_SHORT_EFFORT = 0.03
_MOST_FILES_KEPT = 20

_latest: dict[tuple[str, str], Weights] = {}  # by label and shape, for the game last trained at


class _NotCached(BaseException):
    pass


def prepared(job: Job, scenario: Scenario, lanes: bool = False) -> Simulator:
    job.tell("compiling")
    simulator = Simulator(scenario.table, scenario.seed)
    simulator.prepare(lanes)
    job.tell("playing")
    return simulator


def ever_better_players(job: Job, scenario: Scenario, threads: int) -> Iterator[tuple[Scenario, bool]]:
    """The scenario with its learned players seated, and whether `simkit run` would use the same."""
    if not (learners := [player.label for player in scenario.lineup if player.is_untrained]):
        yield scenario, True
        return

    def refuse(*_: object) -> None:
        raise _NotCached

    shape = shape_of(scenario.book, scenario.players) + scenario.book.digest
    coach = Coach(threads, job.progress)
    if has_earlier := all((label, shape) in _latest for label in learners):
        yield coach.seated(scenario, {label: _latest[label, shape] for label in learners}), False
    job.tell("compiling")
    try:
        trained = Coach(threads, refuse).seated(scenario)
    except _NotCached:
        if not has_earlier and (hurried := tuple(map(_hurried, scenario.lineup))) != scenario.lineup:
            yield _remembered(coach.seated(replace(scenario, lineup=hurried)), shape), False
        trained = coach.seated(scenario)
    yield _remembered(trained, shape), True


def train(job: Job, deal: dict[str, Any], hints: bool, folder: str) -> None:
    """Tells of the files of the players that a deal needs, each time that there are better ones."""
    tables = [seated_as(deal, deal["strategies"])] + [seated_as(deal, ADVISER)] * hints
    stages = [ever_better_players(job, table, DEFAULT_EXECUTION.workers) for table in tables]
    players: dict[str, Any] = {}
    while stages:
        for stage in list(stages):
            scenario, is_trained = next(stage)
            if any(player.weights for player in scenario.lineup):
                prepared(job, scenario)  # so that the table finds it compiled
            for player in scenario.lineup:
                if player.weights and player.training:
                    players[player.label] = {
                        "file": _written(player.weights, Path(folder)),
                        "trained": is_trained,
                    }
            if is_trained:
                stages.remove(stage)
        job.tell("training", players=players)


def seated_as(deal: dict[str, Any], strategies: str | list[str]) -> Scenario:
    variant = deal["variant"]
    edits = {"strategies": strategies, "rotate": False, "seed": deal["seed"]}
    return load_variant({**variant, "edits": variant["edits"] | edits})


def _hurried(player: PlayerSpec) -> PlayerSpec:
    if not (player.is_untrained and player.training and player.training.effort > 2 * _SHORT_EFFORT):
        return player
    return replace(player, training=player.training.model_copy(update={"effort": _SHORT_EFFORT}))


def _remembered(scenario: Scenario, shape: str) -> Scenario:
    for key in [key for key in _latest if key[1] != shape]:
        del _latest[key]
    _latest.update({(player.label, shape): player.weights for player in scenario.lineup if player.weights})
    return scenario


def _written(weights: Weights, folder: Path) -> str:
    write_atomically(file := folder / f"{weights.digest}.npz", weights.for_play)
    for old in sorted(folder.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-_MOST_FILES_KEPT]:
        old.unlink(missing_ok=True)
    return str(file)
