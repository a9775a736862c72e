"""Counters that only another house rule would move, such as a timer that is off. They clutter a table."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from simkit.api.matches import Match
from simkit.errors import SimkitError
from simkit.players.registry import agents_of
from simkit.runs.storage.manifest import new_manifest
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario

_DEALS, _MOVES = 12, 150
_ALWAYS_SHOWN = {"seat", "out", "score", "side", "role"}

Idle = dict[str, list[Any]]  # by field: its value on the table, or at each seat

_latest: dict[str, Idle] = {}


def idle_counters(scenario: Scenario) -> Idle:
    """Those that are the same in a dozen deals and through some sample play. Its seed gives no deal away."""
    quick = {"strategies": next(iter(agents_of(scenario.book))), "rotate": False}
    try:
        sample = vary(scenario, quick | {"players": scenario.players, "seed": 0})
        if (key := new_manifest(sample).exact_identity) not in _latest:
            _latest.clear()
            _latest[key] = _unchanging(sample)
    except SimkitError:  # the game on show need not meet the same fault
        return {}
    return _latest[key]


def leave_out(idle: Idle, view: dict[str, Any]) -> None:
    """Each is back as soon as it has another value."""
    for places in ([view["table"]], view["seats"]):
        for name, values in idle.items():
            if [place.get(name, ...) for place in places] == values:
                for place in places:
                    del place[name]


def _unchanging(scenario: Scenario) -> Idle:
    seen: dict[str, set[tuple[Any, ...]]] = defaultdict(set)
    for view in _sample_views(scenario):
        for places in ([view["table"]], view["seats"]):
            for name, value in places[0].items():
                if not isinstance(value, list | dict):
                    seen[name].add(tuple(place.get(name) for place in places))
    fields = {info.name for info in scenario.book.state.fields} - _ALWAYS_SHOWN
    return {name: [*values.pop()] for name, values in seen.items() if len(values) == 1 and name in fields}


def _sample_views(scenario: Scenario) -> Iterator[dict[str, Any]]:
    moves_left = _MOVES
    for game in range(_DEALS):
        match = Match(scenario, game=game)
        yield match.view(None)
        while match.to_move and moves_left:
            match.step()
            moves_left -= 1
            yield match.view(None)
