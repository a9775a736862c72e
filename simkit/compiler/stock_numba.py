"""What the rest of the compiler asks for, done through numba's documented API alone."""

import secrets
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba.extending import overload

from simkit.compiler.fingerprint import named_values, names_in
from simkit.source_tree import is_trusted

KERNEL_OPTIONS = {"error_model": "numpy"}
_CHECKED = {"boundscheck": True, "error_model": "python"}

# Symbols are named after functions, and kernels that different processes cached must share none.
_THIS_PROCESS = f"p{secrets.token_hex(6)}"


def _with_own_symbol(function: Any) -> Any:
    body = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    body.__qualname__ = f"{_THIS_PROCESS}.{function.__qualname__}"
    return body


def register(function: Any) -> None:
    body = _with_own_symbol(function)
    options = {
        **(KERNEL_OPTIONS if is_trusted(function) else _CHECKED),
        "forceinline": not hasattr(function, "is_large"),
    }
    overload(function, jit_options=options, strict=False)(lambda *_, **__: body)


def register_choice(function: Any, choose: Any) -> None:
    def body_for(*types: Any, **named: Any) -> Any:
        return (body := choose(*types, **named)) and _with_own_symbol(body)

    overload(function, jit_options={**KERNEL_OPTIONS}, strict=False)(body_for)


def ready_to_compile(kernel: Any) -> Any:
    """A copy of every rule that it reaches: numba keeps the constants of any that it has compiled before."""
    copies: dict[Any, Any] = {}

    def copied(value: Any, attributes: frozenset[str]) -> Any:
        if isinstance(value, ModuleType) and value.__name__.partition(".")[0] not in (
            "numpy",
            "math",
            "simkit",
        ):
            if (value, attributes) not in copies:
                module = copies[value, attributes] = ModuleType(value.__name__)
                vars(module).update(
                    {n: copied(vars(value)[n], attributes) for n in attributes & vars(value).keys()}
                )
            return copies[value, attributes]
        if not hasattr(value, "is_rule") or hasattr(value, "is_primitive"):
            return value
        if value not in copies:
            cells = {name: CellType() for name in value.__code__.co_freevars}
            copy = FunctionType(
                value.__code__, {**value.__globals__}, None, value.__defaults__, (*cells.values(),)
            )
            copies[value], copy.__dict__ = copy, vars(value)
            for name, named in named_values(value):
                named = copied(named, frozenset(names_in(value.__code__)))
                if name in cells:
                    cells[name].cell_contents = named
                else:
                    copy.__globals__[name] = named
            register(copy)
        return copies[value]

    return copied(kernel, frozenset())
