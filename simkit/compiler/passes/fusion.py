"""A strategy and `apply` as one rule, in which each `return move` has an `apply` of its own.

Where a strategy returns a move, the compiler knows much about it: its kind, that the card is held, how many
copies there are. Once the returns meet, that is lost, and `apply` would have to work it out again.
"""

import dis
from types import FunctionType
from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import FixupArgs

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.passes.internals import register
from simkit.compiler.passes.pipeline import InlinedRule
from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import compiled_as

_MOST_COPIES = 12  # more would cost more in compiling than they save


def fuse(choose: Function, apply: Function) -> Function:
    """make_move(state, rules, player, moves), for kernels only."""
    parameters = "state, rules, player, moves"
    arguments = ", ".join(parameters.split(", ")[: choose.__code__.co_argcount])
    if sum(step.opname.startswith("RETURN_") for step in dis.get_instructions(choose)) > _MOST_COPIES:
        choose = generated_rule("choose", arguments, [f"return strategy({arguments}) + 0"], strategy=choose)
    checked = generated_rule(
        "apply",
        "state, rules, move",
        ["own_apply(state, rules, as_move(move))"],
        own_apply=apply,
        as_move=_as_move,
    )
    return generated_rule(
        "make_move", parameters, [f"fused({arguments})"], fused=_followed_by(choose, checked)
    )


def _no_move(nothing: None) -> int:
    require(False, "a strategy ended without choosing a move")
    return 0


def _widened(move: Any) -> int:
    return move + 0


@compiled_as(lambda kind: _no_move if kind == types.none else _widened)
def _as_move(returned: Any) -> int:
    """A strategy's last, unwritten `return` is compiled too, though a sound one never reaches it."""
    return _no_move(returned) if returned is None else _widened(returned)


def _followed_by(strategy: Any, apply: Function) -> Function:
    fused: Any = FunctionType(
        strategy.__code__, strategy.__globals__, None, strategy.__defaults__, strategy.__closure__
    )
    fused.followed_by = apply
    register(fused, _FusedRule)
    return fused


@register_pass(mutates_CFG=False, analysis_only=False)
class _ApplyAtReturns(FunctionPass):
    _name = "simkit_apply_at_returns"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        ends = [block for block in blocks.values() if isinstance(block.terminator, ir.Return)]
        scope, place = blocks[0].scope, blocks[0].loc
        # `state` and `rules` are copied at the start, since a strategy may reuse their names.
        table = [scope.make_temp(place) for _ in range(2)]
        given = blocks[0].body[:2]
        blocks[0].body[2:2] = [
            ir.Assign(step.target, copy, place) for step, copy in zip(given, table, strict=True)
        ]
        for block in ends:
            apply, done = scope.make_temp(place), scope.make_temp(place)
            block.body[-1:] = [
                ir.Assign(ir.Global("apply", state.func_id.func.followed_by, place), apply, place),
                ir.Assign(ir.Expr.call(apply, [*table, block.terminator.value], (), place), done, place),
                ir.Return(done, place),
            ]
        return True


class _FusedRule(InlinedRule):
    def define_pipelines(self) -> list[Any]:
        [passes] = super().define_pipelines()
        passes.add_pass_after(_ApplyAtReturns, FixupArgs)
        passes.finalize()
        return [passes]
