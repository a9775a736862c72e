"""The decorator that lets one plain function run both in Python and inside a compiled kernel."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.core.registry import cpu_target
from numba.extending import overload, register_jitable

from simkit.compiler.passes.pipeline import CalledRule, InlinedRule

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_designers_rules: list[Callable[..., Any]] = []


def rule(function: F) -> F:
    """Mark a function that games call while they are played. It stays an ordinary Python function."""
    return register_rule(function, InlinedRule)


def large_rule(function: F) -> F:
    """Like `rule`, but compiled once instead of into each caller: for a long function with many callers."""
    function.is_large = True  # type: ignore[attr-defined]
    return register_rule(function, CalledRule)


def is_simkits(function: Callable[..., Any]) -> bool:
    return (function.__module__ or "").startswith("simkit.")


def register_rule(function: F, pipeline: type[InlinedRule]) -> F:
    # simkit's own rules are tested with every check on. They allocate nothing, so count no references.
    # A designer's keep the checks in every run, since a bad index or a division by zero in one game in a
    # million would silently spoil the figures.
    tested = is_simkits(function)
    checks = {"_nrt": False} if tested else {"_nrt": True, "boundscheck": True, "error_model": "python"}
    register_jitable(pipeline_class=pipeline, **{**_OPTIONS, **checks})(function)
    function.is_rule = True  # type: ignore[attr-defined]
    if not tested:
        _designers_rules.append(function)
    return function


def forget_compiled_rules() -> None:
    """numba keeps each rule's code, with its constants frozen in, though a notebook may change them since."""
    cpu_target.typing_context.refresh()
    for function in _designers_rules:
        for template in cpu_target.typing_context.resolve_value_type(function).templates:
            template._impl_cache.clear()


def compiled_as(choose: Callable[..., Any]) -> Callable[[F], F]:
    """Give a function another body in kernels: `choose` takes the argument types and returns that body."""

    def decorate(function: F) -> F:
        overload(
            function, jit_options={"pipeline_class": InlinedRule, "_nrt": False, **_OPTIONS}, strict=False
        )(choose)
        function.is_rule = function.is_primitive = True  # type: ignore[attr-defined]
        return function

    return decorate
