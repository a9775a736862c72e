"""Against OpenSpiel, whose random playouts run inside its C++: one core"""

import random
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmarks.kernels import games_played, machine_for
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


def whole_games(start: Any, games: int, worth: float) -> Contestant:
    """Its other way to play in C++, which deals each game as simkit does, but asks a bot for each move."""
    import pyspiel

    game = start.get_game()
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    return lambda: (
        len([pyspiel.evaluate_bots(game.new_initial_state(), bots, n) for n in range(games)]) * worth
    )


def moves_a_game(game: str, **settings: Any) -> float:
    return len(machine_for(game, **settings).play_traced(0, 10_000)[1].moves) / 10_000


def main() -> None:
    if not find_spec("pyspiel"):
        print("  skipped: install the extra `bench`")
        return
    eights, pig = openings("crazy_eights(players=4)", 40), openings("pig", 1)
    basic, at_random = machine_for("tough-luck"), games_played("tough-luck", 40_000, strategies="random")
    random_moves = moves_a_game("tough-luck", strategies="random")
    print("  crazy_eights is only OpenSpiel's nearest game to Tough Luck, so decisions are compared")
    length = decisions_a_game(eights, 2000)
    contestants: dict[str, Contestant] = {
        "OpenSpiel crazy_eights, decisions": playouts(eights, 250, length),
        "the same, dealing each game": whole_games(eights[0], 5000, length),
        "Tough Luck, basic, general engine, turns": lambda: int(
            basic.play(0, 100_000).game_values["turns"].sum()
        ),
        "Tough Luck, random, decisions": lambda: at_random() * random_moves,
    }
    theirs, dealing, turns, decisions = race(contestants, "a second").values()
    show_ratio("default Tough Luck against crazy_eights", turns, theirs, 20)
    show_ratio("random Tough Luck against crazy_eights", decisions, theirs, 10)
    show_ratio("default, where both deal", turns, dealing, 20)
    show_ratio("random, where both deal", decisions, dealing, 10)

    lengths = decisions_a_game(pig, 2000), moves_a_game(PIG)
    print(f"  Pig has the same rules in both: {lengths[0]:.1f} and {lengths[1]:.1f} decisions a game")
    pigs = {"OpenSpiel pig": playouts(pig, 30_000, 1), "Pig, random": games_played(PIG, 300_000)}
    theirs, ours = race(pigs, "games a second").values()
    show_ratio("random Pig against OpenSpiel's", ours, theirs, 10)
