"""The scenario of a stored run, from its settings alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.players.learned.weights import Weights
from simkit.scenario.card_mix import mix_sheets
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import under, written_from
from simkit.scenario.resolve import resolve
from simkit.scenario.strategies import names_a_file, without_training
from simkit.scenario.writing.card_changes import card_changes
from simkit.shell import command_line

_ORIGIN = "the stored scenario"
_NOT_KEYS = ("targets", "tallies_only", "attributes")


def restore_scenario(
    settings: dict[str, Any],
    book: Rulebook,
    strategy_files: Sequence[Path] = (),
    weights: Mapping[str, Weights | None] | None = None,
) -> Scenario:
    """The inverse of `Scenario.to_dict`. It checks everything again, and runs no file but those given.

    `weights` are those of its learned players, by their labels. With None, one can only be compiled for.
    """
    labels, weights = settings["strategies"], weights or {}
    own_decks, changes = _cards_restored(settings, book)
    strategies = [
        _with_file(without_training(label) if label in weights else label, strategy_files) for label in labels
    ]
    settings = {**settings, "strategies": strategies}
    settings = {key: value for key, value in settings.items() if key not in _NOT_KEYS and value is not None}
    replays = settings.pop("replays", 1)
    written = written_from({**settings, "decks": own_decks, "cards": changes}, _ORIGIN, Path())
    scenario = resolve(written, _ORIGIN, book)
    lineup = tuple(
        replace(player, label=label, weights=weights[label]) if label in weights else player
        for label, player in zip(labels, scenario.lineup, strict=False)
    )
    if any((player.is_untrained and player.label not in weights) or player.weights_file for player in lineup):
        raise InputError(f"{_ORIGIN} has a learned player, but not its weights")
    return replace(scenario, lineup=lineup, decks=tuple(settings["decks"]), replays=replays)


def book_as_played(settings: dict[str, Any], book: Rulebook) -> Rulebook:
    """With the run's own cards, which its learned players were trained on."""
    if not book.reads_sheets:
        return book
    decks, cards = _cards_restored(settings, book)
    written = written_from({"decks": decks, "cards": cards}, _ORIGIN, Path())
    return mix_sheets(written["decks"], under("cards", written), book).book


def _cards_restored(settings: dict[str, Any], book: Rulebook) -> tuple[list[str], dict[str, Any]]:
    """`decks` and `[cards]` that need no file: even the game's own sheets may have been edited since."""
    if book.reads_sheets:
        values = {card: settings.get("attributes", {}).get(card, {}) for card in settings["cards"]}
        return [], card_changes(settings["cards"], values, {}, {})
    own_decks = [name for name in settings["decks"] if name in book.game.decks]
    mixed = sum((Counter(book.game.decks[name]) for name in own_decks), Counter[str]())
    cards = dict.fromkeys(mixed, 0) | settings["cards"]
    return own_decks, {card: copies for card, copies in cards.items() if copies != mixed[card]}


def _with_file(label: str, files: Sequence[Path]) -> str:
    if not names_a_file(label):
        return label
    for file in files:
        if label.partition(":")[0] == file.name and not names_a_file(label.partition(":")[2]):
            return f"{file}{label.removeprefix(file.name)}"
    raise InputError(
        "the run was played by a designer's own strategy, which replaying runs; "
        f"name its file with `{command_line(['--strategy', label.partition(':')[0]])}`"
    )
