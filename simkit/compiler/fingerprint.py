"""A digest of everything that goes into a kernel.

numba's cache notices neither an edit to a function that a kernel calls nor a new value of a constant
that it froze. So this walks the code as it is loaded: every function reached, and every value they name.
"""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np

from simkit.source_tree import folder_digest, game_folder, is_simkits, kernel_source_digest

_FLAGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")
_COMPILED_WITH = ("followed_by", "choose_body")  # attributes of a rule that hold more of its code
# A designer's file is a module named after its text, but an edit leaves most of its rules as they were.
_FILE_DIGEST = re.compile(r"(?<=^simkit_file)_\w+")
_LIBRARIES = ("numpy", "numba", "math", "builtins")


def fingerprint(code: object, *context: object) -> str:
    """The source covers what the walk cannot see, such as primitives, which have other bodies in kernels."""
    flags = [repr(getattr(numba.config, flag, None)) for flag in _FLAGS]
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    return _digest(code, [kernel_source_digest(), flags, versions, context], whole=True)


def digest_of_game_code(code: object, *context: object) -> str:
    """It stops where simkit begins, so neither an upgrade nor numba's flags change it."""
    return _digest(code, context, whole=False)


def _digest(code: object, context: object, whole: bool) -> str:
    digest = hashlib.sha256(repr(context).encode())
    for piece in _describe(code, frozenset(), {}, whole):
        digest.update(piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace"))
        digest.update(b"\0")
    return digest.hexdigest()[:24]


def named_values(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """The globals and enclosed variables that a function refers to."""
    code = function.__code__
    yield from ((name, function.__globals__[name]) for name in names_in(code) if name in function.__globals__)
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    yield from zip(code.co_freevars, cells, strict=True)


def names_in(code: CodeType) -> list[str]:
    inner = [
        name for constant in code.co_consts if isinstance(constant, CodeType) for name in names_in(constant)
    ]
    return [*code.co_names, *inner]


def _describe(
    value: Any, attributes: frozenset[str], seen: dict[object, int], whole: bool
) -> Iterator[str | bytes]:
    value = getattr(value, "py_func", value) if callable(value) else value
    inner: Iterable[Any] = ()
    if isinstance(value, FunctionType):
        file = value.__code__.co_filename
        if not whole and is_simkits(file):
            yield value.__name__
            return
        module = _FILE_DIGEST.sub("", str(value.__module__)) if whole else value.__module__
        yield f"{module}.{value.__qualname__}" + " (large)" * hasattr(value, "is_large")
        if whole:  # a copy of a built-in game has the same code, but keeps the checks
            yield folder_digest(folder) if (folder := game_folder(file)) else str(is_simkits(file))
        is_new = value not in seen
        number = seen.setdefault(value, len(seen))
        if whole:  # functions that one factory made share a name
            yield str(number)
        if is_new and not _is_opaque(value):
            code = value.__code__ if whole else getattr(value, "as_written", value.__code__)
            attributes = frozenset(names_in(code))
            named = (pair for pair in named_values(value) if pair[0] in (*attributes, *code.co_freevars))
            inner = (code, value.__defaults__, *named)
        if is_new and whole:
            inner = (*inner, *(vars(value)[name] for name in _COMPILED_WITH if name in vars(value)))
    elif isinstance(value, CodeType):
        yield value.co_code
        inner = (value.co_names, value.co_varnames, value.co_consts)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if (value, attributes) not in seen and value.__name__.partition(".")[0] not in _LIBRARIES:
            seen[value, attributes] = len(seen)
            inner = [vars(value)[name] for name in sorted(attributes & vars(value).keys())]
    elif isinstance(value, np.ndarray):
        yield from (f"{value.dtype}{value.shape}", value.tobytes())
    elif isinstance(value, tuple | list):
        yield f"{getattr(value, '_fields', '')}({len(value)}" + " listed" * (whole and type(value) is list)
        inner = value
    elif isinstance(value, frozenset):
        yield repr(sorted(map(repr, value)))
    elif isinstance(value, type):
        known_by = value if whole else value.__name__
        yield repr(list(value) if issubclass(value, Enum) else (known_by, getattr(value, "_fields", None)))
    else:
        yield repr(value)
    for item in inner:
        yield from _describe(item, attributes, seen, whole)


def _is_opaque(function: FunctionType) -> bool:
    return hasattr(function, "is_primitive") or (function.__module__ or "").partition(".")[0] in _LIBRARIES
