"""The command line that plays a stored run's games again."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from simkit.runs.storage.manifest import Manifest
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import typed_value
from simkit.scenario.sheets.cells import cell_text
from simkit.scenario.writing.card_changes import card_changes
from simkit.shell import command_line, path_word

_LONGEST_SUGGESTED = 240


def changed_rules(manifest: Manifest) -> dict[str, Any]:
    options = manifest.game.options
    return {key: value for key, value in manifest.scenario.rules.items() if value != options[key].default}


def run_command(manifest: Manifest, out: str | None) -> str:
    """Every card is spelt out, so that the command needs neither the scenario file nor a deck list."""
    scenario = manifest.scenario
    words = ["--out", out] if out else []
    words += ["--games", str(scenario.games), "--seed", str(scenario.seed)]
    words += ["--tallies-only"] if scenario.tallies_only else []
    return _command("run", manifest, words, _settings(manifest))


def scenario_command(command: str, manifest: Manifest, changes: Mapping[str, Any] | None = None) -> str:
    """Another command on the run's scenario; or nothing, where that would be too long to read."""
    settings = {key: v for key, v in _settings(manifest).items() if key not in ("name", "detail")}
    line = _command(command, manifest, [], settings | dict(changes or {}))
    return line if len(line) <= _LONGEST_SUGGESTED else ""


def _command(command: str, manifest: Manifest, options: Sequence[str], settings: Mapping[str, Any]) -> str:
    words = ["simkit", command, path_word(manifest.game.file or manifest.game.name), *options]
    for key, value in settings.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        words += ["--set", f"{key}={text}"]
    return command_line(words)


def _settings(manifest: Manifest) -> dict[str, Any]:
    scenario = manifest.scenario
    settings: dict[str, Any] = {"players": scenario.players}
    if scenario.name != manifest.game.name:
        settings["name"] = scenario.name
    settings["strategies"] = (
        scenario.strategies[0] if len(set(scenario.strategies)) == 1 else scenario.strategies
    )
    if scenario.roles:
        settings["roles"] = scenario.roles
    if scenario.rotate:
        settings["rotate"] = True
    settings |= scenario.pace.fewest_settings()
    if scenario.detail != Scenario.detail:
        settings["detail"] = scenario.detail
    settings |= {f"rules.{key}": value for key, value in changed_rules(manifest).items()}
    settings |= _card_settings(manifest)

    for target in scenario.targets:
        fields = {"min": target.min, "max": target.max, "of": target.of}
        settings |= {f"targets.{target.metric}.{name}": v for name, v in fields.items() if v is not None}
    return settings


def _card_settings(manifest: Manifest) -> dict[str, Any]:
    scenario, game = manifest.scenario, manifest.game
    own_decks = [deck for deck in scenario.decks if deck in game.own_decks]
    if scenario.attributes and not game.own_attributes:
        own_decks = []
    mixed = sum((Counter(game.own_decks[deck]) for deck in own_decks), Counter[str]())
    settings: dict[str, Any] = {"decks": ",".join(own_decks)} if scenario.cards else {}
    if not scenario.attributes:
        return settings | {f"cards.{card}": n for card, n in scenario.cards.items() if n != mixed[card]}
    for card, changes in card_changes(
        scenario.cards, scenario.attributes, mixed, game.own_attributes
    ).items():
        for name, value in changes.items():
            text = cell_text(value)
            would_change = isinstance(value, str | list) and typed_value(text) != text
            settings[f"cards.{card}.{name}"] = f'"{text}"' if would_change else text
    return settings
