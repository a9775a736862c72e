"""Who plays: strategies written as `name` or `name:key=value,key=value`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote

from simkit.contract.limits import MAX_BANS, MAX_SEATS
from simkit.contract.options import Group, describe_options, options_from
from simkit.contract.rulebook import Rulebook
from simkit.errors import DealError, InputError, suggest
from simkit.loading.finder import agent_in
from simkit.loading.names import name_meant
from simkit.loading.source_files import is_source_file, run_source_file
from simkit.players.agent import Agent, PlayerSpec
from simkit.players.deciding import Fallibility
from simkit.players.learned.training import Training
from simkit.players.learned.weights import read_weights
from simkit.players.registry import agents_of
from simkit.scenario.card_names import CardNames
from simkit.scenario.reading.overrides import typed_value
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.written import Setting, clipped, quoted

_FILE_SPEC = re.compile(r"([^=]*?\.py)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)
_SOURCES = ("file", "against")  # of a learned player
_RESTRICTIONS = ("avoid", "without", "ban")
_RESERVED = re.compile(r"[,:=%]")


def read_lineup(setting: Setting, book: Rulebook, players: int) -> tuple[PlayerSpec, ...]:
    specs = [spec for text in setting.texts() for spec in split_strategies(text)]
    known = {spec: _player_spec(spec, setting, book, players) for spec in dict.fromkeys(specs[:MAX_SEATS])}
    if len(specs) not in (1, players):
        possible = book.game.min_players <= len(specs) <= book.game.max_players
        raise DealError(
            f"{setting.origin}: `strategies` names {len(specs)}, but there are {players} players; "
            "give one for all or one "
            f"for each seat{f', or set `players` to {len(specs)}' if possible else ''}."
        )
    files = {(c.name, c.file) for c in known.values()}, {(c.label, c.digest) for c in known.values()}
    if any(len(pairs) > len(dict(pairs)) for pairs in files):
        raise setting.fault("`strategies` names two files of one name, which reports could not tell apart.")
    return tuple(known[spec] for spec in specs) * (players // len(specs))


def spec_of(player: PlayerSpec, **parameters: object) -> str:
    """What to write for this player in `strategies`, from any folder, with these changes; None drops one."""
    _, arguments = _name_and_arguments(player.label)
    given = dict(argument.split("=") for argument in arguments.split(",") if argument)
    whole = {"file": player.weights_file, "against": player.against and spec_of(player.against)}
    given |= {key: _spelt(value) for key, value in whole.items() if value}
    given |= {key: _spelt(value) for key, value in parameters.items()}
    kept = {key: text for key, text in given.items() if parameters.get(key, text) is not None}
    return _joined(str(player.file or player.name), kept)


def without_training(label: str) -> str:
    """A learned player's label, without the parameters that name a file or another player."""
    name, arguments = _name_and_arguments(label)
    given = dict(argument.partition("=")[::2] for argument in arguments.split(",") if argument)
    return _joined(name, {key: text for key, text in given.items() if key not in _SOURCES})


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
    """Whether reading it would run a file of Python."""
    for name, arguments in map(_name_and_arguments, split_strategies(spec)):
        given = (argument.partition("=") for argument in arguments.split(","))
        rivals = (unquote(text.strip()) for key, _, text in given if key.strip() == "against")
        if is_source_file(name) or any(map(names_a_file, rivals)):
            return True
    return False


def _player_spec(spec: str, setting: Setting, book: Rulebook, players: int) -> PlayerSpec:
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

    texts = _texts(name, arguments, setting)
    agent = agent.given(texts)
    values = _values(name, texts, agent, setting, book)
    own = {
        key: book.card_names.index(values[key]) if info.names_card else values[key]
        for key, info in describe_options(agent.parameters).items()
        if key in values
    }
    habits = values.get("mistakes", 0.0), values.get("avoid")
    player = PlayerSpec("", name, agent, options_from(agent.parameters, own), *habits, file, digest)
    player = _with_restrictions(player, values, setting, book)
    values |= {"ban": "+".join(player.ban)} if player.ban else {}
    if agent.learns:
        player = _with_training(player, values, setting, book, players)
        sources = {
            "file": player.weights_file and player.weights_file.name,
            "against": player.against and player.against.label,
        }
        values |= {key: text for key, text in sources.items() if text}
    # One label for one player, however its parameters were spaced, ordered or spelt.
    return replace(player, label=_joined(name, {key: _spelt(value) for key, value in values.items()}))


