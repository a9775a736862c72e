"""The player that picks any legal move."""

from simkit.compiler.primitives.hints import provably, rarely
from simkit.compiler.rule import rule
from simkit.contract.game import Strategy
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Player, Rules, State
from simkit.kit.randomness import random_below
from simkit.players.agent import Agent
from simkit.players.scripted import Scripted


@rule
def any_move(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    if provably(moves.size <= 2):  # the list can then stay in registers, and the move is known sooner
        if rarely(moves.size < 2):
            random_below(player.random, moves.size)
            return moves.move[0]
        return moves.move[1] if random_below(player.random, 2) else moves.move[0]
    return moves.move[random_below(player.random, moves.size)]


RANDOM = Scripted(Strategy(any_move, "Picks evenly among the legal moves."), version=1)


def usual_agent(book: Rulebook) -> Agent:
    """The player that general ones start from."""
    return Scripted(book.strategies["basic"]) if "basic" in book.strategies else RANDOM
