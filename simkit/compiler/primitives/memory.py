"""Primitives that work on a whole record at once. Only the engine's own rules use them."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.compiler.primitives.fields import item_pointer, label, labelled
from simkit.compiler.primitives.integers import WORD, primitive
from simkit.contract.views import copy_of, restore, view


def record_at(records: Any, index: int) -> Any:
    """`records[index]`, unchecked, in the form that rules are given."""
    return view(records, index)


def _lower_record_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return item_pointer(context, builder, signature.args[0], *values)


primitive(record_at, lambda records, index: labelled(records.dtype), _lower_record_at)


def local_like(record: Any) -> Any:
    """Room for such a record on the caller's stack, where the compiler knows that nothing else touches it."""
    return view(copy_of(record.records))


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
    restore(destination.records, source.records)


def _lower_copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, values[1], values[0], WORD(signature.args[0].size), 1, align=8)
    return context.get_dummy_value()


primitive(copy_record, lambda source, destination: types.none if source == destination else None, _lower_copy)


def told_to_stop(job: Any) -> bool:
    """`job.stop`, read afresh every time, since another thread sets it. Asking also shows a sign of life."""
    job.alive = True
    return bool(job.stop)


def _lower_told_to_stop(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    flag, alive = (
        cgutils.get_record_member(builder, values[0], signature.args[0].offset(name), ir.IntType(8))
        for name in ("stop", "alive")
    )
    label(builder.store_atomic(cgutils.int8_t(1), alive, "monotonic", 1), "alive")
    return cgutils.is_true(builder, builder.load_atomic(flag, "monotonic", 1))


primitive(told_to_stop, lambda job: types.boolean, _lower_told_to_stop)


def claim(takers: Any, piece: int, thread: int) -> bool:
    """Whether a piece of work falls to this thread, as the first to ask. Threads are numbered from 1."""
    takers[piece] = takers[piece] or thread
    return bool(takers[piece] == thread)


def _lower_claim(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    taker, thread = item_pointer(context, builder, signature.args[0], *values[:2]), values[2]
    before, was_free = cgutils.unpack_tuple(builder, builder.cmpxchg(taker, WORD(0), thread, "monotonic"), 2)
    return builder.or_(was_free, builder.icmp_signed("==", before, thread))


primitive(claim, lambda takers, piece, thread: types.boolean, _lower_claim)
