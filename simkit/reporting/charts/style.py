"""A report's charts look the same whatever the user's matplotlibrc or notebook has set."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style


@contextmanager
def default_style() -> Iterator[None]:
    """matplotlib reads its settings as a figure is built and again as it is saved, so both go inside."""
    font_search = logging.getLogger("matplotlib.font_manager")  # it remarks on every near match
    level = font_search.level
    font_search.setLevel(logging.ERROR)
    try:
        with matplotlib.style.context("default"):
            yield
    finally:
        font_search.setLevel(level)
