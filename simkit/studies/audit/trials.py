"""The runs that test a game's headline: other player counts, other strategies and other assumptions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from simkit.contract.limits import MAX_COPIES
from simkit.contract.options import OptionInfo
from simkit.errors import InputError
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.axes import spelt
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared.trials import Trial, trial

BASE, PLAYERS, STRATEGIES, ASSUMPTIONS = "base", "players", "strategies", "assumptions"

_MISTAKES, _SEARCH = 0.1, "search:worlds=32"
_STEP = 0.25  # of a guessed number, either way
_MOST_KINDS = 16


class AssumptionRole(Role):
    key: str = ""  # the guess that the run changes, as `--set` names it


def robustness_trials(scenario: Scenario) -> list[Trial]:
    """The base comes first. Every seat of `scenario` must play one strategy."""
    game = scenario.book.game
    counts = [count for count in range(game.min_players, game.max_players + 1) if count != scenario.players]
    counts.sort(key=lambda count: abs(count - scenario.players))
    return [
        _trial(scenario, "as written", Role(part=BASE), {}),
        *(_trial(scenario, f"players={n}", Role(part=PLAYERS), {"players": n}) for n in counts),
        *_strategy_trials(scenario),
        *_assumption_trials(scenario),
    ]


def _trial(scenario: Scenario, label: str, role: Role, changes: dict[str, Any]) -> Trial:
    try:
        made = trial(scenario, label, role, {**changes, "detail": 0})
    except InputError as fault:  # such as a game that search cannot play
        return Trial(label, role, changes, None, str(fault))
    return replace(made, changes=changes)


def _strategy_trials(scenario: Scenario) -> Iterator[Trial]:
    usual = scenario.lineup[0]
    specs = ["random"]
    if usual.name != "random":
        specs.append(spec_of(usual, mistakes=0.0 if usual.mistakes else _MISTAKES))
    specs += [name for name in scenario.book.strategies if name not in ("random", "search")]
    seen = {usual.label}
    for spec in [*specs, _SEARCH]:
        made = _trial(scenario, spec, Role(part=STRATEGIES), {"strategies": spec})
        name = made.scenario.strategies[0] if made.scenario else spec
        if name not in seen:
            seen.add(name)
            yield replace(made, label=f"everyone plays {name}")


def _assumption_trials(scenario: Scenario) -> Iterator[Trial]:
    values = {
        f"rules.{key}": other_values(info, scenario.rules[key])
        for key, info in scenario.book.options.items()
        if info.assumed
    }
    if new_manifest(scenario).game.deck_assumed:
        for card in sampled_kinds(scenario.cards):
            values[f"cards.{card}"] = _either_way(scenario.cards[card], 0, MAX_COPIES)
    # Every assumption has its first trial before any has a second, in case time runs out.
    for layer in zip_longest(*([(key, value) for value in values[key]] for key in values)):
        for key, value in filter(None, layer):
            role = AssumptionRole(part=ASSUMPTIONS, key=key)
            yield _trial(scenario, f"if {key}={spelt(value)}", role, {key: value})


def other_values(info: OptionInfo, value: Any) -> list[Any]:
    others = [*info.choices, *info.instead, info.default]
    if info.number and not info.instead and type(value) in (int, float):
        others += _either_way(info.number(value), info.min, info.max)
    return [v for v in dict.fromkeys(others) if v != value and v is not None and info.allows(v)]


def _either_way(value: float, least: float, most: float) -> list[Any]:
    if isinstance(value, int):
        step: float = max(1, round(abs(value) * _STEP))
    else:
        step = abs(value) * _STEP or min(1, (most - least) * _STEP)
    nearby = (type(value)(round(min(max(other, least), most), 9)) for other in (value - step, value + step))
    return [other for other in nearby if other != value]


def sampled_kinds(cards: Mapping[str, int]) -> list[str]:
    """Kinds with equal copies tend to be alike, as in a pack of 52, so the largest such group is thinned."""
    groups: dict[int, list[str]] = {}
    for card, copies in cards.items():
        if copies:
            groups.setdefault(copies, []).append(card)
    kept = {copies: len(group) for copies, group in groups.items()}
    while sum(kept.values()) > _MOST_KINDS:
        kept[max(kept, key=lambda copies: (kept[copies], -copies))] -= 1
    chosen = {
        # The group's two ends are kept, since odd cards out are listed first or last.
        group[round(place * (len(group) - 1) / max(kept[copies] - 1, 1))]
        for copies, group in groups.items()
        for place in range(kept[copies])
    }
    return [card for card in cards if card in chosen]
