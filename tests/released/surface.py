"""The public surface as short statements. A later release may add statements, but must keep them all true."""

import inspect
import json
import os
import re
import typing

import pandas as pd

import simkit
from simkit import kit, testing
from tests.released.using import command, key_paths, printed_json

_OPTIONS = {
    "set": (),
    "games": None,
    "seed": None,
    "out": None,
    "threads": None,
    "engine": "auto",
    "scheduler": None,
    "overwrite": False,
    "progress": None,
}
_SIMULATING = ("run", "compare", "sweep", "skill", "cards", "audit", "check", "tune")
_RECORDS = ("State", "Rules", "Player", "Zone", "Pile", "Moves")
_QUICK_COMMANDS = (
    "games",
    "games royal-hush",
    "init tough-luck",
    "show tough-luck --write-deck deck.csv",
    "new-game another",
    "verify pig.py --games 2",
)


def names():
    for module in (simkit, kit, testing):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if isinstance(value, type) and issubclass(value, Exception):
                bases = (base.__name__ for base in value.__mro__[1:])
                yield from (f"{path} is a {base}" for base in bases if base in simkit.__all__)
            elif callable(value):
                yield from _parameters(path, value)
    yield f"simkit.kit.NO_CARD is {kit.NO_CARD}"
    yield from _attributes("StackedGame", testing.StackedGame("pig.py"))


def options():
    """Options are read before the scenario is, so one that is not known is a TypeError."""
    for name in _SIMULATING:
        for option, value in _OPTIONS.items():
            try:
                getattr(simkit, name)("no-such-game", **{option: value})
            except simkit.InputError:
                yield f"simkit.{name} takes {option} by name"
            except TypeError:
                pass


def records():
    for record in _RECORDS:
        for name, hint in typing.get_type_hints(getattr(kit, record)).items():
            items = "".join(f"[{item.__name__}]" for item in typing.get_args(hint))
            yield f"{record}.{name}: {hint.__name__}{items}"
    yield from _attributes("Card", kit.Card("ace"))
    yield from _attributes("Move", kit.Move("pass"))
    yield from _attributes("Strategy", kit.Strategy(print))
    game = kit.Game(name="a", state=kit.State, moves=["pass"], setup=print, legal_moves=print, apply=print)
    yield from _attributes("Game", game)


def results():
    few = {"games": 20, "set": {"detail": 5}}
    run = simkit.run("pig.py", **few)
    found = {
        "games()": simkit.games(),
        "games(game)": simkit.games("tough-luck"),
        "init()": simkit.init("tough-luck"),
        "new_game()": simkit.new_game("mine"),
        "verify()": simkit.verify("pig.py", games=2),
        "show()": simkit.show("tough-luck"),
        "run()": run,
        "report()": simkit.report(run),
        "replay()": simkit.replay(run, 0, game="pig.py"),
        "compare()": simkit.compare("tough-luck", "fewer-down.toml", **few),
        "sweep()": simkit.sweep("pig.py", vary={"rules.goal": [50, 100]}, **few),
        "skill()": simkit.skill("starter.py", **few),
        "cards()": simkit.cards("starter.py", **few),
        "audit()": simkit.audit("starter.py", minutes=5, **few),
        "check()": simkit.check("short.toml", **few),
        "tune()": simkit.tune("short.toml", **{**few, "games": 1000}),
    }
    for call, result in found.items():
        yield from _attributes(call, result)


def commands():
    listing = command("--help").output
    yield from _flags("simkit", listing)
    for name in re.findall(r"^  ([a-z-]+)  ", listing.partition("Commands:")[2], re.MULTILINE):
        page = command(f"{name} --help").output
        arguments = page.partition("Arguments:")[2].partition("Options:")[0]
        yield f"simkit {name}"
        yield f"simkit {name} requires {arguments.count('[required]')} arguments"
        for position, argument in enumerate(re.findall(r"^  (\S.*?)(?: <|  )", arguments, re.MULTILINE)):
            yield f"simkit {name} takes {argument.strip('[]')} at position {position}"
        yield from _flags(f"simkit {name}", page)


def json_keys():
    """Those of runs and studies are kept with the stored results."""
    for line in _QUICK_COMMANDS:
        yield from (f"simkit {line}: {path}" for path in sorted(key_paths(printed_json(line))))
    yield from (f"simkit schema: .{key}" for key in printed_json("schema"))


def scenario_keys():
    for game in simkit.games().games["game"]:
        for key, schema in simkit.schema(game)["properties"].items():
            yield f"{game}: {key}"
            # [sweep] and [tune] repeat every rule and card under a dotted key.
            inner = (name for name in schema.get("properties", ()) if key == "rules" or "." not in name)
            yield from (f"{game}: {key}.{name}" for name in inner)
    target = simkit.schema("tough-luck")["properties"]["targets"]["properties"]["win_share"]
    yield from (f"a target's {key}" for key in target["properties"])


def games():
    for game in simkit.games().games["game"]:
        about = simkit.games(game).to_dict()
        yield from (f"{game} seats {n}" for n in range(about["min_players"], about["max_players"] + 1))
        yield f"{game} seats {about['default_players']} by default"
        rules = simkit.schema(game)["properties"]["rules"]["properties"]
        for row in about["options"]:
            yield f"{game} option {_default(row)}"
            for way in rules[row["option"]]["anyOf"]:
                yield from (f"{game} option {row['option']} may be {word}" for word in way.get("enum", ()))
        yield from (f"{game} card {row['card']}" for row in about["cards"])
        yield from (f"{game} deck {name}: {_copies(deck)}" for name, deck in about["decks"].items())
        for row in about["strategies"]:
            yield f"{game} strategy {row['strategy']}"
            yield from (f"{game} strategy {row['strategy']}:{_default(each)}" for each in row["parameters"])


AREAS = {
    area.__name__: area
    for area in (names, options, records, results, commands, json_keys, scenario_keys, games)
}


def _parameters(path, function):
    parameters = list(inspect.signature(function).parameters.values())
    if any(p.name == "arguments" and p.kind is p.VAR_POSITIONAL for p in parameters):
        return  # it passes them on to the version for a zone or for a pile
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    yield f"{path} requires ({', '.join(sorted(p.name for p in named if p.default is p.empty))})"
    for position, p in enumerate(parameters):
        if p.kind is p.VAR_POSITIONAL:
            yield f"{path} takes any number from position {position}"
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {p.name} at position {position}"
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY):
            yield f"{path} takes {p.name} by name"
        if p.default is not p.empty:
            default = p.default.__name__ if isinstance(p.default, type) else repr(p.default)
            yield f"{path} defaults {p.name} to {default}"


def _attributes(owner, result):
    if isinstance(result, os.PathLike):
        yield f"{owner} is a path"
    for name in (name for name in dir(result) if not name.startswith("_")):
        value = getattr(result, name)
        yield f"{owner}.{name}"
        if inspect.ismethod(value):
            yield from _parameters(f"{owner}.{name}", value)
        elif isinstance(value, pd.DataFrame):
            yield from (f"{owner}.{name} has the column {column}" for column in value.columns)


def _flags(name, page):
    options = page.partition("Options:")[2]
    for flags, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)( \S)?", options, re.MULTILINE):
        yield from (f"{name} {flag}{' VALUE' if value else ''}" for flag in flags.split(", "))


def _default(row):
    return f"{row['option']}={json.dumps(row['default'])}"


def _copies(deck):
    return " ".join(f"{card}={copies}" for card, copies in sorted(deck.items()))
