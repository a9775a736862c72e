"""What the rest of the compiler asks for, done through numba's internals. `stock_numba.py` does without."""

import itertools
import secrets
from collections.abc import Callable
from typing import Any

from numba.core.bytecode import FunctionIdentity
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import overload, register_jitable

from simkit.compiler.passes.pipeline import CalledRule, InlinedRule
from simkit.source_tree import is_trusted

KERNEL_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# Trusted rules allocate nothing, so they count no references.
_UNCHECKED = {**KERNEL_OPTIONS, "pipeline_class": InlinedRule, "_nrt": False}
_CHECKED = {**_UNCHECKED, "_nrt": True, "boundscheck": True, "error_model": "python"}

_designers_rules: list[Callable[..., Any]] = []


def register(function: Callable[..., Any], pipeline: type[InlinedRule] = InlinedRule) -> None:
    options = _UNCHECKED if is_trusted(function) else _CHECKED
    pipeline = CalledRule if hasattr(function, "is_large") else pipeline
    register_jitable(**{**options, "pipeline_class": pipeline})(function)
    if not is_trusted(function):
        _designers_rules.append(function)


def register_choice(function: Callable[..., Any], choose: Callable[..., Any]) -> None:
    overload(function, jit_options={**_UNCHECKED}, strict=False)(choose)


def ready_to_compile(kernel: Any) -> Any:
    # numba numbers its symbols from 1 in every process. Two kernels that were cached by different
    # processes would share names, and once loaded together, one would call the other's rules.
    FunctionIdentity._unique_ids = itertools.count(secrets.randbits(56))
    # It also keeps each rule's code, with its constants frozen in, though a notebook may change them.
    cpu_target.typing_context.refresh()
    for function in _designers_rules:
        for template in cpu_target.typing_context.resolve_value_type(function).templates:
            template._impl_cache.clear()
    return kernel


def load_compiler() -> None:
    cpu_target.target_context.refresh()


def translate(function: Any, signature: tuple[Any, ...]) -> None:
    typing = cpu_target.typing_context
    load_compiler()
    typing.resolve_function_type(typing.resolve_value_type(ready_to_compile(function)), signature, {})


def load_cached(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    """numba's own way first imports its whole compiler, which takes longer than a small run."""
    rtsys.initialize(dispatcher.targetctx)
    dispatcher.add_overload(dispatcher._cache._load_overload(signature, dispatcher.targetctx))
