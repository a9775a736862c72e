"""How compiled rules reach a record's fields.

To numba a record is bytes: any store may change any field, and any index may count from the end. These
subtypes tell LLVM which field each load and store touches, so that it keeps values in registers, and they
index a row with one comparison or none. All else that numba can do with records and arrays still works.
"""

import operator
from functools import cache
from typing import Any

from numba import TypingError, types
from numba.core import cgutils
from numba.extending import (
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from simkit.compiler.plain_numba import PLAIN_NUMBA
from simkit.compiler.primitives.integers import WORD, primitive
from simkit.contract.complaints import NOT_WHOLE
from simkit.contract.layout import SEATS_OF, SHOWN, players_field
from simkit.contract.views import SeatNumbers
from simkit.errors import RuleError


class _Record(types.Record):
    def __init__(self, plain: types.Record) -> None:
        fields = []
        for name, field in plain.fields.items():
            kind = labelled(field.type)
            kind = SeatRow(kind.dtype, kind.shape) if SEATS_OF + name in plain.fields else kind
            kind = ShownRow(kind.dtype, kind.shape) if SHOWN + name in plain.fields else kind
            fields.append((name, {"type": kind, "offset": field.offset}))
        super().__init__(fields, plain.size, plain.aligned)


class _Row(types.NestedArray):
    pass


class SeatRow(_Row):
    """A `PerSeat` field. To a rule that keeps its checks, it is as long as the number of players."""


class ShownRow(SeatRow):
    """One that is followed by the masks of who was shown each entry."""


register_model(_Record)(models.RecordModel)


@register_model(ShownRow)
@register_model(SeatRow)
@register_model(_Row)
class _RowModel(models.NestedArrayModel):
    def traverse(self, builder: Any) -> list[Any]:
        return []  # it owns no memory, so there are no references to count

    def inner_models(self) -> list[Any]:
        return []


@cache
def labelled(kind: types.Type) -> types.Type:
    if isinstance(kind, types.Record):
        return _Record(kind)
    return _Row(labelled(kind.dtype), kind.shape) if isinstance(kind, types.NestedArray) else kind


def item_pointer(context: Any, builder: Any, array: Any, value: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array)(context, builder, value).data, [index], inbounds=True)


def _bytes_on(builder: Any, pointer: Any, offset: int) -> Any:
    return builder.gep(builder.bitcast(pointer, cgutils.voidptr_t), [WORD(offset)], inbounds=True)


def field_pointer(builder: Any, record: _Record, value: Any, name: str, item: Any) -> Any:
    return builder.bitcast(_bytes_on(builder, value, record.offset(name)), item.as_pointer())


def _keeps_checks(context: Any) -> bool:
    # Only simkit's own rules go without reference counts, and they never count from the end.
    return bool(context.enable_nrt or context.enable_boundscheck)


def _row_length(context: Any, builder: Any, row: _Row, value: Any) -> Any:
    if isinstance(row, SeatRow) and _keeps_checks(context):
        return builder.extract_value(context.make_array(row)(context, builder, value).shape, 0)
    return WORD(row.nitems)


def _entry_pointer(context: Any, builder: Any, signature: Any, values: Any, stored: Any = None) -> Any:
    row = signature.args[0]
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    if _keeps_checks(context):
        checked, length = (
            cgutils.alloca_once_value(builder, index),
            _row_length(context, builder, row, values[0]),
        )
        with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
            meant = builder.add(index, length) if context.enable_nrt else index
            if stored is not None and isinstance(row, SeatRow):
                # Giving every seat the same value does no harm, so the last that is playing gets it again.
                last = builder.sub(length, WORD(1))
                compare = builder.fcmp_ordered if isinstance(row.dtype, types.Float) else builder.icmp_signed
                same = compare(
                    "==", builder.load(item_pointer(context, builder, row, values[0], last)), stored
                )
                in_room = builder.icmp_unsigned("<", index, WORD(row.nitems))
                meant = builder.select(builder.and_(same, in_room), last, meant)
            with builder.if_then(builder.icmp_unsigned(">=", meant, length), likely=False):
                context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            builder.store(meant, checked)
        index = builder.load(checked)
    if not hasattr(values[0], "field"):
        return item_pointer(context, builder, row, values[0], index)
    # With the offset added last, it becomes part of the instruction instead of taking up a register.
    record, offset = values[0].field
    item = context.get_data_type(row.dtype).as_pointer()
    moved = builder.gep(builder.bitcast(record, item), [index], inbounds=True)
    return builder.bitcast(_bytes_on(builder, moved, offset), item)


def label(access: Any, name: str) -> Any:
    """Loads and stores with different labels never touch the same bytes."""
    if PLAIN_NUMBA:
        return access
    module = access.module
    node = module.add_metadata([name, module.add_metadata(["simkit"]), WORD(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, WORD(0)]))
    return access


def label_field(access: Any, record: types.Record, name: str) -> Any:
    return label(access, f"{record.size}.{name}")


def label_entries(access: Any, row: types.NestedArray) -> Any:
    return label(access, f"{row.dtype}[{row.nitems}]")


