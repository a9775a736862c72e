"""Learned players against `basic` on the general engine, and their training: Tough Luck, one core"""

from benchmarks.kernels import games_played
from benchmarks.measuring import Contestant, race, show_ratio
from simkit.engine.simulator import Simulator
from simkit.learning.coaching import self_play_course
from simkit.learning.recipe import RECIPE
from simkit.learning.trainer import Trainer
from simkit.players.learned.training import Training
from simkit.runs.execution import DEFAULT_EXECUTION
from simkit.scenario.loading import load_scenario


def main() -> None:
    contestants = {"`basic`": games_played("tough-luck", 100_000)}
    for strategy in ("learned", "learned:start=nothing"):
        contestants[f"`{strategy}`"] = _games_of(strategy)
    basic, *learned = race(contestants, "games a second", 9).items()
    for name, rates in learned:
        show_ratio(f"{name} against `basic`", rates, basic[1], 1 / 10)

    course = self_play_course(load_scenario("tough-luck"), Training())
    with Trainer(course, 1) as one, Trainer(course, 2) as two:
        contestants = {"training, one thread": batches_of(one), "training, two": batches_of(two)}
        alone, together = race(contestants, "decisions a second", 21).values()
    show_ratio("training on two cores against one", together, alone, 1.7)


def _games_of(strategy: str) -> Contestant:
    scenario = DEFAULT_EXECUTION.coach.seated(load_scenario("tough-luck", set={"strategies": strategy}))
    simulator = Simulator(scenario.table, 0)
    simulator.prepare(lanes=False)
    return lambda: simulator.play(0, 1000).count


def batches_of(trainer: Trainer) -> Contestant:
    def train() -> float:
        for _ in range(20):
            trainer.train_batch()
        return 20 * RECIPE.shards * RECIPE.stretch

    return train
