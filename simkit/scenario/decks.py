"""The cards in play: decks mixed together, and then `[cards]`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath

from simkit.engine.limits import MAX_COPIES
from simkit.engine.rulebook import Rulebook
from simkit.errors import InputError, suggest
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists import read_deck_list
from simkit.scenario.written import Setting, Written, clipped


def mix_cards(decks: Setting, overrides: Written, book: Rulebook) -> dict[str, int]:
    """Copies of every kind of card, in the game's order."""
    copies = dict.fromkeys(book.card_names, 0)
    for deck, times in Counter(decks.texts()).items():
        for card, count in _deck(deck, decks, book).items():
            copies[card] += times * count
    return copies | _overridden(overrides, book)


def _deck(name: str, setting: Setting, book: Rulebook) -> Mapping[str, int]:
    if name in book.game.decks:
        return book.game.decks[name]
    if not PurePath(name).suffix:
        raise setting.fault(
            f"`decks`: `{clipped(name)}` is neither a deck of {book.title} nor a .csv file; "
            f"{suggest(name, book.game.decks)}"
        )
    try:
        return read_deck_list(setting.folder / name, book)
    except InputError as fault:
        raise setting.fault(f"`decks`: {fault}") from None


def _overridden(overrides: Written, book: Rulebook) -> dict[str, int]:
    names = CardNames(book)
    chosen: dict[str, Setting] = {}
    for name, setting in overrides.items():
        card = names.find(name)
        if card is None:
            raise setting.fault(f"`cards`: {names.unknown(name)}")
        earlier = chosen.get(card)
        if earlier and earlier.layer is setting.layer:
            raise setting.fault(f"`{earlier.key}` and `{setting.key}` are the same card; keep one.")
        chosen[card] = setting
    return {card: setting.whole_number(0, MAX_COPIES) for card, setting in chosen.items()}
