"""The search player's rollouts against whole games on the general engine: Tough Luck, one core"""

from benchmarks.kernels import games_played, simulator_for
from benchmarks.measuring import race, show_ratio


def main() -> None:
    simulator = simulator_for(
        "tough-luck", strategies=["search:worlds=128", "basic", "basic", "basic"], rotate=True
    )

    def rollouts() -> int:
        before = simulator.rollouts
        simulator.play(0, 40)
        return simulator.rollouts - before

    contestants = {"rollouts of `search`": rollouts, "games of `basic`": games_played("tough-luck", 100_000)}
    imagined, played = race(contestants, "a second").values()
    show_ratio("rollouts against games", imagined, played, 1)
