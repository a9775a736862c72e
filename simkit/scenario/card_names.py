"""A card goes by its option name or a printed name, in any letter case."""

from simkit.engine.rulebook import Rulebook
from simkit.errors import suggest
from simkit.scenario.written import clipped


class CardNames:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        printed = {_folded(name): card.name for card in book.cards for name in card.printed}
        self._names = printed | {_folded(name): name for name in book.card_names}

    def find(self, text: str) -> str | None:
        return self._names.get(_folded(text))

    def unknown(self, text: str) -> str:
        """What to say of a name that `find` does not know."""
        return f"{self._book.title} has no card `{clipped(text)}`; {suggest(text, self._book.card_names)}"


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
