"""A scenario as the text of one file that needs no other scenario or deck list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from simkit.contract.options import nested
from simkit.scenario.card_keys import known_key
from simkit.scenario.card_names import CardNames
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import under
from simkit.scenario.strategies import spec_of
from simkit.scenario.writing.card_changes import card_changes

_LEFT_OUT = ("sweep", "tune", "cards")


def scenario_text(scenario: Scenario, comment: Sequence[str]) -> str:
    """Only what was written is kept, so defaults still follow the players. Code is named by its full path."""
    book = scenario.book
    document = nested(
        {key: each.value for key, each in scenario.written.items() if key.partition(".")[0] not in _LEFT_OUT}
    )
    document["game"] = str(book.file or book.name)
    if "strategies" in document:
        specs = [spec_of(player) for player in scenario.lineup]
        document["strategies"] = specs[0] if len(set(specs)) == 1 else specs

    own_decks = [deck for deck in scenario.decks if deck in scenario.own_decks]
    cards: Mapping[str, Any]
    if mix := scenario.mix:
        if not mix.own_values:
            document["decks"] = own_decks = []
        own_copies = sum((Counter(scenario.own_decks[deck]) for deck in own_decks), Counter[str]())
        cards = card_changes(mix.copies, mix.values, own_copies, mix.own_values)
    elif len(own_decks) < len(scenario.decks):
        document["decks"], cards = own_decks, dict(scenario.cards)
    else:
        names = CardNames(book)
        written = (known_key(key, book, names) for key in under("cards", scenario.written))
        cards = {key.card: scenario.cards[key.card] for key in written if key}
    heading = "".join(f"# {line}\n" for line in map(one_line, comment))
    return heading + tomli_w.dumps(document | ({"cards": cards} if cards else {}))


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
