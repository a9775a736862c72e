"""The names of games. Shell completion reads them, so this imports nothing slow."""

import re
from collections.abc import Collection
from functools import cache
from importlib.metadata import EntryPoint, entry_points

ENTRY_POINT_GROUP = "simkit.games"

_GAPS = re.compile(r"[\s_\-\u2010-\u2015]+")


@cache
def game_entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def name_meant(typed: str, known: Collection[str]) -> str | None:
    """The one known name that differs only in letter case, spaces and dashes."""
    if typed in known:
        return typed
    wanted = _bare(typed)
    alike = [name for name in known if _bare(name) == wanted]
    return alike[0] if len(alike) == 1 else None


def _bare(name: str) -> str:
    return _GAPS.sub("", name.casefold())
