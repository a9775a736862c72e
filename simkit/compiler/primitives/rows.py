"""Primitives that treat one of a record's arrays as a vector. Only the engine's own rules use them."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.compiler.primitives.fields import item_pointer, label_entries
from simkit.compiler.primitives.integers import WORD, emit_spread, primitive

F = TypeVar("F", bound=Callable[..., Any])

RUN_LENGTH = 8


def emit_picks(builder: Any, vector: Any, picks: Iterable[int]) -> Any:
    """The entries at these positions, and 0 for a negative one."""
    indices = [ir.IntType(32)(pick if pick >= 0 else vector.type.count) for pick in picks]
    return builder.shuffle_vector(
        vector, vector.type(None), ir.Constant(ir.VectorType(ir.IntType(32), len(indices)), indices)
    )


def _pointer(context: Any, builder: Any, row: Any, value: Any) -> Any:
    vector = ir.VectorType(context.get_data_type(row.dtype), row.nitems)
    return builder.bitcast(item_pointer(context, builder, row, value, WORD(0)), vector.as_pointer())


def _load(context: Any, builder: Any, row: Any, value: Any) -> Any:
    return label_entries(builder.load(_pointer(context, builder, row, value), align=1), row)


def _store(context: Any, builder: Any, row: Any, value: Any, vector: Any) -> None:
    label_entries(builder.store(vector, _pointer(context, builder, row, value), align=1), row)


def _on_two_rows(emit: Callable[..., Any]) -> Callable[[F], F]:
    """For a function that changes its first row to `emit(builder, first, second)`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row = signature.args[0]
        first, second = (_load(context, builder, *side) for side in zip(signature.args, values, strict=True))
        if second.type != first.type:
            second = builder.trunc(second, first.type)
        _store(context, builder, row, values[0], emit(builder, first, second))
        return context.get_dummy_value()

    def decorate(function: F) -> F:
        primitive(function, lambda first, second: types.none if first.shape == second.shape else None, lower)
        return function

    return decorate


@_on_two_rows(ir.IRBuilder.add)
def add_each(totals: Any, amounts: Any) -> None:
    totals.cells += amounts.cells


@_on_two_rows(ir.IRBuilder.sub)
def subtract_each(totals: Any, amounts: Any) -> None:
    totals.cells -= amounts.cells


@_on_two_rows(lambda builder, row, limits: builder.select(builder.icmp_signed("<", limits, row), limits, row))
def limit_each(row: Any, limits: Any) -> None:
    np.minimum(row.cells, limits.cells, out=row.cells)


def _emit_running_totals(builder: Any, _: Any, sums: Any) -> Any:
    # In blocks that double, each upper half gains the total of the lower half.
    entries, half = range(sums.type.count), 1
    while half < len(entries):
        sums = builder.add(
            sums, emit_picks(builder, sums, ((k & -half) - 1 if k & half else -1 for k in entries))
        )
        half *= 2
    return sums


@_on_two_rows(_emit_running_totals)
def accumulate(totals: Any, counts: Any) -> None:
    """Each total becomes the sum of the counts up to its own."""
    totals.cells[:] = np.cumsum(counts.cells)


@_on_two_rows(
    lambda builder, _, sums: builder.sub(sums, emit_picks(builder, sums, range(-1, sums.type.count - 1)))
)
def separate(counts: Any, totals: Any) -> None:
    """The reverse of `accumulate`."""
    counts.cells[:] = np.diff(totals.cells, prepend=0)


def _as_bits(builder: Any, truths: Any) -> Any:
    """Of the first 64, where there are more."""
    bits = builder.bitcast(truths, ir.IntType(truths.type.count))
    return builder.trunc(bits, WORD) if bits.type.width > WORD.width else builder.zext(bits, WORD)


def drop_above(totals: Any, limit: int) -> int:
    """Take one from each entry that exceeds the limit. Returns a bit for each of those."""
    above = totals.cells > limit
    totals.cells -= above
    return _packed(above)


