"""What the studio was started with, checked before it serves anything."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.errors import InputError, suggest
from simkit.loading.names import game_entry_points, name_meant
from simkit.web.folder import Folder

_EDITS = ("set", "games", "seed")
_FOR_PLAYING, _FOR_STUDIES = ("threads", "engine"), ("out", "overwrite", "scheduler")


@dataclass(frozen=True)
class Opening:
    source: str | None = None
    edits: Mapping[str, Any] = field(default_factory=dict)
    playing: Mapping[str, Any] = field(default_factory=dict)
    studying: Mapping[str, Any] = field(default_factory=dict)


def opening_for(folder: Folder, scenario: object, options: Mapping[str, Any]) -> Opening:
    known = (*_EDITS, *_FOR_PLAYING, *_FOR_STUDIES)
    for name in options.keys() - known:
        raise TypeError(f"studio() has no option `{name}`; {suggest(name, known)}")
    given = {
        name: value for name, value in options.items() if value not in (None, False, "auto") or name == "seed"
    }
    playing, studying = ({n: given[n] for n in names if n in given} for names in (_FOR_PLAYING, _FOR_STUDIES))
    if playing:
        from simkit.runs.execution import Execution  # it brings numba, which only the workers need

        Execution(**playing)
    if "out" in studying:
        studying["out"] = folder.name_of(folder.inside(os.fspath(studying["out"])))
    if not isinstance(studying.get("scheduler", ""), str):
        raise InputError("the studio plays in other processes, so give `scheduler` as an address.")
    source = None if scenario is None else source_named(folder, scenario)
    changes = {name: given[name] for name in _EDITS if given.get(name) is not None}
    if changes and not source:
        raise InputError(f"--{next(iter(changes))} changes a scenario, so name one to open.")
    return Opening(
        source, _as_edits(source, changes) if source and changes else {}, playing, playing | studying
    )


def source_named(folder: Folder, scenario: object) -> str:
    """An installed game's name, or the path of a file from the folder."""
    if not isinstance(scenario, str | os.PathLike):
        raise InputError("the studio opens a game's name or a file; save the scenario, and name its file.")
    text = os.fspath(scenario)
    meant = name_meant(text, game_entry_points())
    if meant == text:
        return text
    file = folder.inside(text)
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        if meant:
            return meant
        files = [each.name for kind in ("*.toml", "*.py") for each in folder.root.glob(kind)]
        advice = suggest(Path(text).name, [*game_entry_points(), *files])
        raise InputError(f"`{text[:100]}` is neither a game nor a file here; {advice}")
    if file.suffix.lower() not in (".toml", ".py"):
        raise InputError(
            f"{text} is not a scenario (.toml) or a game (.py). For a sheet, open a game and drop it there."
        )
    return folder.name_of(file)


def _as_edits(source: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    from simkit.web.jobs.variants import edits_from_options

    return edits_from_options(source, **changes)
