"""The one interface through which the engine seats any player."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from numpy.typing import NDArray

from simkit.compiler.codegen import Function
from simkit.contract.options import Group
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records
from simkit.players.learned.training import Training
from simkit.players.resampling.cards import CardPools

if TYPE_CHECKING:
    from simkit.players.learned.weights import Weights

Arrays = tuple[NDArray[Any], ...]


class Agent(ABC):
    """A way to choose moves. List one that fits any game in `registry.py`."""

    description: str
    parameters: type[Group] = Group  # each becomes a field of `player`, and is set like `name:key=value`
    version = 1  # raise it whenever the same seed would give another move: stored runs are known by it
    slowdown = 1  # roughly how many times longer a game takes with it. Above 1, it is never run uncompiled
    # Set where one rule in the form of a game's strategy is all there is to it. Such agents share the
    # first kernel. The others are kept to a second, since they would slow that one and its compiling.
    script: Function | None = None
    learns = False  # whether it needs `weights`, and so takes the parameters of `Training` as well

    def given(self, parameters: Mapping[str, str]) -> "Agent":
        """The agent that plays with these parameters, as they were written."""
        return self

    def why_not(self, book: Rulebook) -> str | None:
        """Why it cannot play this game, as a sentence with no full stop."""
        return None

    @abstractmethod
    def chooser(self, book: Rulebook) -> Function:
        """The rule `choose(state, rules, player, moves, arrays, job)`, which returns one of `moves`.

        One that takes long should return early if `told_to_stop(job)`.
        """

    def arrays(self, table: "Seating") -> Arrays:
        """What `choose` gets as `arrays`: working space, tables or weights. Each thread asks for its own."""
        return ()

    def retrace(self, book: Rulebook) -> Function:
        """For a slow agent: `retrace(state, rules, player, arrays)`, which is run uncompiled after a fault.

        From the arrays as the kernel left them, it repeats its last use of the game's rules.
        """
        return lambda *_: None


@dataclass(frozen=True)
class PlayerSpec:
    """An agent with values for its parameters. `label` is how users wrote it, and how it is stored."""

    label: str
    name: str
    agent: Agent
    parameters: Group
    mistakes: float = 0.0
    avoid: str | None = None  # a kind of move, or a card
    file: Path | None = None
    digest: str = ""  # of that file, or of any other that it is made from
    training: Training | None = None  # for an agent that learns, unless its weights come from a file
    against: "PlayerSpec | None" = None  # whom it trains against, if not itself
    weights: "Weights | None" = None
    weights_file: Path | None = None
    without: str | None = None  # as `avoid`, but it never falls back on a random move
    ban: tuple[str, ...] = ()  # the cards that it never buys or drafts

    @property
    def is_restricted(self) -> bool:
        return self.avoid is not None or self.without is not None or bool(self.ban)

    @property
    def is_untrained(self) -> bool:
        return self.agent.learns and self.weights is None


class Seating(Protocol):
    """What an agent may know of the table before play."""

    book: Rulebook
    lineup: tuple[PlayerSpec, ...]  # every seat's, whichever its agent. `player.lineup_index` indexes it
    rules: Records
    player_records: Records

    @property
    def card_pools(self) -> CardPools: ...

    @property
    def gaining_kinds(self) -> tuple[int, ...]: ...
