"""One 16-bit number for each of WIDTH games, as a value that compiled code can do arithmetic on.

These are LLVM's own vectors, so a lane kernel is vectorised by construction, on any processor, and may
still branch on a rare event such as "does any lane trade hands?". They exist in compiled code only.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from simkit.compiler.plain_numba import PLAIN_NUMBA
from simkit.compiler.primitives.fields import item_pointer, label
from simkit.compiler.primitives.integers import WORD, emit_spread
from simkit.compiler.primitives.rows import emit_picks

WIDTH = 16

Vector = Any  # supports + - & | ^ ~ << and >> (which shifts in zeros); comparing gives a Mask
Mask = Any  # a truth value for each lane; supports & | ^ ~

_NUMBERS = ir.VectorType(ir.IntType(16), WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), 2 * WIDTH)


class _LaneType(types.Type):
    pass


@register_model(_LaneType)
class _LaneModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LaneType) -> None:
        super().__init__(manager, kind, _NUMBERS)


_VECTOR, _MASK = _LaneType("vector"), _LaneType("mask")  # a mask's number is all ones or all zeros


def _spread(context: Any, builder: Any, value: Any, kind: Any, wanted: _LaneType) -> Any:
    if kind == wanted:
        return value
    numbers = emit_spread(builder, context.cast(builder, value, kind, types.int16), _NUMBERS)
    if wanted == _VECTOR:
        return numbers
    return _as_mask(context, builder, builder.icmp_signed("!=", numbers, _NUMBERS(0)))


def _as_mask(context: Any, builder: Any, truths: Any) -> Any:
    mask = builder.sext(truths, _NUMBERS)
    if PLAIN_NUMBA or "+avx2" not in context.codegen().magic_tuple()[2].split(","):
        return mask
    # LLVM would pack and unpack every mask that it recognised as one. An empty piece of assembly hides it.
    return builder.asm(ir.FunctionType(_NUMBERS, [_NUMBERS]), "", "=x,0", [mask], side_effect=False)


def _define_binary(operation: Any, emit: Callable[..., Any], compares: bool = False) -> None:
    def lane_type(a: Any, b: Any) -> Any:
        return a if isinstance(a, _LaneType) else b if isinstance(b, _LaneType) else None

    def typer(a: Any, b: Any) -> Any:
        kind = lane_type(a, b)
        scalars = types.Integer if kind == _VECTOR else types.Boolean
        if kind is None or not all(side == kind or isinstance(side, scalars) for side in (a, b)):
            return None
        return _MASK if compares else kind

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sides = zip(values, signature.args, strict=True)
        result = emit(
            builder, *(_spread(context, builder, *side, lane_type(*signature.args)) for side in sides)
        )
        return _as_mask(context, builder, result) if compares else result

    type_callable(operation)(lambda context: typer)
    for scalar in (_LaneType, types.Integer, types.Boolean):
        lower_builtin(operation, _LaneType, scalar)(lower)
        if scalar is not _LaneType:
            lower_builtin(operation, scalar, _LaneType)(lower)


def _define_operators() -> None:
    arithmetic = {"add": "add", "sub": "sub", "lshift": "shl", "rshift": "lshr"}
    for name, instruction in {**arithmetic, "and": "and_", "or": "or_", "xor": "xor"}.items():
        for method in (f"__{name}__", f"__i{name}__"):
            _define_binary(getattr(operator, method), getattr(ir.IRBuilder, instruction))
    for name, sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
        _define_binary(getattr(operator, name), lambda b, x, y, sign=sign: b.icmp_signed(sign, x, y), True)
    type_callable(operator.invert)(lambda context: lambda a: a if isinstance(a, _LaneType) else None)
    lower_builtin(operator.invert, _LaneType)(lambda context, builder, _, values: builder.not_(values[0]))


_define_operators()


@intrinsic
def where(typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sides = zip(values[1:], signature.args[1:], strict=True)
        # Byte by byte, which is one instruction.
        one, other = (builder.bitcast(_spread(context, builder, *side, _VECTOR), _BYTES) for side in sides)
        truths = builder.icmp_signed("<", builder.bitcast(values[0], _BYTES), _BYTES(0))
        return builder.bitcast(builder.select(truths, one, other), _NUMBERS)

    return _VECTOR(_MASK, types.unliteral(chosen), types.unliteral(otherwise)), lower


@intrinsic
def only(typing: Any, mask: Any, chosen: Any) -> Any:
    """`where(mask, chosen, 0)`, but cheaper."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.and_(values[0], _spread(context, builder, values[1], signature.args[1], _VECTOR))

    return _VECTOR(_MASK, types.unliteral(chosen)), lower


