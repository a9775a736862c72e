"""The strategies that fit any game."""

from simkit.compiler.primitives.hints import provably
from simkit.compiler.rule import rule
from simkit.contract.game import Strategy
from simkit.contract.options import Group, option
from simkit.contract.state import Moves, Player, Rules, State
from simkit.kit.randomness import random_below


@rule
def any_move(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    index = random_below(player.random, moves.size)
    if provably(moves.size <= 2):  # the list can then stay in registers, and the move is known sooner
        return moves.move[1] if index else moves.move[0]
    return moves.move[index]


class SearchBudget(Group):
    worlds: int = option(64, "Guesses at the hidden cards in which each move is tried", min=1, max=100_000)


class Fallibility(Group):
    mistakes: float = option(0.0, "The chance, at each decision, of a random move instead", max=1)


RANDOM = Strategy(any_move, "Picks evenly among the legal moves.")
# Search is built for each game from its rules, in `searching.py`; this entry only names it.
SEARCH = Strategy(
    any_move, "Guesses at what it cannot see, and plays each move out to the end many times.", SearchBudget
)
GENERAL_STRATEGIES = {"random": RANDOM, "search": SEARCH}
