"""Players that are one rule: a game's own strategies, and those in designers' files."""

from simkit.compiler.codegen import Function, generated_rule
from simkit.contract.game import Strategy
from simkit.contract.rulebook import Rulebook
from simkit.players.agent import Agent


class Scripted(Agent):
    script: Function

    def __init__(self, strategy: Strategy, version: int = 1) -> None:
        self.script, self.version = strategy.choose, version
        self.description, self.parameters = strategy.description, strategy.parameters

    def chooser(self, book: Rulebook) -> Function:
        arguments = "state, rules, player" + ", moves" * takes_legal_moves(self)
        lines = [f"return script({arguments}) + 0"]
        return generated_rule("choose", "state, rules, player, moves, arrays, job", lines, script=self.script)


def takes_legal_moves(agent: Agent) -> bool:
    return agent.script is None or agent.script.__code__.co_argcount > 3
