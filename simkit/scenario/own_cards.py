"""The cards that a game brings with it, in its own decks and sheets."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from simkit.contract.attributes import Values
from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.selection import split_selection
from simkit.scenario.sheets.card_rows import CardSheet
from simkit.scenario.sheets.reading import read_card_sheet


class OwnCards:
    """No sheet is read until it is needed, so that a stored run replays without them."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book.declared

    @cached_property
    def sheets(self) -> dict[str, tuple[Path, CardSheet]]:
        """By the deck's name. A card keeps the spelling of the first sheet that has it."""
        book, known, sheets = self._book, CardNames(self._book), {}
        for deck, text in book.game.sheets.items():
            file, selection = split_selection(text)
            try:
                sheet = read_card_sheet(
                    Path(file), book.attributes, known, book.sheet_decides_cards, selection
                )
            except InputError as fault:
                raise InputError(f"the deck `{deck}` of {book.title}: {fault}") from None
            sheets[deck] = Path(file), sheet
            if book.sheet_decides_cards:
                known = CardNames.of(book.title, dict.fromkeys([*known.listed, *sheet.copies]))
        return sheets

    @cached_property
    def names(self) -> CardNames:
        if not self._book.sheet_decides_cards:
            return CardNames(self._book)
        cards = dict.fromkeys(card for _, sheet in self.sheets.values() for card in sheet.copies)
        return CardNames.of(self._book.title, cards)

    def copies_in(self, deck: str) -> Mapping[str, int]:
        return self._book.game.decks[deck] if deck in self._book.game.decks else self.sheets[deck][1].copies

    def source_of(self, card: str, attribute: str) -> tuple[Path, CardSheet] | None:
        """The first sheet that gives this value."""
        return next(
            (each for each in self.sheets.values() if attribute in each[1].values.get(card, ())), None
        )

    def values_of(self, card: str) -> Values:
        """Of a card that no sheet has, the defaults."""
        sources = ((name, info, self.source_of(card, name)) for name, info in self._book.attributes.items())
        return {name: found[1].values[card][name] if found else info.blank for name, info, found in sources}
