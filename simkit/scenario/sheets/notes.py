"""What is allowed in a sheet, but may not be what its designer meant."""

import difflib
from collections.abc import Collection, Iterator, Sequence

from simkit.contract.attributes import attribute_name
from simkit.plurals import counted
from simkit.scenario.reading.written import clipped
from simkit.scenario.sheets.card_rows import CardSheet

_NEARLY = 0.75


def notes_on(name: str, sheet: CardSheet, attributes: Collection[str], blank: Sequence[str]) -> Iterator[str]:
    """`blank` are its new cards that nothing gives a value."""
    if sheet.unnamed:
        yield f"{name} has {counted(sheet.unnamed, 'card')} with no name, left out of the game."
    missing = [each for each in attributes if each not in sheet.attribute_columns]
    for heading in sheet.columns_not_read:
        for meant in difflib.get_close_matches(attribute_name(heading), missing, n=1, cutoff=_NEARLY):
            yield f"In {name}, the column {heading} is not read. If it is the attribute {meant}, rename it."
    if blank and attributes:
        yield (
            f"{name} gives no attribute for {counted(len(blank), 'new card')} ({clipped(', '.join(blank))}), "
            "so all of theirs are the defaults."
        )
