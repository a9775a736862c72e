"""A layer of NEURONS numbers as one value, so that a network's arithmetic is vector code on any processor.

Players compute in 16-bit whole numbers, which every processor agrees on. Training uses 32-bit floats, and
sums its gradients in 32-bit whole numbers, whose total does not depend on the order. Uncompiled, a layer is
a numpy array. A table is a C-ordered array with a layer in each row.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from simkit.compiler.primitives.fields import item_pointer
from simkit.compiler.primitives.integers import WORD, emit_spread, primitive
from simkit.compiler.primitives.rows import emit_picks

F = TypeVar("F", bound=Callable[..., Any])
Layer = Any  # one of floats supports + - * and /, with another or with a number

NEURONS = 64
DENSE_BITS = 11  # the binary places of the weights that `dense` reads
_CACHE_LINE = 64
_SHORT, _INT, _FLOAT = (
    ir.VectorType(item, NEURONS) for item in (ir.IntType(16), ir.IntType(32), ir.FloatType())
)


class _LayerType(types.Type):
    def __init__(self, name: str, vector: ir.VectorType) -> None:
        super().__init__(name)
        self.vector = vector


@register_model(_LayerType)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LayerType) -> None:
        super().__init__(manager, kind, kind.vector)


_SHORTS, _INTS, _FLOATS = (
    _LayerType(name, vector) for name, vector in (("shorts", _SHORT), ("ints", _INT), ("floats", _FLOAT))
)
_LAYER_OF = {types.int16: _SHORTS, types.int32: _INTS, types.float32: _FLOATS}


def new_table(rows: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros, starting on a cache line so that no vector straddles two."""
    size = rows * NEURONS * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, NEURONS)


