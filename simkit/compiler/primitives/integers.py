"""Simulator operations, each written once for Python's unbounded integers and once for LLVM's."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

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

    def typer(a: Any, b: Any = 0, c: Any = 0, d: Any = 0, e: Any = 0, f: Any = 0, g: Any = 0) -> Any:
        return types.none

    primitive(function, typer, lambda context, *_: context.get_dummy_value())
    return function


def emit_spread(builder: Any, value: Any, vector: ir.VectorType) -> Any:
    """A vector with this value in every place."""
    index = ir.IntType(32)
    first = builder.insert_element(vector(ir.Undefined), value, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))


def emit_opaque(builder: Any, word: Any) -> Any:
    """The same word, through an empty piece of assembly, so that LLVM knows nothing of it."""
    hidden = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [word], side_effect=False)
    hidden.attributes.add("readnone")
    hidden.attributes.add("nounwind")
    return hidden


def _emit_mix(builder: Any, word: Any) -> Any:
    for shift, factor in _MIX:
        word = builder.xor(word, builder.lshr(word, WORD(shift)))
        word = builder.mul(word, WORD(_signed(factor)))
    return word


@_on_words(_emit_mix)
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


def _emit_high_product(builder: Any, a: Any, b: Any) -> Any:
    wide = ir.IntType(128)
    return builder.trunc(
        builder.lshr(builder.mul(builder.zext(a, wide), builder.zext(b, wide)), wide(64)), WORD
    )


@_on_words(_emit_high_product)
def high_product(a: int, b: int) -> int:
    """The half of the unsigned product that `wrapping_multiply` drops."""
    return _signed((a & _ALL_BITS) * (b & _ALL_BITS) >> 64)


@_on_words(lambda builder, word, count: builder.lshr(word, builder.sub(WORD(64), count)))
def top_bits(word: int, count: int) -> int:
    return (word & _ALL_BITS) >> (64 - count)


@_on_words(lambda builder, mask: builder.cttz(mask, cgutils.false_bit))
def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of `mask`; 64 if there is none."""
    return (mask & -mask).bit_length() - 1 if mask else 64


@_on_words(lambda builder, mask: builder.sub(WORD(63), builder.ctlz(mask, cgutils.false_bit)))
def highest_bit(mask: int) -> int:
    """The position of the highest set bit of `mask`; -1 if there is none."""
    return (mask & _ALL_BITS).bit_length() - 1


@_on_words(lambda builder, mask: builder.ctpop(mask))
def count_bits(mask: int) -> int:
    """How many bits of `mask` are set."""
    return (mask & _ALL_BITS).bit_count()


@_on_words(lambda builder, number, limit: builder.icmp_unsigned("<", number, limit), types.boolean)
def is_below(number: int, limit: int) -> bool:
    """`0 <= number < limit` in one comparison, for a limit that is not negative."""
    return 0 <= number < limit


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
