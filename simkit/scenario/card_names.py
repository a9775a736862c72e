"""A card goes by its option name or a printed name, in any letter case."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from simkit.errors import suggest
from simkit.scenario.reading.written import clipped

if TYPE_CHECKING:
    from simkit.contract.rulebook import Rulebook

_LONGEST_NAME = 1_000
_WHOLE = re.compile(r"0*(\d{1,9})(?:[.,]00?)?")  # as a spreadsheet may show a card named 2
_PUNCTUATION = str.maketrans("_-\u2010\u2011\u2013\u2018\u2019\u201c\u201d", "     ''\"\"")


class CardNames:
    def __init__(self, book: "Rulebook") -> None:
        self.title = book.title
        self.cards = tuple((card.name, tuple(card.printed)) for card in book.cards)
        own = [(card, card) for card, _ in self.cards]
        printed = [(name, card) for card, names in self.cards for name in names]
        self._exact = _index(printed, str) | dict(own) | {marked_as_text(card): card for card, _ in own}
        self._folded = _index(printed, _folded) | _index(own, _folded)
        self._loose = _index(printed + own, _loose)

    def find(self, text: str) -> str | None:
        """None also for a spelling that two cards share."""
        if text in self._exact or len(text) > _LONGEST_NAME:
            return self._exact.get(text)
        folded = _folded(text)
        if folded in self._folded:
            return self._folded[folded]
        if whole := _WHOLE.fullmatch(folded):
            return self._folded.get(whole[1])
        return self._loose.get(_loose(text))

    def resembles(self, text: str) -> bool:
        return bool(self.find(text) or difflib.get_close_matches(_folded(clipped(text)), self._folded, n=1))

    def unknown(self, text: str) -> str:
        """What to say of a name that `find` does not know."""
        known = [card for card, _ in self.cards]
        printed = [name for _, names in self.cards for name in names if _folded(name) not in known]
        choices = known + printed if self.resembles(text) else known
        return f"{self.title} has no card `{clipped(text)}`; {suggest(text, choices)}"


def marked_as_text(card: str) -> str:
    """A spelling that no spreadsheet runs or changes, and that `find` takes back."""

    def escaped(place: int, char: str) -> str:
        # Some spreadsheets split a cell at a semicolon, and what follows could be a formula.
        kept = char.isprintable() and char not in "\\;" and (char != " " or place < len(card) - 1)
        return char if kept else f"\\u{{{ord(char):x}}}"

    return "'" + "".join(escaped(place, char) for place, char in enumerate(card))


def _index(names: Iterable[tuple[str, str]], spelling: Callable[[str], str]) -> dict[str, str | None]:
    cards = defaultdict(set)
    for name, card in names:
        cards[spelling(name)].add(card)
    return {name: found.pop() if len(found) == 1 else None for name, found in cards.items() if name}


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _loose(name: str) -> str:
    """Hyphens and underscores between words are spaces. A leading one stays: `-2` is not `2`."""
    folded = _folded(name)
    return " ".join((folded[:1] + folded[1:-1].translate(_PUNCTUATION) + folded[1:][-1:]).split())
