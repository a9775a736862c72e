"""The names of games. Shell completion reads them, so this imports nothing slow."""

import re
from collections.abc import Collection
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from simkit.source_tree import PACKAGE, RULEBOOKS

ENTRY_POINT_GROUP = "simkit.games"
BUILT_IN = f"{PACKAGE.name}.{RULEBOOKS.name}."  # how the name of a built-in game's module starts

# These came before anyone's own game, so none takes their place under another spelling.
_FIRST_GAMES = ("royal-hush", "tough-luck", "trump-the-loser")
_GAPS = re.compile(r"[\s_\-\u2010-\u2015]+")


@cache
def game_entry_points() -> dict[str, EntryPoint]:
    """A folder under `rulebooks/` is enough. An installed game of the same name takes its place."""
    folders = {
        file.parent.name.replace("_", "-"): file.parent.name for file in RULEBOOKS.glob("*/__init__.py")
    }
    own = entry_points(group=ENTRY_POINT_GROUP)
    taken = {_bare(entry.name) for entry in own}
    built_in = [
        EntryPoint(name, f"{BUILT_IN}{folder}:GAME", ENTRY_POINT_GROUP)
        for name, folder in folders.items()
        if name in _FIRST_GAMES or _bare(name) not in taken
    ]
    return {entry.name: entry for entry in (*built_in, *own)}


def name_meant(typed: str, known: Collection[str]) -> str | None:
    """The one known name that differs only in letter case, spaces and dashes."""
    if typed in known:
        return typed
    wanted = _bare(typed)
    alike = [name for name in known if _bare(name) == wanted]
    return alike[0] if len(alike) == 1 else None


def _bare(name: str) -> str:
    return _GAPS.sub("", name.casefold())
