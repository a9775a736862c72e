"""One 64-bit word for each of WIDTH games, as a value that compiled code can do arithmetic on.

These are LLVM's own vectors, so a lane kernel is vectorised by construction, on any processor, and may
still branch on a rare event such as "does any lane trade hands?". They exist in compiled code only.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from simkit.engine.primitives import WORD, emit_scramble
from simkit.engine.randomness import STRIDE
from simkit.engine.rule import rule

WIDTH = 8

Vector = Any  # supports + - * & | ^ ~ << and >> (which shifts in zeros); comparing gives a Mask
Mask = Any  # a truth value for each lane; supports & | ^ ~

_WORDS = ir.VectorType(WORD, WIDTH)
_INDEX = ir.IntType(32)


class _LaneType(types.Type):
    pass


@register_model(_LaneType)
class _LaneModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LaneType) -> None:
        super().__init__(manager, kind, _WORDS)


_VECTOR, _MASK = _LaneType("vector"), _LaneType("mask")  # a mask's word is all ones or all zeros


def _spread(context: Any, builder: Any, value: Any, kind: Any, wanted: _LaneType) -> Any:
    if kind == wanted:
        return value
    word = context.cast(builder, value, kind, types.int64)
    first = builder.insert_element(_WORDS(ir.Undefined), word, _INDEX(0))
    words = _pick(builder, first, first, [0] * WIDTH)
    return (
        words
        if wanted == _VECTOR
        else _as_mask(context, builder, builder.icmp_signed("!=", words, _WORDS(0)))
    )


def _pick(builder: Any, one: Any, other: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(_INDEX, len(lanes))([_INDEX(k) for k in lanes]))


def _as_mask(context: Any, builder: Any, truths: Any) -> Any:
    mask = builder.sext(truths, _WORDS)
    features = context.codegen().magic_tuple()[2].split(",")
    if "+avx2" not in features or "+avx512f" in features:
        return mask
    # AVX2 has no mask registers, and LLVM would pack and unpack every mask that it recognised as one.
    # Passing each register through an empty piece of assembly hides what it is.
    register = ir.VectorType(WORD, 4)
    hide = ir.FunctionType(register, [register])
    pieces = [_pick(builder, mask, mask, range(k, k + 4)) for k in range(0, WIDTH, 4)]
    pieces = [builder.asm(hide, "", "=x,0", [piece], side_effect=False) for piece in pieces]
    while len(pieces) > 1:
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        pieces = [_pick(builder, low, high, range(2 * low.type.count)) for low, high in pairs]
    return pieces[0]


def _truths(builder: Any, mask: Any) -> Any:
    return builder.icmp_signed("<", mask, _WORDS(0))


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
    arithmetic = {"add": "add", "sub": "sub", "mul": "mul", "lshift": "shl", "rshift": "lshr"}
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
        return builder.select(
            _truths(builder, values[0]), *(_spread(context, builder, *s, _VECTOR) for s in sides)
        )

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
        return builder.zext(builder.bitcast(_truths(builder, values[0]), ir.IntType(WIDTH)), WORD)

    return types.int64(_MASK), lower


def _row_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [builder.mul(values[1], WORD(WIDTH))]), _WORDS.as_pointer())


@intrinsic
def load(typing: Any, board: Any, row: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, values), align=8)

    return _VECTOR(board, types.int64), lower


@intrinsic
def store(typing: Any, board: Any, row: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, signature, values), align=8)
        return context.get_dummy_value()

    return types.none(board, types.int64, _VECTOR), lower


@intrinsic
def _lane_numbers(typing: Any) -> Any:
    return _VECTOR(), lambda *_: _WORDS([WORD(lane) for lane in range(WIDTH)])


@intrinsic
def _scrambled(typing: Any, vector: Any) -> Any:
    return _VECTOR(_VECTOR), lambda context, builder, _, values: emit_scramble(builder, values[0])


@rule
def next_random_draws(position: int, drawn: int, cards: int) -> Vector:
    """What `draw_random` would pick in WIDTH draws from a pile of `cards`, after `drawn` earlier ones."""
    draw = _lane_numbers() + drawn
    return (_scrambled((draw + 1) * STRIDE + position) >> 32) * ((cards - draw) & 0xFFFF_FFFF) >> 32
