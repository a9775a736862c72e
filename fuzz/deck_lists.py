"""Any bytes as a deck list give a deck or an InputError, and that deck survives being written out.

python fuzz/deck_lists.py -max_total_time=600 [CORPUS_FOLDER]
"""

import sys
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["simkit.scenario"]):
    from simkit.errors import InputError
    from simkit.scenario.card_names import CardNames
    from simkit.scenario.deck_lists.reading import read_deck
    from simkit.scenario.deck_lists.selection import Selection, split_selection
    from simkit.scenario.deck_lists.writing import deck_csv

CARDS = {"2": (), "6": (), "skip": ("Skip a Turn",), "pick_3": ("Pick 3",), "None": (), "Sum": (), "=1": ()}
NAMES = CardNames(
    SimpleNamespace(title="Fuzz", cards=[SimpleNamespace(name=n, printed=p) for n, p in CARDS.items()])
)
SELECTIONS = ["", "", "", "#encoding=cp932", "#count=none", "#name=A&count=B", "#count=qty", "#name=card"]
# The bytes from 0xC0 up stand for whole words, which mutation would seldom spell.
WORDS = [*CARDS, "card", "count", "qty", "copies", "Total", "Subtotal", "sep=", "cost", "#REF!", "---", "\n"]


def read_anything(data: bytes) -> None:
    mode, data = int.from_bytes(data[:1]), data[1:]
    if mode & 8:
        data = "".join(WORDS[byte % len(WORDS)] if byte >= 0xC0 else chr(byte) for byte in data).encode()
    try:
        deck = read_deck(data, NAMES, split_selection(SELECTIONS[mode % 8])[1]).copies
    except InputError:
        return
    assert sum(deck.values()) > 0
    if max(deck.values()) <= 250:
        assert read_deck(deck_csv(deck), NAMES, Selection()).copies == deck


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_anything)
    atheris.Fuzz()
