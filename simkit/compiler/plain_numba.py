"""The choice between simkit's own compiler passes and plain numba, which plays the same games more slowly."""

import os

import numba

_FIRST_TESTED, _LAST_TESTED = (0, 61), (0, 68)

PLAIN_NUMBA = os.environ.get("SIMKIT_PLAIN_NUMBA", "") not in ("", "0") or not (
    _FIRST_TESTED <= numba.version_info.short <= _LAST_TESTED
)
