"""The players that can sit at a game."""

from functools import cache

from simkit.contract.rulebook import Rulebook
from simkit.players.agent import Agent
from simkit.players.learned.agent import LEARNED
from simkit.players.random import RANDOM
from simkit.players.scripted import Scripted
from simkit.players.search.agent import SEARCH

# Those that fit any game, by the name that `strategies` takes.
GENERAL_AGENTS: dict[str, Agent] = {
    "random": RANDOM,
    "search": SEARCH,
    "learned": LEARNED,
}


@cache
def agents_of(book: Rulebook) -> dict[str, Agent]:
    """The game's own come first, and keep a name that simkit has since given to one of its players."""
    own: dict[str, Agent] = {name: Scripted(strategy) for name, strategy in book.strategies.items()}
    return own | {name: agent for name, agent in GENERAL_AGENTS.items() if name not in own}
