"""The learned players of an audit: how much training it can afford, and the runs that they play."""

import time
from collections.abc import Iterator
from dataclasses import replace

from simkit.learning.coaching import Coach, self_play_course
from simkit.learning.recipe import ADAPTING_IS_CHEAPER, RECIPE
from simkit.learning.trainer import Trainer
from simkit.players.learned.training import Training
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared import efforts
from simkit.studies.shared.swaps import swap_trials
from simkit.studies.shared.trials import Trial, fresh_seeds, trial

LEARNING, TRAININGS = "learning", "trainings"  # the parts: matches, and tables of learned players
OVER_THE_BOT, OVER_A_NOVICE = "over_the_bot", "over_a_novice"

_TRAININGS = 4
_SHARE_OF_THE_BUDGET = 0.45
_FEWEST_SECONDS = 12  # of training; with less, it is not even compiled
_MOST_EFFORT = 4
_BATCHES_TIMED = 10


def may_learn(scenario: Scenario, seconds: float) -> bool:
    is_wanted = efforts.can_learn(scenario.book) and efforts.effort_for(scenario.games) > 0
    return is_wanted and seconds * _SHARE_OF_THE_BUDGET >= _FEWEST_SECONDS


def affordable_effort(scenario: Scenario, seconds: float, threads: int) -> float:
    """By timing a few batches. It is 0 if too little can be afforded, or if no player ever has a choice."""
    with Trainer(self_play_course(scenario, Training()), threads) as trainer:
        if not trainer.batches:
            return 0.0
        trainer.train_batch()
        started = time.perf_counter()
        for _ in range(_BATCHES_TIMED):
            trainer.train_batch()
        seconds_a_decision = (time.perf_counter() - started) / (
            _BATCHES_TIMED * RECIPE.shards * RECIPE.stretch
        )
    trainings = _TRAININGS + 1 / efforts.NOVICE + 1 / ADAPTING_IS_CHEAPER
    effort = seconds * _SHARE_OF_THE_BUDGET / (seconds_a_decision * RECIPE.decisions * trainings)
    if effort < efforts.LEAST_EFFORT:
        return 0.0
    return efforts.rounded(min(effort, efforts.effort_for(scenario.games), _MOST_EFFORT))


def match_trials(scenario: Scenario, effort: float) -> list[Trial]:
    """The first two show whether the learned player is stronger than the scenario's own."""
    learned, novice = efforts.learned_spec(effort), efforts.learned_spec(effort / efforts.NOVICE)
    matches = (
        (OVER_THE_BOT, spec_of(scenario.lineup[0]), scenario.strategies[0]),
        (OVER_A_NOVICE, novice, novice),
    )
    return [
        planned
        for purpose, others, name in matches
        for planned in swap_trials(
            scenario, LEARNING, purpose, f"{learned} among {name}", learned, others, scenario.games
        )
    ]


def training_trials(scenario: Scenario, effort: float) -> Iterator[Trial]:
    for number, seed in zip(range(_TRAININGS), fresh_seeds({scenario.seed}), strict=False):
        spec = efforts.learned_spec(effort, number)
        changes = {"strategies": spec, "seed": seed, "detail": 0}
        yield trial(scenario, f"everyone plays {spec}", Role(part=TRAININGS), changes)


def with_players_of(base: Scenario, planned: Trial, coach: Coach) -> Trial:
    """Its learned players are those trained at the `base` settings, so that no training tells runs apart."""
    if not planned.scenario:
        return planned
    weights = {p.label: coach.weights(base, p) for p in planned.scenario.lineup if p.is_untrained}
    return replace(planned, scenario=coach.seated(planned.scenario, weights))
