"""The folder's scenarios, games, strategies, sheets and stored results. No code is run to find them."""

import json
import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from simkit.web.folder import SHEETS, Folder

_MANIFEST = "manifest.json"
_DEEPEST, _MOST_ENTRIES, _MOST_BYTES = 4, 20_000, 1 << 20
_NOT_A_DESIGNERS = ("node_modules", "__pycache__", "site-packages", "venv")
_KINDS = {
    "scenario": (".toml", re.compile(rb"""(?m)^(\xef\xbb\xbf)?\s*["']?(game|extends)["']?\s*=""")),
    "game": (".py", re.compile(rb"(?m)^GAME\b.*=")),
    "strategy": (".py", re.compile(rb"(?m)^STRATEGY\b.*=")),
}


def designers_files(folder: Folder) -> list[Path]:
    """Any that a scenario might be made from."""
    return [file for file in _files(folder) if file.suffix.lower() in (".toml", ".py", *SHEETS)]


def listing(folder: Folder) -> dict[str, Any]:
    files, stored = [], []
    for file in _files(folder):
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):  # then it is not ours
            if file.name == _MANIFEST:
                stored.append(_stored(folder, file))
            elif kind := _kind_of(file):
                files.append({"file": folder.name_of(file), "kind": kind})
    return {"files": files, "stored": sorted(stored, key=lambda each: -each["time"])}


def _files(folder: Folder) -> Iterator[Path]:
    """The nearest first, since the folder may be someone's whole home."""
    waiting, left = deque([(folder.root, 0)]), _MOST_ENTRIES
    while waiting and left > 0:
        here, depth = waiting.popleft()
        with suppress(OSError):
            entries = sorted(os.scandir(here), key=lambda entry: entry.name.casefold())
            left -= len(entries)
            holds_results = depth and any(entry.name == _MANIFEST for entry in entries)
            goes_deeper = depth < _DEEPEST and not holds_results
            for entry in entries:
                if entry.name.startswith(".") or (entry.is_symlink() and not folder.holds(entry.path)):
                    continue
                if entry.is_file():
                    yield Path(entry.path)
                elif (
                    goes_deeper and entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_A_DESIGNERS
                ):
                    waiting.append((Path(entry.path), depth + 1))


def _kind_of(file: Path) -> str | None:
    for kind, (suffix, sign) in _KINDS.items():
        could_be = file.suffix.lower() == suffix and file.stat().st_size <= _MOST_BYTES
        if could_be and sign.search(file.read_bytes().replace(b"\0", b"")):  # it may be UTF-16
            return kind
    return None


def _stored(folder: Folder, file: Path) -> dict[str, Any]:
    manifest, name = json.loads(file.read_bytes()), folder.name_of(file.parent)
    manifest["versions"]["simkit"]
    if manifest["kind"] == "run":
        title, games = manifest["scenario"]["name"], sum(chunk["count"] for chunk in manifest["chunks"])
        runs = [{"label": "", "folder": name}]
    else:
        played = [variant for variant in manifest["variants"] if variant.get("folder")]
        title, games = manifest["name"], sum(variant["games"] for variant in played)
        runs = [{"label": str(each["label"]), "folder": f"{name}/runs/{each['folder']}"} for each in played]
    return {
        "folder": name,
        "kind": str(manifest["kind"]),
        "name": str(title),
        "games": int(games),
        "complete": bool(manifest.get("complete")),
        "time": file.stat().st_mtime,
        "runs": runs,
    }
