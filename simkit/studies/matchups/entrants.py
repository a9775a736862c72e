"""Who takes part: strategies or roles, as the command named them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simkit.errors import InputError, suggest
from simkit.players.registry import agents_of
from simkit.scenario.axes import Axis, read_axis
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import Setting, clipped, quoted
from simkit.scenario.roles import read_roles
from simkit.scenario.strategies import read_lineup, spec_of

MOST_ENTRANTS = 30
STRATEGIES, ROLES = "strategies", "roles"
_WAYS = {
    **dict.fromkeys(["strategy", "strategies"], STRATEGIES),
    **dict.fromkeys(["role", "roles", "deck", "decks", "faction", "factions"], ROLES),
}


@dataclass(frozen=True)
class Field:
    key: str  # of the scenario, which seats the entrants
    specs: dict[str, str]  # by label: what to write for that entrant


def read_field(base: Scenario, named: Sequence[str], by: str | None, axes: Sequence[Axis]) -> Field:
    key = _key(base, by, axes)
    _require_rivals(base, key)
    typed = [Setting(key, text, "--entrant", Path.cwd()) for text in named]
    settings = [setting for axis in (*map(read_axis, typed), *axes) for setting in axis.settings]
    settings = settings or [Setting(key, [name], base.name, Path()) for name in _everyone(base, key)]
    specs: dict[str, str] = {}
    for setting in settings:
        label, spec = _entrant(setting, base)
        specs.setdefault(label, spec)
        if len(specs) > MOST_ENTRANTS:
            raise InputError(
                f"`matchups` takes at most {MOST_ENTRANTS} entrants; name fewer with --entrant, "
                "or give a range a step, as in 10..50:5."
            )
    if len(specs) < 2:
        example = "another role" if key == ROLES else "another, such as `--entrant learned`"
        raise InputError(
            f"`matchups` needs two entrants or more, and has only `{clipped(next(iter(specs)))}`; "
            f"name it with --entrant, and {example}."
        )
    return Field(key, specs)


def _key(base: Scenario, by: str | None, axes: Sequence[Axis]) -> str:
    roles = base.book.roles
    ways = _WAYS | ({roles.description.casefold(): ROLES} if roles and roles.description else {})
    if by is not None and str(by).casefold() not in ways:
        raise InputError(f"--by cannot be {quoted(by)}; {suggest(str(by), ['strategy', 'role', 'deck'])}")
    varied = [axis.key for axis in axes if axis.key in (STRATEGIES, ROLES)]
    key = ways[by.casefold()] if by else next(iter(varied), STRATEGIES)
    for axis in axes:
        if axis.key != key:
            raise InputError(
                f"--vary adds entrants, so here it takes only `{key}`. "
                f"Give `{clipped(axis.key)}` one value with --set, or vary it with `simkit sweep`."
            )
    return key


def _require_rivals(base: Scenario, key: str) -> None:
    book = base.book
    if key == ROLES and not book.roles:
        raise InputError(
            f"{book.title} gives its seats no roles, factions or decks of their own; declare them with "
            "`kit.roles`. To compare decks that the whole table shares, use `simkit sweep --vary decks=...`."
        )
    if key == ROLES and book.roles and not book.roles.dealt:
        raise InputError(
            f"{book.title} hands out its roles by its own rules, so they cannot be seated in pairs; "
            "`simkit run` shows how often each wins."
        )
    if book.game.cooperative or book.game.max_players == 1:
        raise InputError(
            f"nobody has an opponent in {book.title}; compare {key} with `simkit sweep --vary {key}=...`."
        )
    if base.players == 1:
        raise InputError("one player has no opponent; add `--set players=2`.")


def _everyone(base: Scenario, key: str) -> list[str]:
    if key == ROLES:
        return list(base.book.role_names)
    own = [name for name, agent in agents_of(base.book).items() if agent.script]
    return [*map(spec_of, base.lineup), *own]


def _entrant(setting: Setting, base: Scenario) -> tuple[str, str]:
    value = setting.value
    if isinstance(value, list) and len(value) > 1:
        raise setting.fault(f"an entrant is one name, so it has no `+`: {quoted('+'.join(value))}.")
    if setting.key == STRATEGIES:
        player = read_lineup(setting, base.book, base.players)[0]
        return player.label, spec_of(player)
    if not (roles := read_roles(setting, base.book, base.players)):
        raise setting.must_be("one of the game's roles")
    return roles[0], roles[0]
