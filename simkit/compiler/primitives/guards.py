"""The checks that `compiler/guarding.py` writes into a designer's rules. Each returns its first argument."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from simkit.compiler.primitives.fields import SeatRow, emit_whole
from simkit.compiler.primitives.integers import WORD, primitive, require
from simkit.contract.complaints import NO_CARD_AS_INDEX, NOT_WHOLE
from simkit.contract.views import SeatNumbers, SeatRecords
from simkit.errors import RuleError

_kinds = ContextVar("kinds_of_card", default=0)
_MOST_LAPS = 1 << 27  # so that even a thread that was given up on comes to an end


@contextmanager
def cards_of_the_game(kinds: int) -> Iterator[None]:
    """While a game is compiled or stepped through, a table of this length is taken to be one of cards."""
    token = _kinds.set(kinds)
    try:
        yield
    finally:
        _kinds.reset(token)


def kinds_of_card() -> int:
    return _kinds.get()


def _stop_if(context: Any, builder: Any, condition: Any, complaint: str) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, RuleError, (complaint,))


def not_no_card(index: Any, table: Any, axis: int, is_card: bool) -> Any:
    """`is_card` if the index came from something that may give NO_CARD. Otherwise the table's length decides.

    A table with one entry more than there are kinds is taken to keep its last for NO_CARD.
    """
    if isinstance(index, int | np.integer) and index == -1 and not isinstance(table, dict):
        by_seat = table is None or isinstance(table, SeatNumbers | SeatRecords)
        length = -1 if by_seat else table.shape[axis] if axis else len(table)
        kinds = _kinds.get()
        require(length == kinds + 1 if is_card else length != kinds, NO_CARD_AS_INDEX)
    return index


def _lower_not_no_card(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (index, table, _, _), (value, entries, axis, is_card) = signature.args, values
    if isinstance(index, types.Integer) and index.signed and not isinstance(table, types.DictType):
        length, kinds = WORD(table.count if isinstance(table, types.BaseTuple) else -1), _kinds.get()
        if isinstance(table, types.Array) and not isinstance(table, SeatRow):
            shape = context.make_array(table)(context, builder, entries).shape
            for dimension in range(table.ndim):
                is_axis = builder.icmp_signed("==", axis, WORD(dimension))
                length = builder.select(is_axis, builder.extract_value(shape, dimension), length)
        has_no_spare = builder.icmp_signed("!=", length, WORD(kinds + 1))
        suspect = builder.select(is_card, has_no_spare, builder.icmp_signed("==", length, WORD(kinds)))
        is_no_card = builder.and_(builder.icmp_signed("==", value, value.type(-1)), suspect)
        _stop_if(context, builder, is_no_card, NO_CARD_AS_INDEX)
    return _passed_on(context, builder, signature, values)


def _passed_on(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    context.nrt.incref(builder, signature.args[0], values[0])  # it may be an array
    return values[0]


primitive(not_no_card, lambda index, table, axis, is_card: index, _lower_not_no_card)


def finite(number: Any) -> Any:
    """For `int` and its like, which in Python refuse NaN and infinity by themselves."""
    return number


def _lower_finite(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if isinstance(signature.args[0], types.Float):
        emit_whole(context, builder, values[0], exactly=False)
    return _passed_on(context, builder, signature, values)


primitive(finite, lambda number: number, _lower_finite)


def storable(number: Any, field: Any) -> Any:
    """For a store into a field, which numba converts before the field sees it."""
    return number


def _lower_storable(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if isinstance(signature.args[0], types.Float) and isinstance(signature.args[1], types.Integer):
        emit_whole(context, builder, values[0], exactly=True)
    return _passed_on(context, builder, signature, values)


primitive(storable, lambda number, field: number, _lower_storable)


def fitting(numbers: Any, row: Any) -> Any:
    """The same for a slice of a field."""
    return numbers


@overload(fitting)
def _fitting_for(numbers, row):  # type: ignore[no-untyped-def]  # numba wants its bodies' very signature
    def whole(numbers, row):  # type: ignore[no-untyped-def]
        require(np.all(np.asarray(numbers) % 1 == 0), NOT_WHOLE)
        return numbers

    holds_whole = isinstance(getattr(row, "dtype", None), types.Integer)
    is_float = isinstance(getattr(numbers, "dtype", numbers), types.Float)
    return whole if holds_whole and is_float else lambda numbers, row: numbers


def next_lap(laps: int) -> int:
    """Uncompiled, time sets the limit, and the count only shows which loop it was."""
    return laps + 1


def _lower_next_lap(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    _stop_if(context, builder, builder.icmp_signed(">", values[0], WORD(_MOST_LAPS)), "a loop never ends")
    return builder.add(values[0], WORD(1))


primitive(next_lap, lambda laps: types.int64, _lower_next_lap)
