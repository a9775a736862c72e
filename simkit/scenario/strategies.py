"""Who plays: strategies written as `name` or `name:key=value,key=value`."""

import re
from dataclasses import replace

from simkit.engine.options import describe_options, options_from
from simkit.engine.rulebook import Rulebook
from simkit.engine.table import Contender
from simkit.errors import DealError, suggest
from simkit.scenario.overrides import typed_value
from simkit.scenario.written import Setting, clipped, quoted


def seat_contenders(setting: Setting, book: Rulebook, players: int) -> tuple[Contender, ...]:
    specs = [spec for text in setting.texts() for spec in split_strategies(text)]
    known = {spec: _contender(spec, setting, book) for spec in dict.fromkeys(specs)}
    if len(specs) not in (1, players):
        possible = book.game.min_players <= len(specs) <= book.game.max_players
        raise DealError(
            f"{setting.origin}: `strategies` names {len(specs)}, but there are {players} players; "
            "give one for all or one "
            f"for each seat{f', or set `players` to {len(specs)}' if possible else ''}."
        )
    return tuple(known[spec] for spec in specs) * (players // len(specs))


def split_strategies(text: str) -> list[str]:
    """`a:x=1,y=2,b` is two strategies: a piece like `y=2` belongs to the one before it."""
    specs: list[list[str]] = []
    for piece in text.split(","):
        if specs and any(":" in earlier for earlier in specs[-1]) and re.match(r"[^:+]*=", piece):
            specs[-1].append(piece)
        else:
            specs.append([piece])
    return [",".join(pieces) for pieces in specs]


def _contender(spec: str, setting: Setting, book: Rulebook) -> Contender:
    name, _, arguments = (part.strip() for part in spec.partition(":"))
    if name not in book.strategies:
        raise setting.fault(
            f"`strategies`: {book.title} has no strategy {quoted(name)}; {suggest(name, book.strategies)}"
        )
    strategy = book.strategies[name]
    parameters = describe_options(strategy.parameters)
    values = {}
    for argument in arguments.split(",") if arguments else ():
        key, equals, text = (part.strip() for part in argument.partition("="))
        if not parameters:
            raise setting.fault(f"`strategies`: `{name}` takes no parameters; write just `{name}`.")
        if not equals:
            raise setting.fault(f"`strategies`: write `{name}:key=value`, not {quoted(spec)}.")
        if key not in parameters:
            raise setting.fault(
                f"`strategies`: `{name}` has no parameter `{clipped(key)}`; {suggest(key, parameters)}"
            )
        if key in values:
            raise setting.fault(f"`strategies`: `{name}:{key}` is given twice.")
        values[key] = replace(setting, key=f"{name}:{key}", value=typed_value(text)).checked(parameters[key])

    # One label for one player, however its parameters were spaced, ordered or spelt.
    given = ",".join(f"{key}={_spelt(values[key])}" for key in parameters if key in values)
    label = f"{name}:{given}" if given else name
    return Contender(label, name, strategy, options_from(strategy.parameters, values))


def _spelt(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else str(value)
