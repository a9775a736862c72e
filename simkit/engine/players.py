"""The strategies that fit any game."""

from simkit.engine.game import Strategy
from simkit.engine.randomness import random_below
from simkit.engine.records import Moves, Player, Rules, State
from simkit.engine.rule import rule


@rule
def any_move(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    return moves.move[random_below(player.random, moves.size)]


GENERAL_STRATEGIES = {"random": Strategy(any_move, "Picks evenly among the legal moves.")}
