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

from simkit.compiler.backend import PLAIN_NUMBA
from simkit.compiler.primitives.integers import WORD


class _Record(types.Record):
    def __init__(self, plain: types.Record) -> None:
        fields = [(name, {"type": labelled(f.type), "offset": f.offset}) for name, f in plain.fields.items()]
        super().__init__(fields, plain.size, plain.aligned)


class _Row(types.NestedArray):
    pass


register_model(_Record)(models.RecordModel)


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


def _entry_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, length = signature.args[0], WORD(signature.args[0].nitems)
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    # Only simkit's own rules go without reference counts, and they never count from the end.
    if context.enable_nrt or context.enable_boundscheck:
        checked = cgutils.alloca_once_value(builder, index)
        with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
            from_the_end = builder.add(index, length) if context.enable_nrt else index
            with builder.if_then(builder.icmp_unsigned(">=", from_the_end, length), likely=False):
                context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            builder.store(from_the_end, checked)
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


def _store(context: Any, builder: Any, signature: Any, value: Any, kind: types.Type, pointer: Any) -> Any:
    value = context.cast(builder, value, signature.args[-1], kind)
    return builder.store(context.get_value_as_data(builder, kind, value), pointer)


@lower_getattr_generic(_Record)
def _get_field(context: Any, builder: Any, record: _Record, value: Any, name: str) -> Any:
    kind = record.typeof(name)
    if isinstance(kind, _Row):
        row = context.make_array(kind)(context, builder)
        start = field_pointer(builder, record, value, name, context.get_data_type(kind.dtype))
        size = context.get_constant(types.intp, kind.size)
        context.populate_array(
            row, data=start, shape=[WORD(kind.nitems)], strides=[size], itemsize=size, meminfo=None
        )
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
    label_field(_store(context, builder, signature, values[1], kind, pointer), record, name)


@lower_builtin(operator.getitem, _Row, types.Integer)
def _get_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, pointer = signature.args[0], _entry_pointer(context, builder, signature, values)
    return pointer if isinstance(row.dtype, _Record) else label_entries(builder.load(pointer), row)


@lower_builtin(operator.setitem, _Row, types.Integer, types.Number)
@lower_builtin(operator.setitem, _Row, types.Integer, types.Boolean)
def _set_entry(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, pointer = signature.args[0], _entry_pointer(context, builder, signature, values)
    label_entries(_store(context, builder, signature, values[2], row.dtype, pointer), row)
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
    return WORD(signature.args[0].nitems)
