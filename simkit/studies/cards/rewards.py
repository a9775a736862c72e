"""What each move pays, against how often there is a chance to make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simkit.analysis.estimates import Estimate
from simkit.analysis.ratios import Ratio
from simkit.analysis.traced.traces import traced_chunks
from simkit.runs.storage.stored import StoredRun


@dataclass(frozen=True)
class Reward:
    move: str
    pays: float
    chances: Estimate
    use: Estimate
    outpaid_by: Sequence[str]  # the moves that pay more, and are surely easier


def rewards(run: StoredRun, uses: Mapping[str, Estimate]) -> list[Reward]:
    """The lowest paid first. A move that pays nothing is left out, since that may take it out of the game."""
    scenario = run.manifest.scenario
    settings = {move: scenario.rules[key] for move, key in run.manifest.game.rewards.items() if move in uses}
    pays = {move: pay for move, pay in settings.items() if isinstance(pay, int | float) and pay}
    chances = {move: Ratio() for move in pays}
    for traced in traced_chunks(run) if pays else ():
        counts = traced.columns("detail_games", [f"legal:{move}" for move in pays])
        for ratio, count in zip(chances.values(), counts, strict=True):
            ratio.add(count * traced.finished, traced.finished)
    joint = {move: ratio.mean(len(pays)) for move, ratio in chances.items()}

    def reward(move: str) -> Reward:
        mean, low, high = chances[move].mean()
        row = Estimate(scenario.name, "move_legal", move, mean, max(low, 0), high, chances[move].games)
        better = [other for other in pays if pays[other] > pays[move] and joint[other].low > joint[move].high]
        return Reward(move, pays[move], row, uses[move], better)

    return [reward(move) for move in sorted(pays, key=pays.__getitem__)]
