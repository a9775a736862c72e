"""Finding the line of a game's code that is to blame for something that raised no error there."""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import numpy as np

from simkit.garbage import not_collecting
from simkit.source_tree import is_game_code

Line = tuple[str, int]
Step = tuple[Line, list[Any]]  # a line that was run, and the numbers that it left in local variables


def _follow(action: Callable[[], object], after: Callable[[Line, FrameType, Any], None]) -> None:
    """Calls `after` as each of the game's lines ends, with any value that it returns."""
    running: list[Line | None] = []  # in each rule that has not yet returned

    def step(frame: FrameType, event: str, value: Any) -> Any:
        if event == "call":
            if not is_game_code(frame.f_code.co_filename):
                return None
            if running and running[-1]:
                after(running[-1], frame, None)
            running.append(None)
        elif event != "exception":
            if running[-1]:
                after(running[-1], frame, value)
            running[-1] = frame.f_code.co_filename, frame.f_lineno
            if event == "return":
                running.pop()
        return step

    earlier = sys.gettrace()
    # Other libraries' finalisers would run in between, and be taken for the game's lines.
    with not_collecting():
        sys.settrace(step)
        try:
            action()
        finally:
            sys.settrace(earlier)


def line_that_causes(action: Callable[[], object], problem: Callable[[], object]) -> Line | None:
    """The first that leaves `problem()` as it is in the end, since it was last false."""
    first_seen: dict[object, Line] = {}

    def after(line: Line, *_: Any) -> None:
        if found := problem():
            first_seen.setdefault(found, line)
        else:
            first_seen.clear()

    with suppress(Exception):
        _follow(action, after)
    return first_seen.get(problem())


def steps_of(action: Callable[[], object]) -> list[Step]:
    steps: list[Step] = []

    def after(line: Line, frame: FrameType, returned: Any) -> None:
        values = (*frame.f_locals.values(), returned)
        steps.append((line, [value for value in values if isinstance(value, int | float | np.generic)]))

    _follow(action, after)
    return steps


def last_line(action: Callable[[], object]) -> Line | None:
    lines: list[Line] = []
    with suppress(Exception):
        _follow(action, lambda line, *_: lines.append(line))
    return lines[-1] if lines else None


def where_they_part(one: list[Step], other: list[Step]) -> Line | None:
    """The first line to leave other numbers behind, or to be followed by another line."""
    for number, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return ours[0] if ours[0] == theirs[0] else one[number - 1][0]
    return None
