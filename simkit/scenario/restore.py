"""The scenario of a stored run, from its settings alone."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.engine.rulebook import Rulebook
from simkit.scenario.model import Scenario
from simkit.scenario.resolve import resolve
from simkit.scenario.written import written_from

_ORIGIN = "the stored scenario"


def restore_scenario(settings: dict[str, Any], book: Rulebook) -> Scenario:
    """The inverse of `Scenario.to_dict`. It checks everything again, and reads no files."""
    # What came from deck lists is restored as changes to the game's own decks.
    own_decks = [name for name in settings["decks"] if name in book.game.decks]
    mixed = sum((Counter(book.game.decks[name]) for name in own_decks), Counter[str]())
    cards = dict.fromkeys(mixed, 0) | settings["cards"]
    changes = {card: copies for card, copies in cards.items() if copies != mixed[card]}
    written = written_from({**settings, "decks": own_decks, "cards": changes}, _ORIGIN, Path())
    return replace(resolve(written, _ORIGIN, book), decks=tuple(settings["decks"]))
