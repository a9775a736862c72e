"""A card goes by its option name or a printed name, in any letter case."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace
from typing import Protocol, Self

from simkit.contract.game import Card
from simkit.errors import suggest
from simkit.scenario.reading.written import clipped

_LONGEST_NAME = 1_000
_WHOLE = re.compile(r"0*(\d{1,9})(?:[.,]00?)?")  # as a spreadsheet may show a card named 2
_ESCAPE = re.compile(r"\\u\{((?!d[89a-f]..\})(?:10|[0-9a-f])?[0-9a-f]{1,4})\}")
_PUNCTUATION = str.maketrans("_-\u2010\u2011\u2013\u2018\u2019\u201c\u201d", "     ''\"\"")


class HasCards(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def cards(self) -> Sequence[Card]: ...


class CardNames:
    def __init__(self, book: HasCards) -> None:
        self.title = book.title
        self.cards = tuple((card.name, tuple(card.printed)) for card in book.cards)
        own = [(card, card) for card, _ in self.cards]
        printed = [(name, card) for card, names in self.cards for name in names]
        self._exact = _index(printed, str) | dict(own) | {marked_as_text(card): card for card, _ in own}
        self._folded = _index(printed, folded) | _index(own, folded)
        self._loose = _index(printed + own, _loose)

    @classmethod
    def of(cls, title: str, names: Iterable[str]) -> Self:
        return cls(SimpleNamespace(title=title, cards=[*map(Card, names)]))

    @property
    def listed(self) -> list[str]:
        return [card for card, _ in self.cards]

    def find(self, text: str) -> str | None:
        """None also for a spelling that two cards share."""
        if text in self._exact or len(text) > _LONGEST_NAME:
            return self._exact.get(text)
        plain = folded(text)
        if plain in self._folded:
            return self._folded[plain]
        if whole := _WHOLE.fullmatch(plain):
            return self._folded.get(whole[1])
        return self._loose.get(_loose(text))

    def resembles(self, text: str) -> bool:
        return bool(self.find(text) or difflib.get_close_matches(folded(clipped(text)), self._folded, n=1))

    def unknown(self, text: str) -> str:
        """What to say of a name that `find` does not know."""
        known = self.listed
        printed = [name for _, names in self.cards for name in names if folded(name) not in known]
        choices = known + printed if self.resembles(text) else known
        return f"{self.title} has no card `{clipped(text)}`; {suggest(text, choices)}"


def marked_as_text(card: str) -> str:
    """A spelling that no spreadsheet runs or changes, and that `find` takes back."""

    def escaped(place: int, char: str) -> str:
        # Some spreadsheets split a cell at a semicolon, and what follows could be a formula.
        kept = char.isprintable() and char not in "\\;" and (char != " " or place < len(card) - 1)
        return char if kept else f"\\u{{{ord(char):x}}}"

    return "'" + "".join(escaped(place, char) for place, char in enumerate(card))


def unmarked(cell: str) -> str:
    """The inverse of `marked_as_text`. Any other text stays as it is."""
    if not cell.startswith("'") or len(cell) == 1:
        return cell
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell[1:])


def _index(names: Iterable[tuple[str, str]], spelling: Callable[[str], str]) -> dict[str, str | None]:
    cards = defaultdict(set)
    for name, card in names:
        cards[spelling(name)].add(card)
    return {name: found.pop() if len(found) == 1 else None for name, found in cards.items() if name}


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _loose(name: str) -> str:
    """Hyphens and underscores between words are spaces. A leading one stays: `-2` is not `2`."""
    plain = folded(name)
    return " ".join((plain[:1] + plain[1:-1].translate(_PUNCTUATION) + plain[1:][-1:]).split())
