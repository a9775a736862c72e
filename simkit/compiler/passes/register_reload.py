"""After a call of a @large_rule, compiled code reads the seat and the turn again at once.

LLVM keeps a field in a register from one move to the next only if every path through a move knows its value.
Without this, a few calls that are seldom made would make every move wait for memory.
"""

from typing import Any

from numba import types
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from simkit.compiler.primitives.fields import field_pointer, label_field
from simkit.compiler.primitives.integers import WORD, emit_opaque

_KEPT_IN_REGISTERS = ("seat", "turns")


class _Lower(Lower):
    def init(self) -> None:
        super().init()
        self.fndesc.mangled_name = self.library.symbol or self.fndesc.mangled_name

    def lower_call(self, result_type: Any, call: Any) -> Any:
        result = super().lower_call(result_type, call)
        if getattr(getattr(self.typeof(call.func.name), "typing_key", None), "is_large", False):
            for argument in call.args:
                kind = self.typeof(argument.name)
                if isinstance(kind, types.Record) and "turn_seat" in kind.fields:
                    self._reload(kind, self.loadvar(argument.name))
        return result

    def _reload(self, kind: types.Record, state: Any) -> None:
        for name in _KEPT_IN_REGISTERS:
            pointer = field_pointer(self.builder, kind, state, name, WORD)
            # Stored again, or the reading would be dropped as unused.
            value = emit_opaque(self.builder, label_field(self.builder.load(pointer), kind, name))
            label_field(self.builder.store(value, pointer), kind, name)


@register_pass(mutates_CFG=True, analysis_only=False)
class ReloadingLowering(NativeLowering):
    _name = "simkit_lowering"
    lowering_class = _Lower
