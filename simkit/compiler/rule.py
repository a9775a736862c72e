"""The decorator that lets one plain function run both in Python and inside a compiled kernel."""

from collections.abc import Callable
from typing import Any, TypeVar

from simkit.compiler.backend import backend
from simkit.compiler.guarding import guard
from simkit.source_tree import is_trusted

F = TypeVar("F", bound=Callable[..., Any])


def rule(function: F) -> F:
    """Mark a `function` that games call while they are played. It stays an ordinary Python function.

    Compiled, it keeps its checks in every run: a bad index or a division by zero in one game in a million
    would otherwise spoil the figures without a sign.
    """
    if not is_trusted(function) and not hasattr(function, "as_written"):
        guard(function)
    backend.register(function)
    function.is_rule = True  # type: ignore[attr-defined]
    return function


def large_rule(function: F) -> F:
    """Like `rule`, but compiled once instead of into each caller: for a long `function` with many callers."""
    function.is_large = True  # type: ignore[attr-defined]
    return rule(function)


def compiled_as(choose: Callable[..., Any]) -> Callable[[F], F]:
    """Give a function another body in kernels: `choose` takes the argument types and returns that body."""

    def decorate(function: F) -> F:
        backend.register_choice(function, choose)
        vars(function).update(is_rule=True, is_primitive=True, choose_body=choose)
        return function

    return decorate
