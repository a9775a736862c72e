"""A digest of everything that goes into a kernel.

numba's cache notices neither an edit to a function that a kernel calls nor a new value of a constant
that it froze. So this walks the code as it is loaded: every function reached, and every value they name.
"""

import hashlib
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np

_FLAGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")
_LIBRARIES = ("numpy", "numba", "math", "builtins")


def fingerprint(code: object, *context: object) -> str:
    flags = [repr(getattr(numba.config, flag, None)) for flag in _FLAGS]
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    digest = hashlib.sha256(repr((_engine_source(), flags, versions, context)).encode())
    for piece in _describe(code, frozenset(), set()):
        digest.update(piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace"))
        digest.update(b"\0")
    return digest.hexdigest()[:24]


@cache
def _engine_source() -> str:
    """What the walk cannot see: primitives, which have other bodies in kernels, and numba's options."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


def named_values(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """The globals and enclosed variables that a function refers to."""
    code = function.__code__
    yield from ((name, function.__globals__[name]) for name in _names(code) if name in function.__globals__)
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    yield from zip(code.co_freevars, cells, strict=True)


def _names(code: CodeType) -> list[str]:
    inner = [
        name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant)
    ]
    return [*code.co_names, *inner]


def _describe(value: Any, attributes: frozenset[str], seen: set[object]) -> Iterator[str | bytes]:
    value = getattr(value, "py_func", value) if callable(value) else value
    if isinstance(value, FunctionType):
        yield f"{value.__module__}.{value.__qualname__}" + " (large)" * hasattr(value, "is_large")
        if value not in seen and not _is_opaque(value):
            seen.add(value)
            yield from _describe((value.__code__, value.__defaults__), attributes, seen)
            names = frozenset(_names(value.__code__))
            for name, named in named_values(value):
                yield name
                yield from _describe(named, names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code
        yield from _describe((value.co_names, value.co_varnames, value.co_consts), attributes, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if (value, attributes) not in seen and value.__name__.partition(".")[0] not in _LIBRARIES:
            seen.add((value, attributes))
            for name in sorted(attributes & vars(value).keys()):
                yield from _describe(vars(value)[name], attributes, seen)
    elif isinstance(value, np.ndarray):
        yield from (f"{value.dtype}{value.shape}", value.tobytes())
    elif isinstance(value, tuple | list):
        yield f"{getattr(value, '_fields', '')}({len(value)}"
        for item in value:
            yield from _describe(item, attributes, seen)
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, type):
        yield repr(list(value) if issubclass(value, Enum) else (value, getattr(value, "_fields", None)))
    else:
        yield repr(value)


def _is_opaque(function: FunctionType) -> bool:
    return hasattr(function, "is_primitive") or (function.__module__ or "").partition(".")[0] in _LIBRARIES