def _lowered(typer: Callable[..., Any], lower: Callable[..., Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        primitive(function, typer, lower)
        return function

    return decorate


def _on_layers(typer: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[F], F]:
    return _lowered(typer, lambda context, builder, signature, values: emit(builder, *values))


def _intrinsic(builder: Any, name: str, *vectors: Any) -> Any:
    kind = vectors[0].type
    item = "f32" if kind == _FLOAT else str(kind.element)
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{kind.count}{item}")
    return builder.call(function, vectors)


def _define_arithmetic(name: str, instruction: str) -> None:
    def typer(a: Any, b: Any) -> Any:
        return _FLOATS if a == _FLOATS and (b == _FLOATS or isinstance(b, types.Float)) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        layer, other = values
        if signature.args[1] != _FLOATS:
            other = emit_spread(
                builder, context.cast(builder, other, signature.args[1], types.float32), _FLOAT
            )
        return getattr(builder, instruction)(layer, other, flags=("contract",))

    for operation in (getattr(operator, name), getattr(operator, f"i{name}")):
        type_callable(operation)(lambda context: typer)
        lower_builtin(operation, _LayerType, _LayerType)(lower)
        lower_builtin(operation, _LayerType, types.Float)(lower)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define_arithmetic(_name, _instruction)


def _row_pointer(context: Any, builder: Any, signature: Any, values: Any, vector: ir.VectorType) -> Any:
    row = context.cast(builder, values[1], signature.args[1], types.int64)
    start = item_pointer(context, builder, signature.args[0], values[0], builder.mul(row, WORD(NEURONS)))
    return builder.bitcast(start, vector.as_pointer())


def _lower_row_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(
        _row_pointer(context, builder, signature, values, signature.return_type.vector), align=2
    )


@_lowered(lambda table, row: _LAYER_OF[table.dtype], _lower_row_of)
def row_of(table: Any, row: int) -> Layer:
    return table[row].copy()


def _lower_set_row(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _row_pointer(context, builder, signature, values, values[2].type), align=2)
    return context.get_dummy_value()


@_lowered(lambda table, row, layer: types.none if _LAYER_OF[table.dtype] == layer else None, _lower_set_row)
def set_row(table: Any, row: int, layer: Layer) -> None:
    table[row] = layer


def _emit_plus(builder: Any, a: Any, b: Any) -> Any:
    if a.type == _SHORT:
        return _intrinsic(builder, "sadd.sat", a, b)
    return builder.fadd(a, b) if a.type == _FLOAT else builder.add(a, b)


@_on_layers(lambda a, b: a if a == b else None, _emit_plus)
def plus(a: Layer, b: Layer) -> Layer:
    """For layers of any kind. 16-bit numbers stop at the end of their range."""
    return _saturated(a.astype(np.int32) + b) if a.dtype == np.int16 else a + b


def _saturated(numbers: Layer) -> Layer:
    return np.clip(numbers, -(1 << 15), (1 << 15) - 1).astype(np.int16)


@_on_layers(lambda layer: layer, lambda builder, layer: layer.type(None))
def zeros_like(layer: Layer) -> Layer:
    return np.zeros_like(layer)


def _emit_positive(builder: Any, layer: Any) -> Any:
    compare = builder.fcmp_ordered if layer.type == _FLOAT else builder.icmp_signed
    return compare(">", layer, layer.type(None))


def _emit_where_positive(builder: Any, gate: Any, layer: Any) -> Any:
    return builder.select(_emit_positive(builder, gate), layer, layer.type(None))


@_on_layers(lambda gate, layer: layer, _emit_where_positive)
def where_positive(gate: Layer, layer: Layer) -> Layer:
    """`layer`, with 0 wherever `gate` is not positive."""
    return layer * (gate > 0)


@_on_layers(lambda layer: layer, lambda builder, layer: _emit_where_positive(builder, layer, layer))
def relu(layer: Layer) -> Layer:
    return np.maximum(layer, 0)


@_on_layers(
    lambda layer: types.int64, lambda builder, layer: builder.bitcast(_emit_positive(builder, layer), WORD)
)
def positives(layer: Layer) -> int:
    """A bit for each positive number."""
    return _as_bits(layer > 0)


def _as_bits(truths: NDArray[np.bool_]) -> int:
    return int(np.packbits(truths, bitorder="little").view("<i8")[0])


@_on_layers(lambda layer: _FLOATS, lambda builder, layer: _intrinsic(builder, "sqrt", layer))
def square_root(layer: Layer) -> Layer:
    return np.sqrt(layer)


@_on_layers(lambda layer: _INTS, lambda builder, layer: builder.fptosi(layer, _INT))
def truncated(layer: Layer) -> Layer:
    return layer.astype(np.int32)


@_on_layers(lambda layer: _FLOATS, lambda builder, layer: builder.sitofp(layer, _FLOAT))
def as_floats(layer: Layer) -> Layer:
    return layer.astype(np.float32)


def _emit_paired_products(builder: Any, a: Any, b: Any) -> Any:
    """Neighbouring products, summed in 32 bits: one instruction on x86."""
    count = a.type.count
    wide = ir.VectorType(ir.IntType(32), count)
    products = builder.mul(builder.sext(a, wide), builder.sext(b, wide))
    return builder.add(*(emit_picks(builder, products, range(odd, count, 2)) for odd in (0, 1)))


def _emit_sum(builder: Any, terms: Any) -> Any:
    is_float = terms.type == _FLOAT
    while (half := terms.type.count // 2) > 0:
        halves = (emit_picks(builder, terms, range(start, start + half)) for start in (0, half))
        terms = builder.fadd(*halves, flags=("contract",)) if is_float else builder.add(*halves)
    total = builder.extract_element(terms, ir.IntType(32)(0))
    return builder.fpext(total, ir.DoubleType()) if is_float else builder.sext(total, WORD)


@_on_layers(lambda layer: types.float64 if layer == _FLOATS else None, _emit_sum)
def sum_of(layer: Layer) -> float:
    return float(layer.sum())


def _emit_dot(builder: Any, a: Any, b: Any) -> Any:
    if a.type == _FLOAT:
        return _emit_sum(builder, builder.fmul(a, b, flags=("contract",)))
    return _emit_sum(builder, _emit_paired_products(builder, a, b))


@_on_layers(lambda a, b: types.float64 if a == _FLOATS else types.int64, _emit_dot)
def dot(a: Layer, b: Layer) -> Any:
    """Of whole numbers, it wraps round at 32 bits."""
    return float(a @ b) if a.dtype == np.float32 else int(a.astype(np.int32) @ b.astype(np.int32))


def _lower_dense(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    both = ir.VectorType(ir.IntType(16), 2 * NEURONS)
    weights = _row_pointer(context, builder, signature, values, both)
    pairs = builder.bitcast(cgutils.alloca_once_value(builder, values[2]), ir.IntType(32).as_pointer())
    totals = cgutils.alloca_once_value(builder, _INT([1 << DENSE_BITS - 1] * NEURONS))
    with cgutils.for_range(builder, WORD(NEURONS // 2)) as loop:
        pair = emit_spread(builder, builder.load(builder.gep(pairs, [loop.index]), align=2), _INT)
        row = builder.load(builder.gep(weights, [loop.index]), align=2)
        products = _emit_paired_products(builder, builder.bitcast(pair, both), row)
        builder.store(builder.add(builder.load(totals), products), totals)
    result = builder.ashr(builder.load(totals), _INT([DENSE_BITS] * NEURONS))
    for name, limit in (("smax", -(1 << 15)), ("smin", (1 << 15) - 1)):
        result = _intrinsic(builder, name, result, _INT([limit] * NEURONS))
    return builder.trunc(result, _SHORT)


@_lowered(lambda table, first, layer: _SHORTS if layer == _SHORTS else None, _lower_dense)
def dense(table: Any, first: int, layer: Layer) -> Layer:
    """A 16-bit layer times the matrix that `interleaved` laid out in NEURONS rows from `first`."""
    matrix = table[first : first + NEURONS].reshape(-1, NEURONS, 2).transpose(0, 2, 1).reshape(NEURONS, -1)
    return _saturated(layer.astype(np.int32) @ matrix.astype(np.int32) + (1 << DENSE_BITS - 1) >> DENSE_BITS)


def interleaved(matrix: NDArray[Any]) -> NDArray[Any]:
    """A matrix with a row for each input, laid out so that `dense` can take the inputs in pairs."""
    return matrix.reshape(-1, 2, NEURONS).transpose(0, 2, 1).reshape(NEURONS, NEURONS)


def _lower_differing(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first = builder.mul(context.cast(builder, values[2], signature.args[2], types.int64), WORD(NEURONS))
    starts = (item_pointer(context, builder, signature.args[side], values[side], first) for side in (0, 1))
    blocks = (builder.load(builder.bitcast(start, _INT.as_pointer()), align=4) for start in starts)
    return builder.bitcast(builder.icmp_signed("!=", *blocks), WORD)


@_lowered(lambda one, other, block: types.int64, _lower_differing)
def differing(one: Any, other: Any, block: int) -> int:
    """A bit for each place in which two rows of 32-bit numbers differ, within a block of NEURONS."""
    places = slice(block * NEURONS, (block + 1) * NEURONS)
    return _as_bits(np.asarray(one[places]) != np.asarray(other[places]))


def _lower_without_lowest(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.and_(values[0], builder.sub(values[0], WORD(1)))


@_lowered(lambda mask: types.int64, _lower_without_lowest)
def without_lowest_bit(mask: int) -> int:
    """`mask & mask - 1`, for a mask that may use all 64 bits."""
    return 0 if mask == -(1 << 63) else mask & mask - 1
