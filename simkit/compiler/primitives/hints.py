"""Ways for a rule to tell the compiler how its branches go. They change speed, and nothing else."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.compiler.primitives.integers import emit_opaque, primitive


def rarely(condition: bool) -> bool:
    """The `condition` itself, with a hint to the compiler that it is seldom true."""
    return bool(condition)


def _lower_rarely(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    truth = context.is_true(builder, signature.args[0], values[0])
    expect = builder.module.declare_intrinsic(
        "llvm.expect", [truth.type], ir.FunctionType(truth.type, [truth.type] * 2)
    )
    return builder.call(expect, [truth, cgutils.false_bit])


primitive(rarely, lambda condition: types.boolean, _lower_rarely)


def either(condition: bool, one: int, other: int) -> int:
    """`one` if `condition` holds, else `other`, without a branch for the processor to guess wrong."""
    return one if condition else other


def _lower_either(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    sides = (context.cast(builder, values[k], signature.args[k], types.int64) for k in (1, 2))
    chosen = builder.select(context.is_true(builder, signature.args[0], values[0]), *sides)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return emit_opaque(builder, chosen)  # or LLVM would find the branch again in a test of the result


def _type_either(condition: Any, one: Any, other: Any) -> Any:
    return (
        types.int64 if all(isinstance(side, types.Integer | types.Boolean) for side in (one, other)) else None
    )


primitive(either, _type_either, _lower_either)


def provably(condition: bool) -> bool:
    """Whether the compiler can tell that it always holds here. Both answers must lead to the same game."""
    return False


def _lower_provably(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    [truth] = values
    is_constant = builder.module.declare_intrinsic("llvm.is.constant", [truth.type])
    return builder.and_(builder.call(is_constant, [truth]), truth)


primitive(provably, lambda condition: types.boolean, _lower_provably)
