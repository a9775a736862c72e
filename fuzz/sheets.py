"""Any bytes as a card sheet give an InputError, or cards and attributes that survive being written out.

python fuzz/sheets.py -max_total_time=600 [CORPUS_FOLDER]
"""

import sys

import atheris

with atheris.instrument_imports(include=["simkit.scenario.sheets", "simkit.scenario.deck_lists"]):
    from simkit.errors import InputError
    from simkit.scenario.card_names import CardNames
    from simkit.scenario.deck_lists.selection import Selection, split_selection
    from simkit.scenario.deck_lists.writing import deck_csv
    from simkit.scenario.sheets.inference import fit_columns
    from simkit.scenario.sheets.reading import read_sheet

NO_CARDS = CardNames.of("Fuzz", ())
SELECTIONS = ["", "", "", "#blank=1", "#count=none", "#name=A&count=B", "#where=set:Base", "#name=none"]
WORDS = [
    "name",
    "count",
    "cost",
    "set",
    "id",
    "Base",
    "Total",
    "N/A",
    "$3",
    "2,5",
    "TRUE",
    "a-b",
    "\n",
    ",",
    ";",
]


def read_anything(data: bytes) -> None:
    mode, data = int.from_bytes(data[:1]), data[1:]
    if mode & 24:
        data = "".join(WORDS[byte % len(WORDS)] if byte >= 0x80 else chr(byte) for byte in data).encode()
    selection = split_selection(SELECTIONS[mode % 8])[1]
    try:
        attributes = fit_columns(data, selection).attributes
        sheet = read_sheet(data, attributes, NO_CARDS, True, selection)
    except InputError:
        return
    assert sheet.attribute_columns.keys() == attributes.keys()
    if max(sheet.copies.values()) <= 250:
        again = read_sheet(deck_csv(sheet.copies, sheet.values), attributes, NO_CARDS, True, Selection())
        assert (again.copies, again.values) == (sheet.copies, sheet.values)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_anything)
    atheris.Fuzz()
