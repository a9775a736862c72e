"""The tables that a game is verified at: its player counts, strategies and house rules."""

import random
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from simkit.contract.options import OptionInfo
from simkit.contract.rulebook import Rulebook
from simkit.errors import DealError
from simkit.players.agent import PlayerSpec
from simkit.players.registry import agents_of
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of

_CHANCE_OF_A_CHANGE = 0.3


def variants(scenario: Scenario, count: int, house_rules: bool) -> Iterator[tuple[Scenario, dict[str, Any]]]:
    """Each with what it changes. Without `house_rules`, the settings stay as they are."""
    book, chance = scenario.book, random.Random(scenario.seed)
    # Slow players and avoiding are the engine's own work, and slow to run or compile.
    as_played = [_stand_in(player, book) for player in scenario.lineup]
    scripted = [name for name, agent in agents_of(book).items() if agent.script]
    strategies = list(dict.fromkeys([*as_played, *scripted]))
    # Before a run, most games are played as the run will play them.
    strategies_in_turn: list[Any] = strategies if house_rules else [as_played, as_played, as_played, "random"]
    seatings = cycle([scenario.players, book.game.min_players, book.game.max_players, None])
    for number in range(count):
        changes: dict[str, Any] = {"strategies": strategies_in_turn[number % len(strategies_in_turn)]}
        if house_rules and number >= len(strategies):
            players = next(seatings) or chance.randint(book.game.min_players, book.game.max_players)
            others = {
                "players": players,
                "strategies": [chance.choice(strategies) for _ in range(players)],
                **{
                    f"rules.{key}": chance.choice(values)
                    for key, info in book.options.items()
                    if (values := _other_values(info, scenario.rules[key]))
                    and chance.random() < _CHANCE_OF_A_CHANGE
                },
            }
            if len(book.game.decks) > 1 and chance.random() < _CHANCE_OF_A_CHANGE:
                others["decks"] = [chance.choice(list(book.game.decks))]
            if len(book.game.sheets) > 1 and chance.random() < _CHANCE_OF_A_CHANGE:
                others["decks"] = [*dict.fromkeys([*scenario.decks, chance.choice(list(book.game.sheets))])]
            try:
                yield vary(scenario, others), others
                continue
            except DealError:
                pass
        yield vary(scenario, changes), changes


def _stand_in(player: PlayerSpec, book: Rulebook) -> str:
    """The same player avoiding nothing, or for a slow one, the strategy that it imagines others to play."""
    return (
        spec_of(player, **{key: None for key in ("avoid", "without", "ban") if getattr(player, key)})
        if player.agent.slowdown == 1
        else "basic"
        if "basic" in book.strategies
        else "random"
    )


def _other_values(info: OptionInfo, value: Any) -> list[Any]:
    near = [value - 1, value + 1] if info.number and type(value) in (int, float) else []
    wanted = [*info.choices, *info.instead, *([] if info.key == "max_turns" else near)]
    return [other for other in wanted if other != value and info.allows(other)]
