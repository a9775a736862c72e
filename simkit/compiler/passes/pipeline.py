"""The pipeline for rules: they are only translated for LLVM, which optimises them once, as part of a kernel.

Left to itself, numba also optimises each function alone, with all that it calls, and makes machine code of
it. For rules that call rules, that is most of the compile time, and none of that code ever runs.
"""

from typing import Any

from numba.core import typing
from numba.core.compiler import Compiler, compile_result
from numba.core.funcdesc import FunctionDescriptor
from numba.core.typed_passes import NativeLowering

from simkit.compiler.passes.register_reload import ReloadingLowering
from simkit.compiler.passes.rule_cache import key_of_rule
from simkit.compiler.passes.rule_library import RuleLibrary, stored_library, symbol_for
from simkit.source_tree import is_trusted

# These serve array expressions, inner functions and `with`, none of which simkit's own rules have.
_NEEDLESS_IF_TRUSTED = ("nopython_rewrites", "inline_closure_likes", "with_lifting", "inline_inlinables")


class InlinedRule(Compiler):
    inlining = "alwaysinline"

    def compile_extra(self, function: Any) -> Any:
        state, codegen = self.state, self.state.targetctx.codegen()
        self._is_trusted = is_trusted(function)
        settings = type(self).__name__, state.flags.get_mangle_string(), codegen.magic_tuple()
        key = key_of_rule(function, tuple(state.args), *settings)
        if key and (library := stored_library(codegen, key)):
            return self._result_of(library, function)
        library = state.library = RuleLibrary(codegen, function.__qualname__)
        library.inlining, library.symbol = self.inlining, key and symbol_for(key)
        result = super().compile_extra(function)
        if key:
            library.store(key, result.signature.return_type)
        return result

    def _result_of(self, library: RuleLibrary, function: Any) -> Any:
        """What a caller needs of a compiled rule, which is never called from Python."""
        state, name, arguments = self.state, function.__qualname__, tuple(self.state.args)
        described = FunctionDescriptor(
            *(True, function.__module__, name, name, "", None, library.returns, None, (), ()),
            mangler=lambda *_, **__: library.symbol,
            argtypes=arguments,
        )
        entry_point = object().__dir__  # numba wants a built-in function of its own, as a key
        state.targetctx.insert_user_function(entry_point, described, [library])
        return compile_result(
            typing_context=state.typingctx,
            target_context=state.targetctx,
            entry_point=entry_point,
            library=library,
            signature=typing.signature(library.returns, *arguments),
            objectmode=False,
            lifted=(),
            fndesc=described,
            metadata={},
        )

    def define_pipelines(self) -> list[Any]:
        [passes] = super().define_pipelines()
        passes.passes = [
            (ReloadingLowering if step is NativeLowering else step, name)
            for step, name in passes.passes
            if not (self._is_trusted and step.name() in _NEEDLESS_IF_TRUSTED)
        ]
        passes.finalize()
        return [passes]


class CalledRule(InlinedRule):
    inlining = "noinline"
