"""A way round a slow spot in CPython, for work that makes many deep calls."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def with_room_for_frames(function: F) -> F:
    """CPython keeps frames in 16 kB blocks, and a loop whose calls cross an edge maps a block for each call.

    That can add a tenth to a small run. A frame of just over 256 kB gets a block of 512 kB, enough for all.
    """
    code = function.__code__.replace(co_stacksize=33_000)
    return FunctionType(code, function.__globals__)  # type: ignore[return-value]
