"""Compile a plain function into a kernel, once for each user and version of the code.

numba keys its disk cache on one source file. So each kernel gets a stub file of its own, named after the
kernel's fingerprint: any change gives another file, and stale code cannot be found.
"""

import contextlib
import tempfile
import threading
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba

from simkit.call_stack import with_room_for_frames
from simkit.compiler.backend import backend
from simkit.compiler.cache_folder import cache_folder, forget_unused, mark_used
from simkit.compiler.fingerprint import fingerprint
from simkit.compiler.plain_numba import PLAIN_NUMBA
from simkit.compiler.primitives.fields import labelled
from simkit.garbage import not_collecting
from simkit.held_files import remove_file, replace_file

_DONE = "compiled"

_kernels: dict[str, Any] = {}
_compiling = threading.Lock()


def compile_kernel(function: Any, examples: tuple[Any, ...]) -> Callable[..., None]:
    """A rule as a kernel that releases the GIL, for arguments of the same types as the examples."""
    signature = tuple(numba.typeof(example) for example in examples)
    name = _kernel_name(function, signature)
    with _compiling:
        if name not in _kernels:
            _kernels[name] = _load_or_compile(function, name, signature)
        return _kernels[name]


def is_compiled(function: Any, examples: tuple[Any, ...]) -> bool:
    """Whether `compile_kernel` should find it in memory or on disk."""
    name = _kernel_name(function, tuple(numba.typeof(example) for example in examples))
    with contextlib.suppress(OSError):
        return name in _kernels or (cache_folder() / name / _DONE).exists()
    return False


def load_compiler() -> None:
    """The imports that numba puts off until its first compile."""
    if not PLAIN_NUMBA:
        backend.load_compiler()


@with_room_for_frames
def translate_ahead(function: Any, examples: tuple[Any, ...]) -> None:
    """Put a rule and all that it calls in the rule cache, for a kernel that another process is compiling.

    Any fault in them is left for that compile to meet.
    """
    if not PLAIN_NUMBA:  # which has no rule cache
        with _compiling, not_collecting(), contextlib.suppress(Exception):
            backend.translate(function, tuple(labelled(numba.typeof(example)) for example in examples))


@lru_cache(maxsize=256)
def _kernel_name(function: FunctionType, signature: tuple[Any, ...]) -> str:
    """Safe to remember: a game is built afresh, with new functions, whenever its code may have changed."""
    return f"kernel_{fingerprint(function, str(signature), PLAIN_NUMBA)}"


def _load_or_compile(function: FunctionType, name: str, signature: tuple[Any, ...]) -> Any:
    try:
        stub = _stub_file(cache_folder() / name, name, len(signature))
        kernel = _dispatcher(function, name, len(signature), stub)
        code_folder = Path(kernel.stats.cache_path)  # beside the stub, or else where numba is told or able
        if not _seal(code_folder, name).exists():
            _drop_code(code_folder, name)
    except (OSError, RuntimeError):  # the latter if numba can write nowhere
        return _compile(function, name, signature, None)
    if not PLAIN_NUMBA:
        with contextlib.suppress(Exception):  # whatever stops the short cut, the ordinary way is taken
            backend.load_cached(kernel, signature)
            kernel.disable_compile()
            return kernel
    was_cached = bool(_code_files(code_folder, name))
    try:
        kernel = _compile(function, name, signature, stub)
    except numba.NumbaError:
        raise
    except Exception:
        # A damaged or unwritable cache must not stop a run. A fault in the game recurs just below.
        if was_cached:
            with contextlib.suppress(OSError):
                _drop_code(code_folder, name)
        return _compile(function, name, signature, None)
    with contextlib.suppress(OSError):
        _seal(code_folder, name).touch()
        stub.with_name(_DONE).touch()
    return kernel


def _code_files(folder: Path, name: str) -> list[Path]:
    """The machine code, and numba's index to it."""
    return sorted(folder.glob(f"*{name}*.nb[ci]"))


def _seal(folder: Path, name: str) -> Path:
    """An empty file named after a checksum of the machine code: loading damaged code would crash Python."""
    code = b"".join(file.read_bytes() for file in _code_files(folder, name))
    return folder / f"sealed-{zlib.crc32(code):08x}"


def _drop_code(folder: Path, name: str) -> None:
    for file in _code_files(folder, name):
        remove_file(file)


def _dispatcher(function: FunctionType, name: str, arity: int, stub: Path | None) -> Any:
    namespace = {"__name__": __name__, "body": function}
    exec(compile(_stub_source(name, arity), str(stub or f"<{name}>"), "exec"), namespace)
    return numba.njit(cache=stub is not None, nogil=True, **backend.KERNEL_OPTIONS)(namespace[name])


@with_room_for_frames
def _compile(function: FunctionType, name: str, signature: tuple[Any, ...], stub: Path | None) -> Any:
    kernel = _dispatcher(backend.ready_to_compile(function), name, len(signature), stub)
    with not_collecting():  # nearly all that numba makes lives until the end
        kernel.compile(signature)
    kernel.disable_compile()
    return kernel


def _stub_source(name: str, arity: int) -> str:
    arguments = ", ".join(f"argument_{index}" for index in range(arity))
    return f"def {name}({arguments}):\n    body({arguments})\n"


def _stub_file(folder: Path, name: str, arity: int) -> Path:
    stub = folder / "kernel.py"
    source = _stub_source(name, arity)
    if stub.exists() and stub.read_text("ascii", "replace") == source:
        mark_used(folder)
        return stub
    folder.mkdir(parents=True, exist_ok=True)
    forget_unused(folder.parent.glob("kernel_" + "[0-9a-f]" * 24))
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=folder, delete=False) as draft:
        draft.write(source)
    replace_file(Path(draft.name), stub)
    return stub