def _read(context: Any, builder: Any, kind: types.Type, load: Any) -> Any:
    if kind == types.boolean:
        return builder.icmp_unsigned("!=", load, load.type(0))
    return load


def _as_data(context: Any, builder: Any, value: Any, given: types.Type, kind: types.Type) -> Any:
    if isinstance(given, types.Float) and isinstance(kind, types.Integer):
        value, given = emit_whole(context, builder, value, exactly=True), types.int64
    return context.get_value_as_data(builder, kind, context.cast(builder, value, given, kind))


def emit_whole(context: Any, builder: Any, number: Any, exactly: bool) -> Any:
    """The float as a word. It stops the game if none is that large, or `exactly` that number."""
    size = builder.call(builder.module.declare_intrinsic("llvm.fabs", [number.type]), [number])
    fits = builder.fcmp_ordered("<", size, number.type(2.0**63))
    word = builder.fptosi(builder.select(fits, number, number.type(0)), WORD)
    sound = builder.fcmp_ordered("==", builder.sitofp(word, number.type), number) if exactly else fits
    with builder.if_then(builder.not_(sound), likely=False):
        context.call_conv.return_user_exc(builder, RuleError, (NOT_WHOLE,))
    return word


@lower_getattr_generic(_Record)
def _get_field(context: Any, builder: Any, record: _Record, value: Any, name: str) -> Any:
    kind = record.typeof(name)
    if isinstance(kind, _Row):
        row = context.make_array(kind)(context, builder)
        start = field_pointer(builder, record, value, name, context.get_data_type(kind.dtype))
        size = context.get_constant(types.intp, kind.size)
        length = WORD(kind.nitems)
        if isinstance(kind, SeatRow) and _keeps_checks(context):
            length = _get_field(context, builder, record, value, players_field(record.fields))
        context.populate_array(row, data=start, shape=[length], strides=[size], itemsize=size, meminfo=None)
        result = row._getvalue()
        result.field = value, record.offset(name)
        return result
    pointer = field_pointer(builder, record, value, name, context.get_data_type(kind))
    if isinstance(kind, _Record):
        return pointer
    return _read(context, builder, kind, label_field(builder.load(pointer), record, name))


@lower_setattr_generic(_Record)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    record = signature.args[0]
    kind = record.typeof(name)
    if isinstance(kind, _Row | _Record):
        raise TypingError(f"`{name}` cannot be replaced whole; change its entries, or move its cards.")
    pointer = field_pointer(builder, record, values[0], name, context.get_data_type(kind))
    stored = _as_data(context, builder, values[1], signature.args[1], kind)
    label_field(builder.store(stored, pointer), record, name)


@lower_builtin(operator.getitem, _Row, types.Integer)
def _get_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, pointer = signature.args[0], _entry_pointer(context, builder, signature, values)
    return pointer if isinstance(row.dtype, _Record) else label_entries(builder.load(pointer), row)


@lower_builtin(operator.setitem, _Row, types.Integer, types.Number)
@lower_builtin(operator.setitem, _Row, types.Integer, types.Boolean)
def _set_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = signature.args[0]
    stored = _as_data(context, builder, values[2], signature.args[2], row.dtype)
    pointer = _entry_pointer(context, builder, signature, values, stored)
    label_entries(builder.store(stored, pointer), row)
    if isinstance(row, ShownRow):  # nobody has seen the new value
        label_entries(builder.store(WORD(0), builder.gep(pointer, [WORD(row.nitems)])), row)
    return context.get_dummy_value()


@lower_builtin("static_getitem", _Record, types.IntegerLiteral)
@lower_builtin("static_setitem", _Record, types.IntegerLiteral, types.Any)
def _refuse_index(context: Any, builder: Any, signature: Any, values: Any) -> None:
    """numba would take `pile[0]` for the record's first field, which is its size."""
    raise TypingError(f"getitem({signature.args[0]})")


@lower_cast(_Row, types.Array)
def _as_array(context: Any, builder: Any, row: _Row, array: types.Array, value: Any) -> Any:
    """For a variable that holds rows of different lengths."""
    if isinstance(array, types.NestedArray) and array.shape != row.shape:
        raise TypingError("This function was first given a row of another length; make it a @rule.")
    return value


@lower_builtin(len, _Row)
def _length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _row_length(context, builder, signature.args[0], values[0])


def shown_masks(row: Any) -> Any:
    """For a remembered `PerSeat[int]`: who has been shown each entry, as bits."""
    if getattr(row, "shown", None) is None:
        raise RuleError(
            "only a hidden `PerSeat[int]` with `remembered=True` in its `field(...)` can be shown"
        )
    return SeatNumbers(row.shown, row.name, len(row), None)


def _lower_shown_masks(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    masks = context.make_array(signature.return_type)(context, builder, values[0])
    masks.data = builder.gep(masks.data, [WORD(signature.args[0].nitems)])
    return masks._getvalue()


primitive(
    shown_masks,
    lambda row: SeatRow(row.dtype, row.shape) if isinstance(row, ShownRow) else None,
    _lower_shown_masks,
)
