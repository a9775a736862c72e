"""The module through which the rest of the compiler uses numba."""

from importlib import import_module
from typing import Any

from simkit.compiler.plain_numba import PLAIN_NUMBA

# By name, since on another numba even importing the passes may fail.
backend: Any = import_module(".stock_numba" if PLAIN_NUMBA else ".passes.internals", __package__)
