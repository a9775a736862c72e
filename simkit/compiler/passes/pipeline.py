"""The pipeline for rules: they are only translated for LLVM, which optimises them once, as part of a kernel.

Left to itself, numba also optimises each function alone, with all that it calls, and makes machine code of
it. For rules that call rules, that is most of the compile time, and none of that code ever runs.
"""

from typing import Any

from llvmlite import binding, ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NativeLowering

from simkit.compiler.passes.register_reload import ReloadingLowering


class _UnoptimisedLibrary(JITCodeLibrary):
    inlining: str

    def add_ir_module(self, module: ir.Module) -> None:
        for function in module.functions:
            if function.blocks and function.linkage in ("", "external"):
                if "noinline" not in function.attributes:  # as numba's helpers for exceptions are
                    function.attributes.add(self.inlining)
                _drop_needless_zeroing(function)
                _keep_loops_small(function)
        super().add_ir_module(module)

    def finalize(self) -> None:
        # numba goes on to fill in the function's environment, a global that must therefore exist.
        names = [value.name for value in self._final_module.global_variables if "NumbaEnv" in value.name]
        stand_in = self.codegen._create_empty_module(self.name)
        for name in names:
            environment = ir.GlobalVariable(stand_in, ir.IntType(8).as_pointer(), name)
            environment.linkage, environment.initializer = "common", environment.value_type(None)
        self.codegen._add_module(binding.parse_assembly(str(stand_in)))
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """This rule, with every function that it reaches."""
        whole, reached = self._final_module.clone(), [self]
        for library in reached:
            if isinstance(library, _UnoptimisedLibrary):
                reached += [new for new in dict.fromkeys(library._linking_libraries) if new not in reached]
        # numba's own functions come last: LLVM leaves out any that nothing linked so far calls.
        for library in sorted(reached[1:], key=lambda each: not isinstance(each, _UnoptimisedLibrary)):
            is_rule = isinstance(library, _UnoptimisedLibrary)
            whole.link_in(
                library._final_module if is_rule else library._get_module_for_linking(), preserve=True
            )
        for function in whole.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole


def _drop_needless_zeroing(function: ir.Function) -> None:
    """On entry, numba zeroes the slots for each call's result and error, even if the call is never made."""
    steps = (step for block in function.blocks for step in block.instructions)
    calls = [step for step in steps if isinstance(step, ir.CallInstr) and len(step.args) > 1]
    slots = {
        id(slot)
        for call in calls
        if isinstance(call.args[1], ir.AllocaInstr) and call.args[1].name.startswith("excinfo")
        for slot in call.args[:2]
    }
    entry = function.entry_basic_block.instructions
    entry[:] = [s for s in entry if not (isinstance(s, ir.StoreInstr) and id(s.operands[1]) in slots)]


def _keep_loops_small(function: ir.Function) -> None:
    """A rule's loops run a few times each, too few to repay unrolling for an unknown number of times."""
    module, earlier = function.module, set()
    hints = [
        module.add_metadata(["llvm.loop.unroll.runtime.disable"]),
        module.add_metadata(["llvm.loop.interleave.count", ir.IntType(32)(1)]),
    ]
    for block in function.blocks:
        earlier.add(block)
        jump = block.terminator
        if jump is not None and any(isinstance(to, ir.Block) and to in earlier for to in jump.operands):
            loop = ir.MDValue(module, hints, name=str(len(module.metadata)))
            loop.operands = (loop, *hints)
            jump.set_metadata("llvm.loop", loop)


class InlinedRule(Compiler):
    inlining = "alwaysinline"

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _UnoptimisedLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.inlining = self.inlining
        return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        [passes] = super().define_pipelines()
        passes.passes = [
            (ReloadingLowering if step is NativeLowering else step, name) for step, name in passes.passes
        ]
        passes.finalize()
        return [passes]


class CalledRule(InlinedRule):
    inlining = "noinline"
