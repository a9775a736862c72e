"""Who plays: strategies written as `name` or `name:key=value,key=value`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote

from simkit.contract.limits import MAX_SEATS
from simkit.contract.options import describe_options, options_from
from simkit.contract.rulebook import Rulebook
from simkit.errors import DealError, suggest
from simkit.loading.finder import agent_in
from simkit.loading.names import name_meant
from simkit.loading.source_files import is_source_file, run_source_file
from simkit.players.agent import Agent, PlayerSpec
from simkit.players.deciding import Fallibility
from simkit.players.registry import agents_of
from simkit.scenario.card_names import CardNames
from simkit.scenario.reading.overrides import typed_value
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.written import Setting, clipped, quoted

_FILE_SPEC = re.compile(r"([^=]*?\.py)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)
_RESERVED = re.compile(r"[,:=%]")


def read_lineup(setting: Setting, book: Rulebook, players: int) -> tuple[PlayerSpec, ...]:
    specs = [spec for text in setting.texts() for spec in split_strategies(text)]
    known = {spec: _player_spec(spec, setting, book) for spec in dict.fromkeys(specs[:MAX_SEATS])}
    if len(specs) not in (1, players):
        possible = book.game.min_players <= len(specs) <= book.game.max_players
        raise DealError(
            f"{setting.origin}: `strategies` names {len(specs)}, but there are {players} players; "
            "give one for all or one "
            f"for each seat{f', or set `players` to {len(specs)}' if possible else ''}."
        )
    if len({(c.name, c.file) for c in known.values()}) > len({c.name for c in known.values()}):
        raise setting.fault("`strategies` names two files of one name, which reports could not tell apart.")
    return tuple(known[spec] for spec in specs) * (players // len(specs))


def spec_of(player: PlayerSpec, **parameters: object) -> str:
    """What to write for this player in `strategies`, from any folder, with these changes; None drops one."""
    _, arguments = _name_and_arguments(player.label)
    given = dict(argument.split("=") for argument in arguments.split(",") if argument)
    given |= {key: _spelt(value) for key, value in parameters.items()}
    kept = {key: text for key, text in given.items() if parameters.get(key, text) is not None}
    return _joined(str(player.file or player.name), kept)


def _joined(name: str, given: Mapping[str, str]) -> str:
    return ":".join(filter(None, [name, ",".join(f"{key}={text}" for key, text in given.items())]))


def split_strategies(text: str) -> list[str]:
    """`a:x=1,y=2,b` is two strategies: a piece like `y=2` belongs to the one before it."""
    specs: list[list[str]] = []
    for piece in text.split(","):
        if specs and any(":" in earlier for earlier in specs[-1]) and re.match(r"[^:+]*=", piece):
            specs[-1].append(piece)
        else:
            specs.append([piece])
    return [",".join(pieces) for pieces in specs]


def _name_and_arguments(spec: str) -> tuple[str, str]:
    found = _FILE_SPEC.fullmatch(spec)  # a path may have a colon of its own
    name, arguments = found.groups("") if found else spec.partition(":")[::2]
    return name.strip(), arguments.strip()


def names_a_file(spec: str) -> bool:
    return any(is_source_file(_name_and_arguments(piece)[0]) for piece in split_strategies(spec))


def _player_spec(spec: str, setting: Setting, book: Rulebook) -> PlayerSpec:
    name, arguments = _name_and_arguments(spec)
    if is_source_file(name):
        source = run_source_file(setting.folder / local_path(name, setting.folder))
        name, agent, file, digest = source.path.name, agent_in(source, book), source.path, source.digest
    elif meant := name_meant(name, agents_of(book)):
        name, agent, file, digest = meant, agents_of(book)[meant], None, ""
    else:
        raise setting.fault(
            f"`strategies`: {book.title} has no strategy {quoted(name)}; {suggest(name, agents_of(book))}"
        )
    if reason := agent.why_not(book):
        raise setting.fault(f"`strategies`: `{name}` cannot play. {reason}.")

    values = _values(name, arguments, agent, setting, book)
    # One label for one player, however its parameters were spaced, ordered or spelt.
    label = _joined(name, {key: _spelt(value) for key, value in values.items()})
    mistakes, avoid = values.pop("mistakes", 0.0), values.pop("avoid", None)
    for key, info in describe_options(agent.parameters).items():
        if info.names_card and key in values:
            values[key] = book.card_names.index(values[key])
    return PlayerSpec(
        label, name, agent, options_from(agent.parameters, values), mistakes, avoid, file, digest
    )


def _values(name: str, arguments: str, agent: Agent, setting: Setting, book: Rulebook) -> dict[str, Any]:
    """The parameters that were given, in the order declared."""
    parameters = describe_options(agent.parameters) | describe_options(Fallibility)
    keys, values = [*parameters, "avoid"], dict[str, Any]()
    for argument in arguments.split(",") if arguments else ():
        key, equals, text = (part.strip() for part in argument.partition("="))
        if not equals:
            raise setting.fault(
                f"`strategies`: write `{name}:key=value`, not {quoted(f'{name}:{arguments}')}."
            )
        if key not in keys:
            raise setting.fault(
                f"`strategies`: `{name}` has no parameter `{clipped(key)}`; {suggest(key, keys)}"
            )
        if key in values:
            raise setting.fault(f"`strategies`: `{name}:{key}` is given twice.")
        text = unquote(text)
        if key in parameters and parameters[key].names_card:
            values[key] = CardNames(book).find(text)
            if not values[key]:
                raise setting.fault(f"`strategies`: `{name}:{key}`: {CardNames(book).unknown(text)}")
        elif key != "avoid":
            values[key] = replace(setting, key=f"{name}:{key}", value=typed_value(text)).checked(
                parameters[key]
            )
        elif text in book.avoidable:
            values[key] = text
        else:
            raise setting.fault(
                f"`strategies`: there is no move {quoted(text)} to avoid; {suggest(text, book.avoidable)}"
            )
    return {key: values[key] for key in keys if key in values}


def _spelt(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return (
        str(value).lower()
        if isinstance(value, bool)
        else _RESERVED.sub(lambda found: quote(found[0]), str(value))
    )
