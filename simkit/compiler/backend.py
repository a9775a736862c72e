"""The choice between simkit's own compiler passes and plain numba, which plays the same games more slowly."""

import os
from importlib import import_module
from typing import Any

import numba

_FIRST_TESTED, _LAST_TESTED = (0, 61), (0, 68)

PLAIN_NUMBA = os.environ.get("SIMKIT_PLAIN_NUMBA", "") not in ("", "0") or not (
    _FIRST_TESTED <= numba.version_info.short <= _LAST_TESTED
)
# By name, since on another numba even importing the passes may fail.
backend: Any = import_module(".stock_numba" if PLAIN_NUMBA else ".passes.internals", __package__)
