"""A rule as LLVM code that is not optimised until it is part of a kernel, and the linking of such rules."""

from typing import Any
from weakref import WeakKeyDictionary

from llvmlite import binding, ir
from numba.core.codegen import JITCodeLibrary
from numba.core.runtime import rtsys

from simkit.compiler.passes import rule_cache
from simkit.compiler.passes.rule_cache import Translation

# Code that names one of these needs this process's own objects.
_NOT_PORTABLE = ("Py", "numba.dynamic.globals", "numba_gil_ensure")

_by_key: dict[str, "RuleLibrary"] = {}
_keys_of_numbas: WeakKeyDictionary[Any, str | None] = WeakKeyDictionary()


class RuleLibrary(JITCodeLibrary):
    inlining = "alwaysinline"
    symbol: str | None = None  # the same in every process, so that stored rules can call it
    key: str | None = None  # once it is stored
    returns: Any = None
    is_rule = True  # or else a stored function of numba's own

    def add_ir_module(self, module: ir.Module) -> None:
        for function in module.functions:
            if function.blocks and function.linkage in ("", "external"):
                if "noinline" not in function.attributes:  # as numba's helpers for exceptions are
                    function.attributes.add(self.inlining)
                _drop_needless_zeroing(function)
                _keep_loops_small(function)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """numba would set its passes up again for each function that is only declared."""
        module.data_layout = self.codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self.codegen._function_pass_manager()
                passes.run(function, builder)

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
            if isinstance(library, RuleLibrary):
                reached += [new for new in dict.fromkeys(library._linking_libraries) if new not in reached]
        distinct = {getattr(library, "symbol", None) or library: library for library in reached[1:]}
        # numba's own functions come last: LLVM leaves out any that nothing linked so far calls.
        for library in sorted(distinct.values(), key=lambda each: not getattr(each, "is_rule", False)):
            is_ours = isinstance(library, RuleLibrary)
            whole.link_in(
                library._final_module if is_ours else library._get_module_for_linking(), preserve=True
            )
        for function in whole.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole

    def store(self, key: str, returns: Any) -> None:
        """Unless it, or anything that it calls, belongs to this process."""
        calls = [_stored_key(library) for library in dict.fromkeys(self._linking_libraries)]
        if all(calls) and _is_portable(self._final_module) and rule_cache.is_portable(returns):
            self.key, self.returns, _by_key[key] = key, returns, self
            rule_cache.write(
                key, Translation(self._final_module.as_bitcode(), (*filter(None, calls),), returns)
            )


def symbol_for(key: str) -> str:
    """Mangled as numba's own names are, since it builds others on them."""
    return f"_ZN4rule{len(key) + 1}k{key}E"


def stored_library(codegen: Any, key: str) -> RuleLibrary | None:
    if key not in _by_key and (translation := rule_cache.read(key)):
        calls = [stored_library(codegen, called) for called in translation.calls]
        if all(calls):
            library = _by_key[key] = RuleLibrary(codegen, key)
            library._final_module, library._linking_libraries = (
                binding.parse_bitcode(translation.bitcode),
                calls,
            )
            library.key, library.symbol, library._finalized = key, symbol_for(key), True
            library.returns, library.is_rule = translation.returns, translation.returns is not None
    return _by_key.get(key)


def _stored_key(library: Any) -> str | None:
    if isinstance(library, RuleLibrary):
        return library.key
    if library not in _keys_of_numbas:
        module, _keys_of_numbas[library] = library._get_module_for_linking(), None
        if library is rtsys.library or (_is_portable(module) and not library._reload_init):
            key = _keys_of_numbas[library] = rule_cache.key_of_bitcode(bitcode := module.as_bitcode())
            rule_cache.write(key, Translation(bitcode))
    return _keys_of_numbas[library]


def _is_portable(module: Any) -> bool:
    return not any(
        value.name.startswith(_NOT_PORTABLE) for value in (*module.functions, *module.global_variables)
    )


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
