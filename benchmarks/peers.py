"""Against OpenSpiel, whose random playouts run inside its C++: one core"""

import random
import statistics
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmarks.kernels import games_played
from benchmarks.measuring import Contestant, race, show_ratio

PIG = str(Path(__file__).with_name("open_spiel_pig.py"))
GAMES: list[tuple[str, dict[str, Any], str]] = [
    ("hearts", {}, "hearts"),
    ("crazy-eights", {"players": 4}, "crazy_eights(players=4)"),
    ("goofspiel", {}, "goofspiel(returns_type=total_points)"),
    ("leduc-poker", {}, "leduc_poker"),
    ("liars-dice", {}, "liars_dice(numdice=5)"),
    (PIG, {}, "pig"),
]
_LONG_GAMES, _THEIR_GAMES = ("hearts", "crazy-eights", "goofspiel", PIG), 20_000


def openings(name: str, count: int) -> list[Any]:
    """Dealt games. OpenSpiel's rollouts must start at a decision, so it is spared the deal."""
    import pyspiel

    game, chance = pyspiel.load_game(name), random.Random(0)
    states = [game.new_initial_state() for _ in range(count)]
    for state in states:
        while state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(outcomes, weights)[0])
    return states


def playouts(starts: list[Any], each: int) -> Contestant:
    """A search of one simulation is one call of `RandomRolloutEvaluator`, which Python cannot call itself."""
    import pyspiel

    evaluator = pyspiel.RandomRolloutEvaluator(each, 0)
    bot = pyspiel.MCTSBot(starts[0].get_game(), evaluator, 2.0, 1, 1000, False, 0, False)

    def play() -> float:
        for state in starts:
            bot.mcts_search(state)
        return len(starts) * each

    return play


def between_bots(start: Callable[[int], Any], games: int) -> Contestant:
    """Its other way to play in C++. It can deal, but it asks a bot for each move, which is slower."""
    import pyspiel

    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(start(0).num_players())]
    return lambda: len([pyspiel.evaluate_bots(start(n), bots, n) for n in range(games)])


def against(ours: str, settings: dict[str, Any], theirs: str) -> None:
    import pyspiel

    whole_game = pyspiel.load_game(theirs)
    # Its rollouts need one mover at a time.
    in_turns = f"turn_based_simultaneous_game(game={theirs})" if ours == "goofspiel" else theirs
    dealt = openings(in_turns, 40)
    game, games = dealt[0].get_game(), _THEIR_GAMES // (20 if ours in _LONG_GAMES else 1)
    contestants = {
        f"{theirs}: rollouts of dealt games": playouts(dealt, games // len(dealt)),
        "  its bots, dealt games": between_bots(lambda n: dealt[n % len(dealt)].clone(), games),
        "  its bots, dealing too": between_bots(lambda _: game.new_initial_state(), games),
        "  simkit": games_played(ours, 10 * games, strategies="random", **settings),
    }
    if in_turns != theirs:
        contestants["  its bots, all at once"] = between_bots(lambda _: whole_game.new_initial_state(), games)
    rollouts, undealt, whole, simkits, *others = race(contestants, "games a second", 15).values()
    # What its bots take to deal, added to what its rollouts take to play.
    dealing = [1 / (1 / r + max(1 / w - 1 / u, 0)) for r, w, u in zip(rollouts, whole, undealt, strict=True)]
    quickest = max(dealing, whole, *others, key=statistics.median)
    show_ratio("  against its quickest way, dealing included", simkits, quickest, 15)


def main() -> None:
    if not find_spec("pyspiel"):
        print("  skipped: install the extra `bench`")
        return
    for ours, settings, theirs in GAMES:
        against(ours, settings, theirs)
