"""Against OpenSpiel, whose random playouts run inside its C++: one core"""

import random
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmarks.kernels import games_played, simulator_for
from benchmarks.measuring import Contestant, race, show_ratio

PIG = str(Path(__file__).with_name("open_spiel_pig.py"))


def openings(name: str, count: int) -> list[Any]:
    """Dealt games. OpenSpiel's rollouts must start at a decision, so it is spared the deal."""
    import pyspiel

    game, chance = pyspiel.load_game(name), random.Random(0)
    return [
        _play_on(game.new_initial_state(), chance, lambda state: state.is_chance_node())[0]
        for _ in range(count)
    ]


def _play_on(state: Any, chance: random.Random, going: Callable[[Any], bool]) -> tuple[Any, int]:
    decisions = 0
    while going(state):
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(outcomes, weights)[0])
        else:
            state.apply_action(chance.choice(state.legal_actions()))
            decisions += 1
    return state, decisions


def decisions_a_game(starts: list[Any], games: int) -> float:
    """Counted apart from the timing, since the C++ playouts do not say how long they were."""
    chance = random.Random(1)
    played = (starts[n % len(starts)].clone() for n in range(games))
    return sum(_play_on(state, chance, lambda state: not state.is_terminal())[1] for state in played) / games


def playouts(starts: list[Any], each: int, worth: float) -> Contestant:
    """A search of one simulation is one call of `RandomRolloutEvaluator`, which Python cannot call itself."""
    import pyspiel

    evaluator = pyspiel.RandomRolloutEvaluator(each, 0)
    bot = pyspiel.MCTSBot(starts[0].get_game(), evaluator, 2.0, 1, 1000, False, 0, False)

    def play() -> float:
        for state in starts:
            bot.mcts_search(state)
        return len(starts) * each * worth

    return play


def between_bots(start: Callable[[int], Any], games: int, worth: float) -> Contestant:
    """Its other way to play in C++. It can deal, but it asks a bot for each move, which is slower."""
    import pyspiel

    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(start(0).num_players())]
    return lambda: len([pyspiel.evaluate_bots(start(n), bots, n) for n in range(games)]) * worth


def moves_a_game(game: str, **settings: Any) -> float:
    return len(simulator_for(game, **settings).play_traced(0, 10_000)[1].moves) / 10_000


def against_crazy_eights() -> None:
    print("  crazy_eights is only OpenSpiel's nearest game to Tough Luck, so decisions are compared")
    dealt = openings("crazy_eights(players=4)", 40)
    game, length = dealt[0].get_game(), decisions_a_game(dealt, 10_000)
    basic, at_random = simulator_for("tough-luck"), games_played("tough-luck", 20_000, strategies="random")
    random_moves = moves_a_game("tough-luck", strategies="random")
    contestants: dict[str, Contestant] = {
        "OpenSpiel's rollouts of dealt games, decisions": playouts(dealt, 100, length),
        "its bots, whole games": between_bots(lambda _: game.new_initial_state(), 2500, length),
        "its bots, dealt games": between_bots(lambda n: dealt[n % len(dealt)].clone(), 2500, length),
        "Tough Luck, basic, general engine, turns": lambda: int(
            basic.play(0, 60_000).game_values["turns"].sum()
        ),
        "Tough Luck, random, decisions": lambda: at_random() * random_moves,
    }
    rollouts, whole, undealt, turns, decisions = race(contestants, "a second").values()
    # What its bots take to deal, added to what its rollouts take to play.
    dealing = [1 / (1 / r + 1 / w - 1 / u) for r, w, u in zip(rollouts, whole, undealt, strict=True)]
    for name, ours, goal in (("default", turns, 20), ("random", decisions, 10)):
        show_ratio(f"{name} Tough Luck against its rollouts", ours, rollouts, goal)
        show_ratio("  against those, with the time to deal added", ours, dealing, goal)
        show_ratio("  against its whole games", ours, whole, goal)


def against_pig() -> None:
    start = openings("pig", 1)
    lengths = f"{decisions_a_game(start, 5000):.1f} and {moves_a_game(PIG):.1f}"
    print(f"  Pig has the same rules in both; decisions a game: {lengths}")
    pigs = {"OpenSpiel pig": playouts(start, 10_000, 1), "Pig, random": games_played(PIG, 100_000)}
    theirs, ours = race(pigs, "games a second").values()
    show_ratio("random Pig against OpenSpiel's", ours, theirs, 10)


def main() -> None:
    if not find_spec("pyspiel"):
        print("  skipped: install the extra `bench`")
        return
    against_crazy_eights()
    against_pig()
