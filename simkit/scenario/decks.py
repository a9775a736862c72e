"""The cards in play: decks mixed together, and then `[cards]`."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from simkit.contract.attributes import COPIES
from simkit.contract.limits import MAX_COPIES
from simkit.contract.rulebook import Rulebook
from simkit.errors import DealError, InputError, suggest
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.reading import read_deck_list
from simkit.scenario.deck_lists.selection import Selection, split_selection
from simkit.scenario.deck_lists.tally import DeckList
from simkit.scenario.reading.written import Setting, Written, clipped

T = TypeVar("T")


def mix_cards(decks: Setting, overrides: Written, book: Rulebook) -> dict[str, int]:
    """Copies of every kind of card, in the game's order."""
    copies = dict.fromkeys(book.card_names, 0)
    for deck, times in Counter(decks.texts()).items():
        for card, count in _deck(deck, decks, book).items():
            copies[card] += times * count
    return copies | _overridden(overrides, book)


def deck_list_readings(written: Written, book: Rulebook) -> dict[str, DeckList]:
    """How each file in `decks` is read."""
    if book.reads_sheets or not (decks := written.get("decks")):
        return {}
    return {name: _deck_list(name, decks, book) for name in decks.texts() if name not in book.game.decks}


def explained(fault: DealError, readings: Mapping[str, DeckList]) -> str:
    """A list that was read as one copy of each card may have counts that were not found."""
    notes = [
        f"{clipped(name)} has no counts, so each of its {deck_list.rows_read:,} rows was read as one card; "
        "for more copies, add a column headed `Count`."
        for name, deck_list in readings.items()
        if deck_list.row_per_card and max(deck_list.copies.values()) == 1
    ]
    return " ".join([f"{str(fault).removesuffix('.')}.", *notes]) if notes else str(fault)


def _deck(name: str, setting: Setting, book: Rulebook) -> Mapping[str, int]:
    return book.game.decks[name] if name in book.game.decks else _deck_list(name, setting, book).copies


def _deck_list(name: str, setting: Setting, book: Rulebook) -> DeckList:
    return from_deck_file(name, setting, book, lambda path, how: read_deck_list(path, CardNames(book), how))


def from_deck_file(name: str, setting: Setting, book: Rulebook, read: Callable[[Path, Selection], T]) -> T:
    """What `read` makes of one of `decks` that is not the game's own."""
    try:
        file, selection = split_selection(name)
        path = setting.folder / file
        if not path.suffix and not os.path.isfile(path):  # noqa: PTH113 (Path's fails on a long name)
            raise InputError(
                f"`{clipped(name)}` is neither a deck of {book.title} nor a file; "
                f"{suggest(name, book.deck_names)}"
            )
        return read(path, selection)
    except InputError as fault:
        raise setting.fault(f"`decks`: {fault}") from None


def _overridden(overrides: Written, book: Rulebook) -> dict[str, int]:
    names = CardNames(book)
    chosen: dict[str, Setting] = {}
    for name, setting in overrides.items():
        card = names.find(name) or names.find(name.removesuffix(f".{COPIES}"))
        if card is None and names.find(name.rpartition(".")[0]):
            raise setting.fault(f"`{clipped(setting.key)}`: the cards of {book.title} have no attributes.")
        if card is None:
            raise setting.fault(f"`cards`: {names.unknown(name)}")
        earlier = chosen.get(card)
        if earlier and earlier.layer is setting.layer:
            raise setting.fault(f"`{earlier.key}` and `{setting.key}` are the same card; keep one.")
        chosen[card] = setting
    return {card: setting.whole_number(0, MAX_COPIES) for card, setting in chosen.items()}
