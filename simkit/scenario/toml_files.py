"""Scenario files, and the chain of files that they extend."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.scenario.text_files import MEGABYTE, read_text
from simkit.scenario.written import Written, layered, written_from

MAX_EXTENDS = 20

# The parser's work grows with the square of a key's length.
_ENDLESS_KEY = re.compile(r"^(?:[^.\n#]*+\.){1000}", re.MULTILINE)


def read_scenario_file(path: Path) -> Written:
    return with_bases({"name": path.stem, **_parse(path)}, str(path), path.parent, seen=(path,))


def with_bases(values: Mapping[str, Any], origin: str, folder: Path, seen: tuple[Path, ...] = ()) -> Written:
    """These settings, on top of those that they extend. A name is not inherited."""
    layers = [dict(written_from(values, origin, folder.absolute()))]
    while extends := layers[-1].pop("extends", None):
        path = folder / extends.text()
        if len(layers) > MAX_EXTENDS:
            raise extends.fault(f"`extends` may go at most {MAX_EXTENDS} files deep.")
        try:
            base = _parse(path)
        except InputError as fault:
            raise extends.fault(f"`extends`: {fault}") from None
        if any(os.path.realpath(path) == os.path.realpath(earlier) for earlier in seen):
            circle = " -> ".join(file.name for file in (*seen, path))
            raise extends.fault(f"`extends` goes round in a circle: {circle}.")
        base.pop("name", None)
        seen, folder = (*seen, path), path.parent
        layers.append(dict(written_from(base, str(path), folder.absolute())))
    return layered(*reversed(layers))


def _parse(path: Path) -> dict[str, Any]:
    text = read_text(path, "scenario file", MEGABYTE)
    too_deep = InputError(f"{path}: this is nested too deeply to be a scenario.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as fault:
        hint = ' Words need quotes, as in key = "word".' if "Invalid value" in str(fault) else ""
        raise InputError(f"{path}: this is not valid TOML: {fault}.{hint}") from None
