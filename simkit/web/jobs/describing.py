"""What the page needs to know of the games, and to draw the controls for one scenario."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from simkit.api.designing import games
from simkit.contract.attributes import COPIES, AttributeInfo
from simkit.contract.options import OptionInfo, describe_options
from simkit.errors import InputError
from simkit.loading.source_files import run_source_file
from simkit.players.deciding import Fallibility
from simkit.players.learned.training import Training
from simkit.players.registry import agents_of
from simkit.runs.storage.manifest import new_manifest
from simkit.scenario.deck_lists.selection import split_selection
from simkit.scenario.model import Scenario
from simkit.scenario.pace import PACE_KEYS
from simkit.scenario.reading.written import under
from simkit.scenario.resolve import RUN_SETTINGS
from simkit.scenario.sheets.cells import cell_text
from simkit.scenario.strategies import spec_of
from simkit.web.jobs.goals import metric_choices, target_rows
from simkit.web.jobs.job import Job
from simkit.web.jobs.ranges import slider_for
from simkit.web.jobs.variants import Variant, load_variant


def library(job: Job) -> dict[str, Any]:
    return games().to_dict()


def describe(job: Job, variant: Variant, changed: list[str]) -> dict[str, Any]:
    """`edits` come back without those of the `changed` keys that only say what the source says."""
    scenario, edits = load_variant(variant), dict(variant["edits"])
    original = scenario
    with suppress(InputError):  # the edits may be what makes it playable
        original = load_variant({**variant, "edits": {}})
    before, now, book = _values(original), _values(scenario), scenario.book
    for key in changed if original is not scenario else ():
        if edits[key] is None and key not in original.written:
            del edits[key]
        elif key in before and before[key] == now.get(key):
            fewer = {other: value for other, value in edits.items() if other != key}
            with suppress(InputError):  # a default may follow another edit, as decks follow the players
                edits = fewer if _values(load_variant({**variant, "edits": fewer})) == now else edits
    return {
        "edits": edits,
        "files": sorted({os.path.abspath(file) for file in _files(scenario)}),  # noqa: PTH100 (links stay)
        "code": new_manifest(original).exact_identity,
        "name": scenario.name,
        "title": book.title,
        "game": book.name,
        "description": book.game.description,
        "values": now,
        "original": before,
        "players": {"min": book.game.min_players, "max": book.game.max_players},
        "pace": [_control(RUN_SETTINGS[key], before.get(key)) for key in _pace_keys(scenario)],
        "rules": [_control(info, before.get(f"rules.{key}")) for key, info in book.options.items()],
        "strategies": list(_strategies(scenario)),
        "lineup": [relative_spec(spec_of(player)) for player in scenario.lineup],
        "roles": list(book.role_names) if book.roles and book.roles.dealt else [],
        "role_noun": (book.roles and book.roles.description) or "role",
        "cards": [
            {"name": card.name, "label": label, "description": card.description}
            for card, label in zip(book.cards, book.card_labels, strict=True)
        ],
        "card_keys": [f"cards.{key}" for key in under("cards", original.written)],
        "attributes": [_attribute(info) for info in book.attributes.values()],
        "verbs": _verbs(scenario),
        "takes_new_cards": book.sheet_decides_cards,
        "own_decks": list(book.deck_names),
        "assumptions": list(book.game.assumptions),
        "deck_assumed": book.game.decks_assumed and bool(scenario.own_decks),
        "targets": target_rows(scenario),
        "metrics": metric_choices(scenario),
        "has_tune_table": bool(under("tune", scenario.written)),
    }


def relative_spec(spec: str) -> str:
    """A strategy's files by their paths from the studio's folder."""
    return spec.replace(f"{Path.cwd()}{os.sep}", "")


def _values(scenario: Scenario) -> dict[str, Any]:
    """By the key that the page edits each with."""
    specs = [relative_spec(spec_of(player)) for player in scenario.lineup]
    values = {key: getattr(scenario, key) for key in ("players", "games", "seed", "rotate", "detail")}
    values |= scenario.pace.settings()
    values |= {"strategies": specs[0] if len(set(specs)) == 1 else specs, "roles": [*scenario.roles]}
    values |= {"decks": [*scenario.decks]} | {f"rules.{key}": value for key, value in scenario.rules.items()}
    values |= {f"cards.{card}.{COPIES}": copies for card, copies in scenario.cards.items()}
    for card, own in scenario.attributes.items():
        values |= {f"cards.{card}.{name}": v if isinstance(v, bool) else _text(v) for name, v in own.items()}
    for target in scenario.targets:
        limits = {"min": target.min, "max": target.max}
        values |= {f"targets.{target.metric}.{end}": n for end, n in limits.items() if n is not None}
    return values


def _pace_keys(scenario: Scenario) -> tuple[str, ...]:
    return PACE_KEYS if scenario.pace.is_by_move else ("setup_minutes", "seconds_per_turn")


def _text(value: Any) -> str:
    return "" if value == [] else cell_text(value)


def _control(info: OptionInfo, usual: Any) -> dict[str, Any]:
    numbers = [value for value in (usual, info.default) if type(value) in (int, float)]
    middle = max(numbers, default=max(info.min, 0), key=abs)
    slides = info.number and not info.names_card
    return {
        "key": info.key,
        "description": info.description,
        "default": None if info.names_card else info.default,
        "slider": slider_for(middle, info.min, info.max, info.number is int)._asdict() if slides else None,
        "choices": list(info.choices),
        "names_card": info.names_card,
        "assumed": info.assumed,
    }


def _strategies(scenario: Scenario) -> Iterator[dict[str, Any]]:
    for name, agent in agents_of(scenario.book).items():
        if not agent.why_not(scenario.book):
            parameters = {**describe_options(agent.parameters), **describe_options(Fallibility)}
            parameters |= {"effort": describe_options(Training)["effort"]} if agent.learns else {}
            controls = [_control(info, None) for info in parameters.values()]
            yield {"name": name, "description": agent.description, "parameters": controls}


def _attribute(info: AttributeInfo) -> dict[str, Any]:
    return {
        "name": info.name,
        "type": info.type,
        "description": info.description,
        "words": list(info.words),
        "blank": info.blank if isinstance(info.blank, bool) else _text(info.blank),
    }


def _verbs(scenario: Scenario) -> list[Mapping[str, str]]:
    verbs = scenario.book.game.verbs
    usages = [("", verb) for verb in verbs or ()] + [
        ("per ", count) for count in (verbs.per if verbs else ())
    ]
    return [{"reads": prefix + verb.usage, "description": verb.description} for prefix, verb in usages]


def _files(scenario: Scenario) -> Iterator[str | Path]:
    """All that it is made from."""
    book = scenario.book
    yield from (setting.origin for setting in scenario.written.values() if os.path.isfile(setting.origin))  # noqa: PTH113
    yield from (split_selection(sheet)[0] for sheet in book.game.sheets.values())
    folder = scenario.written["decks"].folder if "decks" in scenario.written else Path()
    yield from (folder / split_selection(deck)[0] for deck in scenario.decks if deck not in book.deck_names)
    yield from filter(None, (player.weights_file for player in scenario.lineup))
    for file in filter(None, [book.file, *(player.file for player in scenario.lineup)]):
        source = run_source_file(file)
        yield from (*source.sources, *source.data)
