"""Counters that only another house rule would move, such as a timer that is off. They clutter a table."""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from simkit.api.matches import Match
from simkit.errors import SimkitError
from simkit.scenario.model import Scenario

_GAMES, _MOST_MOVES = 4, 100
_ALWAYS_SHOWN = {"seat", "out", "score", "side", "role"}

Idle = dict[str, list[Any]]  # by field: its value on the table, or at each seat


def idle_counters(scenario: Scenario) -> Idle:
    """Those that stay the same through some sample games. The seed is fixed, so they give no deal away."""
    seen: dict[str, set[tuple[Any, ...]]] = defaultdict(set)
    with suppress(SimkitError):  # the game on show need not meet the same fault
        for view in _sample_views(replace(scenario, seed=0)):
            for places in ([view["table"]], view["seats"]):
                for name, value in places[0].items():
                    if not isinstance(value, list | dict):
                        seen[name].add(tuple(place.get(name) for place in places))
        fields = {info.name for info in scenario.book.state.fields} - _ALWAYS_SHOWN
        return {name: [*values.pop()] for name, values in seen.items() if len(values) == 1 and name in fields}
    return {}


def leave_out(idle: Idle, view: dict[str, Any]) -> None:
    """Each is back as soon as it has another value."""
    for places in ([view["table"]], view["seats"]):
        for name, values in idle.items():
            if [place.get(name, ...) for place in places] == values:
                for place in places:
                    del place[name]


def _sample_views(scenario: Scenario) -> Iterator[dict[str, Any]]:
    chance = random.Random(0)
    for game in range(_GAMES):
        match = Match(scenario, game=game)
        for _ in range(_MOST_MOVES):
            yield match.view(None)
            if match.to_move is None:
                break
            match.play(chance.choice(match.legal_moves()))
