"""A scenario's attributes as the record that rules read: `rules.cards`."""

from collections.abc import Callable, Mapping

import numpy as np

from simkit.contract.attributes import NO_VALUE, AttributeInfo, Values
from simkit.contract.rulebook import Rulebook
from simkit.contract.verbs import STEP_FIELDS
from simkit.contract.views import Records
from simkit.errors import DealError, InputError
from simkit.scenario.effects.steps import LaidOut, StepTable
from simkit.scenario.effects.syntax import Steps

Effects = Mapping[str, Mapping[str, Steps]]  # by attribute, then card
Blame = Callable[[str, str, InputError], InputError]  # says where a card's attribute was written


def card_record(
    book: Rulebook, values: Mapping[str, Values], effects: Effects, blame: Blame
) -> tuple[Rulebook, Records]:
    """The game with these cards, and their record."""
    table = StepTable(book.game.verbs, list(values), book.offers_choices) if book.game.verbs else None
    laid_out: dict[tuple[str, str], LaidOut] = {}
    for name, card in ((name, card) for name in effects for card in values):
        try:
            assert table
            laid_out[name, card] = table.add(card, effects[name])
        except InputError as fault:
            raise blame(card, name, fault) from None
    book = book.with_cards(values if book.sheet_decides_cards else (), table.choices if table else ())

    record = np.zeros(1, book.rules.dtype["cards"])
    for name, info in book.attributes.items():
        row = record[info.field][0]
        for number, card in enumerate(values):
            if info.type == "effect":
                row["first_step"][number], amounts = laid_out[name, card]
                row["amount"][number, list(amounts)] = list(amounts.values())
            elif info.type == "words":
                row["size"][number] = len(values[card][name])
                row["count"][number] = [values[card][name].count(word) for word in info.words]
            else:
                row[number] = _as_number(values[card][name], info)
        if not row.dtype.names:  # the room to spare reads as blank cards, of which there are no copies
            row[len(values) :] = _as_number(info.default, info)
    steps, room = table.steps if table else [], record[STEP_FIELDS[0]].size
    if len(steps) > room:
        raise DealError(
            f"the effects have {len(steps) - 1:,} steps in all, and there is room for {room - 1:,}"
        )
    for field, column in zip(STEP_FIELDS, zip(*steps, strict=True), strict=False):
        record[field][0, : len(column)] = column
    return book, record


def _as_number(value: float | str | None, info: AttributeInfo) -> float:
    return NO_VALUE if value is None else info.words.index(value) if isinstance(value, str) else value
