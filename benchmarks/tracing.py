"""What the detail sample costs: Tough Luck on the general engine, one core, encoding included"""

from benchmarks.kernels import simulator_for
from benchmarks.measuring import Contestant, race, show_ratio
from simkit.runs.chunks import Task, play_chunk


def main() -> None:
    simulator = simulator_for("tough-luck")

    def chunk(games: int, traced: bool) -> Contestant:
        return lambda: play_chunk(simulator, Task(0, games, traced, "general")).task.count

    contestants = {
        "traced": chunk(3000, True),
        "  of which playing": lambda: simulator.play_traced(0, 3000)[0].count,
        "not traced": chunk(50_000, False),
    }
    traced, _, untraced = race(contestants, "games a second").values()
    show_ratio("time of a traced game against an untraced one", untraced, traced, 5, at_most=True)
