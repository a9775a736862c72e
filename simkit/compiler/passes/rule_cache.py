"""Each rule's translation for LLVM, kept on disk, so that an edit translates only the rules that it touches.

Translating is most of a compile. A rule's key covers all that it calls, so a change reaches its callers.
"""

import hashlib
import pickle
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from numba import types

from simkit.compiler.cache_folder import cache_folder, forget_unused, mark_used
from simkit.compiler.fingerprint import fingerprint
from simkit.compiler.primitives.guards import kinds_of_card
from simkit.whole_files import write_atomically


@dataclass(frozen=True)
class Translation:
    bitcode: bytes
    calls: tuple[str, ...] = ()  # the keys of what it is linked with
    returns: Any = None  # None for a function of numba's own


def key_of_rule(function: Any, arguments: tuple[types.Type, ...], *settings: object) -> str | None:
    """None if the rule is given something that cannot be told from its like in another process."""
    try:
        described = [_description(kind) for kind in arguments]
    except TypeError:
        return None
    return fingerprint(function, described, kinds_of_card(), *settings)


def key_of_bitcode(bitcode: bytes) -> str:
    return hashlib.sha256(bitcode).hexdigest()[:24]


def is_portable(kind: types.Type) -> bool:
    try:
        return bool(_description(kind))
    except TypeError:
        return False


@cache
def _description(kind: Any) -> str:
    """A type's name alone would not tell simkit's subtypes from numba's."""
    if isinstance(kind, types.Callable | types.Generator | types.Module | types.PyObject):
        raise TypeError(kind)
    if (named_class := getattr(kind, "instance_class", None)) and not named_class.__module__.startswith(
        "simkit."
    ):
        raise TypeError(kind)  # a designer's enum or named tuple is another class each time that it is loaded
    if isinstance(kind, types.Record):
        parts = [field.type for field in kind.fields.values()]
    elif isinstance(kind, types.BaseTuple):
        parts = list(kind.types)
    else:
        parts = [getattr(kind, name, None) for name in ("dtype", "type", "yield_type")]
    inner = [_description(part) for part in parts if isinstance(part, types.Type) and part is not kind]
    named = getattr(kind, "fields", None) if isinstance(kind, types.BaseNamedTuple) else None
    return key_of_bitcode(ascii((type(kind).__qualname__, kind.name, named, inner)).encode())


def read(key: str) -> Translation | None:
    """Compressed data carries a checksum, so damaged code never reaches LLVM, which it might crash."""
    file = _folder() / key
    with suppress(Exception):  # unpickling raises errors of many types
        found_key, translation = pickle.loads(zlib.decompress(file.read_bytes()))
        if found_key == key:
            mark_used(file)
            return translation
    return None


def write(key: str, translation: Translation) -> None:
    with suppress(OSError, pickle.PicklingError, AttributeError):  # the last for a class made in a function
        write_atomically(_folder() / key, zlib.compress(pickle.dumps((key, translation)), 1))
        _tidy_once(_folder())


def _folder() -> Path:
    return cache_folder() / "rules"


@cache
def _tidy_once(folder: Path) -> None:
    forget_unused(folder.iterdir())
