"""Keys under `cards`: `library`, `library.cost`, and `library.effect.draw` for a number within an effect."""

from collections.abc import Iterator
from typing import NamedTuple

from simkit.contract.attributes import COPIES, attribute_name
from simkit.contract.rulebook import Rulebook
from simkit.scenario.card_names import CardNames


class CardKey(NamedTuple):
    card: str
    attribute: str = COPIES
    verb: str = ""

    def __str__(self) -> str:
        return ".".join(
            filter(None, ["cards", self.card, self.attribute * (self.attribute != COPIES), self.verb])
        )


def readings_of(key: str, book: Rulebook) -> Iterator[CardKey]:
    """Each way to read a key, the likeliest first, since a card's name may hold a dot. Cards are as typed."""
    start, _, last = key.rpartition(".")
    card, _, middle = start.rpartition(".")
    if start and attribute_name(last) in (COPIES, *book.attributes):
        yield CardKey(start, attribute_name(last))
    if card and (info := book.attributes.get(attribute_name(middle))) and info.type == "effect":
        yield CardKey(card, info.name, attribute_name(last))
    yield CardKey(key)


def known_key(key: str, book: Rulebook, names: CardNames) -> CardKey | None:
    """The first reading that is about one of these cards."""
    found = (reading._replace(card=names.find(reading.card) or "") for reading in readings_of(key, book))
    return next((reading for reading in found if reading.card), None)
