"""Training against the learners of OpenSpiel, and of Pgx with JAX: one core, compiling aside"""

import time
from importlib.util import find_spec
from typing import Any

from benchmarks.learned import batches_of
from benchmarks.measuring import Contestant, on_one_core, race, show_goal, show_ratio
from simkit.learning.coaching import Coach, self_play_course
from simkit.learning.trainer import Trainer
from simkit.players.learned.training import Training
from simkit.scenario.loading import load_scenario
from tests.learning.exploitability import exploitability

GAMES = {"leduc-poker": ("leduc_poker", 2), "crazy-eights": ("crazy_eights(players=4)", 4)}
EXPLOITABILITY = 0.3
_STEPS, _ITERATIONS_BETWEEN_LOOKS = 2000, 20_000


def _policy_gradient(environment: Any) -> list[Any]:
    import torch
    from open_spiel.python.pytorch.policy_gradient import PolicyGradient

    torch.set_num_threads(1)
    inputs, actions = (
        environment.observation_spec()["info_state"][0],
        environment.action_spec()["num_actions"],
    )
    return [
        PolicyGradient(
            seat, inputs, actions, hidden_layers_sizes=(64, 64), batch_size=256, max_global_gradient_norm=1.0
        )
        for seat in range(environment.num_players)
    ]


def _their_training(name: str) -> Contestant:
    from open_spiel.python.rl_environment import Environment

    environment = Environment(name)
    agents = _policy_gradient(environment)

    def train() -> float:
        steps = 0
        while steps < _STEPS:
            now = environment.reset()
            while not now.last():
                seat = now.observations["current_player"]
                now = environment.step([agents[seat].step(now).action])
                steps += 1
            for agent in agents:
                agent.step(now)
        return steps

    return train


def _decisions_a_second(ours: str, theirs: str, players: int) -> None:
    peers = {f"{theirs}, OpenSpiel's policy gradient": _their_training(theirs)}
    if ours == "leduc-poker":
        from benchmarks.pgx_learner import leduc_training

        peers["leduc_holdem, a policy gradient in Pgx"] = leduc_training()
    course = self_play_course(load_scenario(ours, set={"players": players}), Training())
    with Trainer(course, 1) as trainer:
        rates = race({ours: batches_of(trainer), **peers}, "decisions a second", 7)
    for peer in peers:
        show_ratio(f"against {peer}", rates[ours], rates[peer], 30)


def _seconds_of_mccfr(seed: int) -> float:
    import pyspiel

    game, seconds = pyspiel.load_game("leduc_poker"), 0.0
    solver = pyspiel.OutcomeSamplingMCCFRSolver(game, seed=seed)
    while not seconds or pyspiel.exploitability(game, solver.average_policy()) > EXPLOITABILITY:
        started = time.perf_counter()
        for _ in range(_ITERATIONS_BETWEEN_LOOKS):
            solver.run_iteration()
        seconds += time.perf_counter() - started
    return seconds


def _seconds_of_self_play(seed: int) -> float:
    """Of the shortest whole training that gets there, since each plans its steps by its length."""
    for effort in (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1):
        scenario = load_scenario("leduc-poker", set={"strategies": f"learned:effort={effort},seed={seed}"})
        [training] = {player.training for player in scenario.lineup}
        assert isinstance(training, Training)
        started = time.perf_counter()
        with Trainer(self_play_course(scenario, training), 1) as trainer:
            while trainer.done < trainer.batches:
                trainer.train_batch()
            known, seconds = {scenario.lineup[0].label: trainer.weights()}, time.perf_counter() - started
        if exploitability(Coach(1).seated(scenario, known))[0] <= EXPLOITABILITY:
            return seconds
    return float("inf")


def main() -> None:
    if not find_spec("pyspiel"):
        print("  skipped: install the extra `bench`")
        return
    if all(map(find_spec, ("torch", "pgx", "optax"))):
        with on_one_core():  # before JAX starts its threads
            for ours, (theirs, players) in GAMES.items():
                _decisions_a_second(ours, theirs, players)
    else:
        print("  decisions a second skipped: install the extra `bench-learners`")
    times = [(_seconds_of_self_play(seed), _seconds_of_mccfr(seed)) for seed in range(5)]
    for ours_took, theirs_took in times:
        print(f"  Leduc to {EXPLOITABILITY} chips: {ours_took:.1f} s, and MCCFR {theirs_took:.1f} s")
    show_goal("that time over outcome-sampling MCCFR's", [a / b for a, b in times], 1, True, "x")
