"""The values that a designer's rules name, as they were loaded, wherever they came from.

Unlike a kernel's fingerprint, this holds no bytecode, dtype or version: stored runs keep a digest of it.
"""

import dis
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, EnumMeta
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.fingerprint import named_values
from simkit.contract.names import Names
from simkit.loading.source_files import sources_of
from simkit.source_tree import digest_of, is_game_code

FINGERPRINT = "sha256:"  # begins the stand-in for a value that is too long to show
_LONGEST_SHOWN = 60


def constants_of(rules: Iterable[Any], file: Path | None) -> list[str]:
    """A line for each. With the rules' `file`, also one for each module of rules that its digest omits."""
    reached, constants = _reach(rules)
    lines = {f"{function.__name__} {name} {portable(value)}" for function, name, value in constants}
    return sorted(lines | {digest for _, digest in _other_modules(reached, file)})


def constants_by_name(rules: Iterable[Any], file: Path | None) -> dict[str, str]:
    """What `constants_of` covers, for people to read."""
    reached, constants = _reach(rules)
    found: dict[str, set[str]] = {}
    for function, name, value in constants:
        key = f"default {int(name[1:]) + 1} of {function.__name__}" if name[0] == "=" else f"constant {name}"
        found.setdefault(key, set()).add(readable(value))
    for module, digest in _other_modules(reached, file):
        found.setdefault(f"module {module.name}", set()).add(FINGERPRINT + digest[:8])
    return {key: " / ".join(sorted(values)) for key, values in sorted(found.items())}


def readable(value: Any) -> str:
    """The value itself if it is short, and otherwise its fingerprint."""
    if isinstance(value, np.ndarray | np.generic) and value.size <= _LONGEST_SHOWN:
        value = value.tolist()
    return shortened(str(portable(value)))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else FINGERPRINT + digest_of([text.encode()])[:8]


def _reach(rules: Iterable[Any]) -> tuple[list[Any], list[tuple[Any, str, Any]]]:
    """The designer's functions that these call, and each one's constants with their names."""
    constants, reached = [], [rule for rule in dict.fromkeys(rules) if is_designers(rule)]
    for function in reached:
        for name, value in _named_by(function):
            value = getattr(value, "py_func", value) if callable(value) else value
            if isinstance(value, FunctionType):
                if is_designers(value) and value not in reached:
                    reached.append(value)
            elif portable(value) is not None:
                constants.append((function, name, value))
    return reached, constants


def _other_modules(functions: Iterable[Any], file: Path | None) -> Iterator[tuple[Path, str]]:
    if file:
        for module in {Path(function.__code__.co_filename) for function in functions} - sources_of(file):
            with suppress(OSError):
                yield module, digest_of([module.read_bytes()])


def is_designers(code: Any) -> bool:
    """Whether a function or module belongs neither to simkit nor to a library that it builds on."""
    if isinstance(code, ModuleType):
        name, file = code.__name__, getattr(code, "__file__", None)
    else:
        name, file = code.__module__ or "", code.__code__.co_filename
    if not file or name.partition(".")[0] in ("simkit", *sys.stdlib_module_names):
        return False
    return file.startswith("<") or is_game_code(file)  # a notebook's cell has no file


def portable(value: Any) -> str | None:
    """The same on every machine. None for what compiled rules cannot read."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        content = _whole_numbers(value).astype("<i8").tobytes()
        return f"{value.shape}{hashlib.sha256(content).hexdigest()}"
    if isinstance(value, np.ndarray | np.generic):
        return portable(value.tolist())
    if isinstance(value, EnumMeta):
        return portable(list[Any](value.__members__.items()))
    if isinstance(value, Enum):
        return portable(value.value)
    if isinstance(value, tuple | list):
        return f"({','.join(str(portable(item)) for item in value)})"
    if isinstance(value, float):
        return f"{value:.12g}"  # the last digits of `exp` and the like differ between processors
    return ascii(value) if isinstance(value, int | complex | str | bytes | range) else None


def _whole_numbers(array: NDArray[Any]) -> NDArray[Any]:
    """A large table is too slow to spell out. Floats are rounded here too, to 40 bits."""
    if array.dtype.kind != "f":
        return array
    fractions, exponents = np.frexp(np.nan_to_num(array.astype(float)))
    rounded = np.round(fractions * 2**40)
    carried = np.abs(rounded) == 2**40  # just below a power of two
    return np.stack([np.where(carried, rounded / 2, rounded), exponents + carried, np.isnan(array)])


def _named_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    uses = set(_names_in(function.__code__))
    attributes, modules = {name for name, is_global in uses if not is_global}, set[ModuleType]()
    # A global that only shares its name with a field, as `deck` may with `state.deck`, plays no part.
    variables = {*function.__code__.co_freevars, *(name for name, is_global in uses if is_global)}
    found = [(name, value) for name, value in named_values(function) if name in variables]
    found += [(f"={place}", value) for place, value in enumerate(function.__defaults__ or ())]
    for name, value in found:
        if not isinstance(value, ModuleType):
            yield name, value
        elif value not in modules and (
            isinstance(value, Names) or is_designers(value) or _is_bare_folder(value)
        ):
            modules.add(value)
            found += [(attribute, vars(value)[attribute]) for attribute in attributes & vars(value).keys()]


def _is_bare_folder(module: ModuleType) -> bool:
    return hasattr(module, "__path__") and not getattr(module, "__file__", None)


def _names_in(code: CodeType) -> Iterator[tuple[str, bool]]:
    for step in dis.get_instructions(code):
        if step.opcode in dis.hasname:
            yield step.argval, step.opname == "LOAD_GLOBAL"
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