def _with_restrictions(
    player: PlayerSpec, values: Mapping[str, Any], setting: Setting, book: Rulebook
) -> PlayerSpec:
    """A strategy keeps a parameter of its own that has one of their names."""
    own = describe_options(player.agent.parameters)
    given = {key: values[key] for key in _RESTRICTIONS if key in values and key not in own}
    if len(given) > 1:
        raise setting.fault(f"`strategies`: give only one of `{'` and `'.join(given)}`.")
    if "ban" not in given:
        return replace(player, without=given.get("without"))
    names, cards = CardNames(book), set()
    for text in [given["ban"]] if names.find(given["ban"]) else given["ban"].split("+"):
        if not (card := names.find(text.strip())):
            raise setting.fault(f"`strategies`: `{player.name}:ban`: {names.unknown(text)}")
        cards.add(card)
    if len(cards) > MAX_BANS:
        raise setting.fault(f"`strategies`: a `ban` can name at most {MAX_BANS} cards.")
    return replace(player, ban=tuple(card for card in book.card_names if card in cards))


def _with_training(
    player: PlayerSpec, values: Mapping[str, Any], setting: Setting, book: Rulebook, players: int
) -> PlayerSpec:
    training = options_from(
        Training, {key: values[key] for key in values.keys() & Training.model_fields.keys()}
    )
    if "file" not in values:
        against = _player_spec(values["against"], setting, book, players) if "against" in values else None
        return replace(player, training=training, against=against, digest=against.digest if against else "")
    settled = {*Training.model_fields, "against"} - {"stage", "adapts", *player.parameters.model_dump()}
    if clashing := sorted(values.keys() & settled):
        raise setting.fault(
            f"`strategies`: the player in a `file` is trained already, so it takes no `{clashing[0]}`."
        )
    file = (setting.folder / local_path(values["file"], setting.folder)).absolute()
    try:
        weights = read_weights(file.read_bytes(), clipped(values["file"]), book, players).at_stage(
            training.stage
        )
    except (OSError, ValueError) as fault:
        problem = f"{quoted(values['file'])} cannot be read: {getattr(fault, 'strerror', fault)}"
        raise setting.fault(f"`strategies`: {problem}.") from None
    except InputError as fault:
        raise setting.fault(f"`strategies`: {fault}.") from None
    return replace(player, weights=weights, weights_file=file, digest=weights.digest)


def _texts(name: str, arguments: str, setting: Setting) -> dict[str, str]:
    texts = {}
    for argument in arguments.split(",") if arguments else ():
        key, equals, text = (part.strip() for part in argument.partition("="))
        if not equals:
            raise setting.fault(
                f"`strategies`: write `{name}:key=value`, not {quoted(f'{name}:{arguments}')}."
            )
        if key in texts:
            raise setting.fault(f"`strategies`: `{name}:{clipped(key)}` is given twice.")
        texts[key] = unquote(text)
    return texts


def _values(
    name: str, texts: Mapping[str, str], agent: Agent, setting: Setting, book: Rulebook
) -> dict[str, Any]:
    """The parameters that were given, in the order declared."""
    models: list[type[Group]] = [agent.parameters, Training if agent.learns else Group, Fallibility]
    parameters = {key: info for model in models for key, info in describe_options(model).items()}
    keys, values = [*parameters, *_SOURCES * agent.learns, *_RESTRICTIONS], dict[str, Any]()
    for key, text in texts.items():
        if key not in keys:
            raise setting.fault(
                f"`strategies`: `{name}` has no parameter `{clipped(key)}`; {suggest(key, keys)}"
            )
        if key in parameters and parameters[key].names_card:
            values[key] = CardNames(book).find(text)
            if not values[key]:
                raise setting.fault(f"`strategies`: `{name}:{key}`: {CardNames(book).unknown(text)}")
        elif key in parameters:
            values[key] = replace(setting, key=f"{name}:{key}", value=typed_value(text)).checked(
                parameters[key]
            )
        elif key not in ("avoid", "without") or text in book.avoidable:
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