@intrinsic
def in_every_lane(typing: Any, truth: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _spread(context, builder, values[0], types.boolean, _MASK)

    return _MASK(types.boolean), lower


@intrinsic
def lanes_of(typing: Any, mask: Any) -> Any:
    """A bit for each lane in which the mask is true."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        truths = builder.icmp_signed("<", values[0], _NUMBERS(0))
        return builder.zext(builder.bitcast(truths, ir.IntType(WIDTH)), WORD)

    return types.int64(_MASK), lower


@intrinsic
def any_lane(typing: Any, mask: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = ir.IntType(16 * WIDTH)
        return builder.icmp_unsigned("!=", builder.bitcast(values[0], bits), bits(0))

    return types.boolean(_MASK), lower


@intrinsic
def digits_of(typing: Any, vector: Any, digit: Any) -> Any:
    """A bit for each lane in which this binary digit, from 0 to 7, is set."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        narrow = ir.VectorType(ir.IntType(8), WIDTH)
        shift = emit_spread(builder, builder.trunc(builder.sub(WORD(7), values[1]), narrow.element), narrow)
        truths = builder.icmp_signed("<", builder.shl(builder.trunc(values[0], narrow), shift), narrow(0))
        return builder.zext(builder.bitcast(truths, ir.IntType(WIDTH)), WORD)

    return types.int64(_VECTOR, types.int64), lower


def picker(lanes: Sequence[int]) -> Callable[[Vector], Vector]:
    """A function that fills a vector from these lanes of another, and with 0 for a negative one."""

    @intrinsic
    def pick(typing: Any, vector: Any) -> Any:
        return _VECTOR(_VECTOR), lambda context, builder, _, values: emit_picks(builder, values[0], lanes)

    return pick


def _pointer(context: Any, builder: Any, signature: Any, board: Any, row: Any, lane: Any = None) -> Any:
    """To a row of the board, or to one lane of it."""
    start = item_pointer(context, builder, signature.args[0], board, builder.mul(row, WORD(WIDTH)))
    return builder.bitcast(start, _NUMBERS.as_pointer()) if lane is None else builder.gep(start, [lane])


@intrinsic
def load(typing: Any, board: Any, row: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return label(builder.load(_pointer(context, builder, signature, *values), align=2), "board")

    return _VECTOR(board, types.int64), lower


@intrinsic
def store(typing: Any, board: Any, row: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        label(builder.store(values[2], _pointer(context, builder, signature, *values[:2]), align=2), "board")
        return context.get_dummy_value()

    return types.none(board, types.int64, _VECTOR), lower


@intrinsic
def get(typing: Any, board: Any, row: Any, lane: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sext(
            label(builder.load(_pointer(context, builder, signature, *values)), "board"), WORD
        )

    return types.int64(board, types.int64, types.int64), lower


@intrinsic
def put(typing: Any, board: Any, row: Any, lane: Any, number: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number = builder.trunc(values[3], _NUMBERS.element)
        label(builder.store(number, _pointer(context, builder, signature, *values[:3])), "board")
        return context.get_dummy_value()

    return types.none(board, types.int64, types.int64, types.int64), lower


@intrinsic
def align_stack(typing: Any) -> Any:
    """For a @large_rule that runs out of registers, whose vectors would otherwise straddle cache lines."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.function.attributes.alignstack = 2 * WIDTH
        return context.get_dummy_value()

    return types.none(), lower


@intrinsic
def one_if(typing: Any, mask: Any) -> Any:
    """`only(mask, 1)`, but free to add or subtract."""
    return _VECTOR(_MASK), lambda context, builder, _, values: builder.neg(values[0])
