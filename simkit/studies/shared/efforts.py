"""How much a study lets its learned players train."""

from simkit.contract.options import describe_options
from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.players.learned.agent import LEARNED
from simkit.players.learned.training import Training
from simkit.players.registry import agents_of
from simkit.scenario.model import Scenario

LEAST_EFFORT = 0.02  # that is worth a study's while
NOVICE = 4  # a novice has trained this many times less

_GAMES_AT_FULL_EFFORT = 100_000
_SLOWDOWN_BORNE, _FEWEST_GAMES = 30, 200


def can_learn(book: Rulebook) -> bool:
    """A game may have a strategy of its own by that name."""
    return agents_of(book)["learned"] is LEARNED


def effort_for(games: int) -> float:
    """Whoever asks for few games wants a quick answer."""
    return rounded(max(games / _GAMES_AT_FULL_EFFORT, LEAST_EFFORT))


def affordable_games(scenario: Scenario) -> int:
    """Its number of games, cut down for players that take long over each."""
    slowdown = max(player.agent.slowdown for player in scenario.lineup)
    return min(scenario.games, max(scenario.games * _SLOWDOWN_BORNE // slowdown, _FEWEST_GAMES))


def rounded(effort: float) -> float:
    return float(f"{effort:.1g}")


def checked_effort(given: object, may_be_zero: bool = False) -> float:
    info = describe_options(Training)["effort"]
    try:
        effort = float(given) if isinstance(given, str) else given
    except ValueError:
        effort = given
    if not (info.allows(effort) or (may_be_zero and effort is not False and effort == 0)):
        raise InputError(f"`effort` must be {'0, or ' * may_be_zero}{info.allowed}, not {given!r}.")
    return float(effort)  # type: ignore[arg-type]


def learned_spec(effort: float, seed: int = 0) -> str:
    given = {"effort": f"{max(effort, 0.001):g}"} if effort != 1 else {}
    given |= {"seed": str(seed)} if seed else {}
    return ":".join(filter(None, ["learned", ",".join(f"{key}={text}" for key, text in given.items())]))
