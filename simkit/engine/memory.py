"""Primitives that work on a whole record or row at once. Only the engine's own rules use them."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.engine.fields import item_pointer, label_entries, labelled
from simkit.engine.plain import view
from simkit.engine.primitives import WORD, emit_spread, primitive

RUN_LENGTH = 8


def record_at(records: Any, index: int) -> Any:
    """`records[index]`, unchecked, in the form that rules are given."""
    return view(records, index)


def _lower_record_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return item_pointer(context, builder, signature.args[0], *values)


primitive(record_at, lambda records, index: labelled(records.dtype), _lower_record_at)


def local_like(record: Any) -> Any:
    """Room for such a record on the caller's stack, where the compiler knows that nothing else touches it."""
    return view(record.records.copy())


def _lower_local_like(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with builder.goto_entry_block():
        local = builder.alloca(values[0].type.pointee)
        local.align = 8
    return local


primitive(local_like, lambda record: record, _lower_local_like)


def is_same_record(one: Any, other: Any) -> bool:
    return bool(one.records.ctypes.data == other.records.ctypes.data)


def _lower_is_same(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.icmp_unsigned("==", *(builder.ptrtoint(value, WORD) for value in values))


primitive(is_same_record, lambda one, other: types.boolean, _lower_is_same)


def clear_record(record: Any) -> None:
    record.records.view("u1")[:] = 0


def _lower_clear(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size, start = signature.args[0].size, builder.bitcast(values[0], cgutils.voidptr_t)
    # Plain stores beat the C library at the size of most states.
    name = "llvm.memset.inline" if size <= 8192 else "llvm.memset"
    arguments = [start, cgutils.int8_t(0), WORD(size), cgutils.false_bit]
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.module.declare_intrinsic(name, [start.type, WORD], kind), arguments)
    return context.get_dummy_value()


primitive(clear_record, lambda record: types.none, _lower_clear)


def copy_record(source: Any, destination: Any) -> None:
    destination.records[:] = source.records


def _lower_copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, values[1], values[0], WORD(signature.args[0].size), 1, align=8)
    return context.get_dummy_value()


primitive(copy_record, lambda source, destination: types.none if source == destination else None, _lower_copy)


def add_each(totals: Any, amounts: Any) -> None:
    """Add one of a record's arrays to another, in a few vector instructions."""
    totals.cells += amounts.cells


def _lower_add_each(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    vector = ir.VectorType(context.get_data_type(array.dtype), array.nitems).as_pointer()
    totals, amounts = (
        builder.bitcast(item_pointer(context, builder, array, v, WORD(0)), vector) for v in values
    )
    sums = builder.add(*(label_entries(builder.load(row, align=1), array) for row in (totals, amounts)))
    label_entries(builder.store(sums, totals, align=1), array)
    return context.get_dummy_value()


primitive(add_each, lambda totals, amounts: types.none if totals == amounts else None, _lower_add_each)


def write_run(row: Any, start: int, first: int, step: int) -> None:
    """Write RUN_LENGTH evenly spaced numbers into one of a record's arrays, unchecked."""
    row[start : start + RUN_LENGTH] = range(first, first + RUN_LENGTH * step, step)


def _lower_write_run(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, start, first, step = values
    words = ir.VectorType(WORD, RUN_LENGTH)
    steps = builder.mul(emit_spread(builder, step, words), words([WORD(k) for k in range(RUN_LENGTH)]))
    run = builder.add(emit_spread(builder, first, words), steps)
    place = builder.bitcast(item_pointer(context, builder, signature.args[0], row, start), words.as_pointer())
    label_entries(builder.store(run, place, align=8), signature.args[0])
    return context.get_dummy_value()


primitive(write_run, lambda row, start, first, step: types.none, _lower_write_run)


def copy_entries(source: Any, destination: Any, entries: int) -> None:
    """From the start of one of a record's arrays to another's, unchecked."""
    destination[:entries] = source[:entries]


def _lower_copy_entries(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    source, destination = (
        item_pointer(context, builder, signature.args[k], values[k], WORD(0)) for k in (0, 1)
    )
    cgutils.raw_memcpy(builder, destination, source, values[2], signature.args[0].size)
    return context.get_dummy_value()


primitive(copy_entries, lambda source, destination, entries: types.none, _lower_copy_entries)


def told_to_stop(job: Any) -> bool:
    """`job.stop`, read afresh every time, since another thread sets it."""
    return bool(job.stop)


def _lower_told_to_stop(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    flag = cgutils.get_record_member(builder, values[0], signature.args[0].offset("stop"), ir.IntType(8))
    return cgutils.is_true(builder, builder.load_atomic(flag, "monotonic", 1))


primitive(told_to_stop, lambda job: types.boolean, _lower_told_to_stop)