def _packed(truths: Any) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def _lower_drop_above(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    totals = _load(context, builder, signature.args[0], values[0])
    limits = emit_spread(builder, builder.trunc(values[1], totals.type.element), totals.type)
    above = builder.icmp_signed(">", totals, limits)
    _store(
        context, builder, signature.args[0], values[0], builder.add(totals, builder.sext(above, totals.type))
    )
    return _as_bits(builder, above)


primitive(drop_above, lambda totals, limit: types.int64, _lower_drop_above)


def positive_entries(row: Any) -> int:
    """A bit for each."""
    return _packed(row.cells > 0)


def _lower_positive_entries(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = _load(context, builder, signature.args[0], values[0])
    return _as_bits(builder, builder.icmp_signed(">", row, row.type(None)))


primitive(positive_entries, lambda row: types.int64, _lower_positive_entries)


def sum_of(row: Any) -> int:
    """For a row whose sum would fit in one entry."""
    return int(row.cells.sum())


def _lower_sum_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = _load(context, builder, signature.args[0], values[0])
    kind = ir.FunctionType(row.type.element, [row.type])
    name = f"llvm.vector.reduce.add.v{row.type.count}{row.type.element}"
    return builder.sext(builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [row]), WORD)


primitive(sum_of, lambda row: types.int64, _lower_sum_of)


def write_run(row: Any, start: int, first: int, step: int) -> None:
    """Write RUN_LENGTH evenly spaced numbers into one of a record's arrays, unchecked."""
    getattr(row, "storage", row)[start : start + RUN_LENGTH] = np.arange(
        first, first + RUN_LENGTH * step, step
    )


def _lower_write_run(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row, start, first, step = values
    words = ir.VectorType(WORD, RUN_LENGTH)
    steps = builder.mul(emit_spread(builder, step, words), words([WORD(k) for k in range(RUN_LENGTH)]))
    run = builder.add(emit_spread(builder, first, words), steps)
    place = builder.bitcast(item_pointer(context, builder, signature.args[0], row, start), words.as_pointer())
    label_entries(builder.store(run, place, align=8), signature.args[0])
    return context.get_dummy_value()


primitive(write_run, lambda row, start, first, step: types.none, _lower_write_run)


def _load_run(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any, Any]:
    """RUN_LENGTH entries, which of them come before the end, and the last argument in every place."""
    words = ir.VectorType(WORD, RUN_LENGTH)
    start, end, last = (context.cast(builder, values[k], signature.args[k], types.int64) for k in (1, 2, 3))
    place = item_pointer(context, builder, signature.args[0], values[0], start)
    run = label_entries(builder.load(builder.bitcast(place, words.as_pointer()), align=8), signature.args[0])
    wanted = emit_spread(builder, builder.sub(end, start), words)
    in_use = builder.icmp_signed("<", words([WORD(k) for k in range(RUN_LENGTH)]), wanted)
    return run, in_use, emit_spread(builder, last, words)


def run_holds(row: Any, start: int, end: int, value: int) -> bool:
    """Whether it is among the RUN_LENGTH entries from `start`, leaving out any from `end` on."""
    return value in list(row[start : min(start + RUN_LENGTH, end)])


def _lower_run_holds(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    run, in_use, value = _load_run(context, builder, signature, values)
    found = _as_bits(builder, builder.and_(in_use, builder.icmp_signed("==", run, value)))
    return cgutils.is_true(builder, found)


primitive(run_holds, lambda row, start, end, value: types.boolean, _lower_run_holds)


def bits_of_run(row: Any, start: int, end: int, mask: int) -> int:
    """The bit numbered `entry & mask` for each of the same entries. The last bit stands for all beyond."""
    places = {min(entry & mask, 63) for entry in row[start : min(start + RUN_LENGTH, end)]}
    return sum(-(1 << 63) if place == 63 else 1 << place for place in places)


def _lower_bits_of_run(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    run, in_use, mask = _load_run(context, builder, signature, values)
    places, last = builder.and_(run, mask), run.type([WORD(63)] * RUN_LENGTH)
    places = builder.select(builder.icmp_signed(">", places, last), last, places)
    name, kind = f"llvm.vector.reduce.or.v{RUN_LENGTH}i64", ir.FunctionType(WORD, [run.type])
    bits = builder.shl(builder.zext(in_use, run.type), places)
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [bits])


primitive(bits_of_run, lambda row, start, end, mask: types.int64, _lower_bits_of_run)


def capacity(row: Any) -> int:
    """The room in a pile's `cards`, which `len` would refuse to give uncompiled."""
    return int(row.capacity)


primitive(capacity, lambda row: types.int64, lambda context, builder, call, _: WORD(call.args[0].nitems))
