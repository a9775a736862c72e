"""Machine operations, each written once for Python's unbounded integers and once for LLVM's."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from simkit.engine.fields import item_pointer, label_entries, labelled
from simkit.engine.plain import view
from simkit.errors import RuleError

F = TypeVar("F", bound=Callable[..., Any])

WORD = ir.IntType(64)
_ALL_BITS = (1 << 64) - 1
_MIX = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))


def _signed(value: int) -> int:
    return ((value + (1 << 63)) & _ALL_BITS) - (1 << 63)


def primitive(function: Any, typer: Callable[..., Any], lower: Callable[..., Any]) -> None:
    # Lowered directly, these cost no compile time, where an overload is compiled for each signature.
    def types_arguments(context: Any) -> Callable[..., Any]:
        return typer

    type_callable(function)(types_arguments)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    function.is_rule = function.is_primitive = True


def _on_words(emit: Callable[..., Any], result: Any = types.int64) -> Callable[[F], F]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(context.cast(builder, value, kind, types.int64) for value, kind in pairs))

    def decorate(function: F) -> F:
        unary = function.__code__.co_argcount == 1
        primitive(function, (lambda a: result) if unary else (lambda a, b: result), lower)
        return function

    return decorate


def without_effect_in_kernels(function: F) -> F:
    """Calls of this function vanish from compiled code, and their arguments with them."""

    def typer(text: Any, a: Any = None, b: Any = None, c: Any = None, d: Any = None, e: Any = None) -> Any:
        return types.none

    primitive(function, typer, lambda context, *_: context.get_dummy_value())
    return function


def emit_spread(builder: Any, value: Any, vector: ir.VectorType) -> Any:
    """A vector with this value in every place."""
    index = ir.IntType(32)
    first = builder.insert_element(vector(ir.Undefined), value, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def emit_mix(builder: Any, word: Any) -> Any:
    """`mix` in LLVM, for one word or a vector of them."""
    for shift, factor in _MIX:
        word = builder.xor(word, builder.lshr(word, word.type(shift)))
        word = builder.mul(word, word.type(_signed(factor)))
    return word


@_on_words(emit_mix)
def mix(word: int) -> int:
    """SplitMix64's finaliser but for its last step, which leaves the top 31 bits as they are."""
    word &= _ALL_BITS
    for shift, factor in _MIX:
        word = (word ^ (word >> shift)) * factor & _ALL_BITS
    return _signed(word)


@_on_words(lambda builder, a, b: builder.add(a, b))
def wrapping_add(a: int, b: int) -> int:
    return _signed(a + b)


@_on_words(lambda builder, a, b: builder.mul(a, b))
def wrapping_multiply(a: int, b: int) -> int:
    return _signed(a * b)


@_on_words(lambda builder, word, count: builder.lshr(word, builder.sub(WORD(64), count)))
def top_bits(word: int, count: int) -> int:
    return (word & _ALL_BITS) >> (64 - count)


@_on_words(lambda builder, mask: builder.cttz(mask, cgutils.false_bit))
def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit; 64 if there is none."""
    return (mask & -mask).bit_length() - 1 if mask else 64


@_on_words(lambda builder, mask: builder.sub(WORD(63), builder.ctlz(mask, cgutils.false_bit)))
def highest_bit(mask: int) -> int:
    """The position of the highest set bit; -1 if there is none."""
    return (mask & _ALL_BITS).bit_length() - 1


@_on_words(lambda builder, mask: builder.ctpop(mask))
def count_bits(mask: int) -> int:
    return (mask & _ALL_BITS).bit_count()


@_on_words(lambda builder, number, limit: builder.icmp_unsigned("<", number, limit), types.boolean)
def is_below(number: int, limit: int) -> bool:
    """`0 <= number < limit` in one comparison, for a limit that is not negative."""
    return 0 <= number < limit


def rarely(condition: bool) -> bool:
    """The condition itself, with a hint to the compiler that it is seldom true."""
    return bool(condition)


def _lower_rarely(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    truth = context.is_true(builder, signature.args[0], values[0])
    expect = builder.module.declare_intrinsic(
        "llvm.expect", [truth.type], ir.FunctionType(truth.type, [truth.type] * 2)
    )
    return builder.call(expect, [truth, cgutils.false_bit])


primitive(rarely, lambda condition: types.boolean, _lower_rarely)


def either(condition: bool, one: int, other: int) -> int:
    """`one if condition else other`, without a branch for the processor to guess wrong."""
    return one if condition else other


def _lower_either(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    sides = (context.cast(builder, values[k], signature.args[k], types.int64) for k in (1, 2))
    chosen = builder.select(context.is_true(builder, signature.args[0], values[0]), *sides)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    # An empty piece of assembly keeps LLVM from finding the branch again in a test of the result.
    hidden = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [chosen], side_effect=False)
    hidden.attributes.add("readnone")
    hidden.attributes.add("nounwind")
    return hidden


def _type_either(condition: Any, one: Any, other: Any) -> Any:
    return (
        types.int64 if all(isinstance(side, types.Integer | types.Boolean) for side in (one, other)) else None
    )


primitive(either, _type_either, _lower_either)


def told_to_stop(job: Any) -> bool:
    """`job.stop`, read afresh every time, since another thread sets it."""
    return bool(job.stop)


def _lower_told_to_stop(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    flag = cgutils.get_record_member(builder, values[0], signature.args[0].offset("stop"), ir.IntType(8))
    return cgutils.is_true(builder, builder.load_atomic(flag, "monotonic", 1))


primitive(told_to_stop, lambda job: types.boolean, _lower_told_to_stop)


def require(condition: bool, complaint: str) -> None:
    """Stop the run with `complaint` unless `condition` holds."""
    if not condition:
        raise RuleError(complaint)


def _lower_require(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    # The game is then played again in Python, which raises the complaint with its file and line.
    with builder.if_then(builder.not_(context.is_true(builder, signature.args[0], values[0])), likely=False):
        context.call_conv.return_user_exc(builder, RuleError, ("a rule was broken",))
    return context.get_dummy_value()


primitive(require, lambda condition, complaint: types.none, _lower_require)


def record_at(records: Any, index: int) -> Any:
    """`records[index]`, unchecked, in the form that rules are given."""
    return view(records, index)


def _lower_record_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return item_pointer(context, builder, signature.args[0], *values)


primitive(record_at, lambda records, index: labelled(records.dtype), _lower_record_at)


def local_like(record: Any) -> Any:
    return record


def _lower_local_like(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with builder.goto_entry_block():
        local = builder.alloca(values[0].type.pointee)
        local.align = 8
    return local


primitive(local_like, lambda record: record, _lower_local_like)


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
        builder.bitcast(context.make_array(array)(context, builder, v).data, vector) for v in values
    )
    sums = builder.add(*(label_entries(builder.load(row, align=1), array) for row in (totals, amounts)))
    label_entries(builder.store(sums, totals, align=1), array)
    return context.get_dummy_value()


primitive(add_each, lambda totals, amounts: types.none if totals == amounts else None, _lower_add_each)


RUN_LENGTH = 8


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
