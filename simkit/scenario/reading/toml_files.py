"""Scenario files, and the chain of files that they extend."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.scenario.reading.decoding import decode_text
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.text_files import MEGABYTE, read_bytes
from simkit.scenario.reading.toml_text import parse_toml
from simkit.scenario.reading.written import Written, layered, written_from

MAX_EXTENDS = 20


def read_scenario_file(path: Path) -> Written:
    values, encoding = _parse(path)
    return with_bases({"name": path.stem, **values}, str(path), path.parent, (path,), encoding)


def with_bases(
    values: Mapping[str, Any], origin: str, folder: Path, seen: tuple[Path, ...] = (), encoding: str = ""
) -> Written:
    """These settings, on top of those that they extend. A name is not inherited."""
    layers = [dict(written_from(values, origin, folder.absolute(), encoding))]
    while extends := layers[-1].pop("extends", None):
        path = folder / local_path(extends.text(), folder)
        if len(layers) > MAX_EXTENDS:
            raise extends.fault(f"`extends` may go at most {MAX_EXTENDS} files deep.")
        try:
            base, encoding = _parse(path)
        except InputError as fault:
            raise extends.fault(f"`extends`: {fault}") from None
        if any(os.path.realpath(path) == os.path.realpath(earlier) for earlier in seen):
            circle = " -> ".join(file.name for file in (*seen, path))
            raise extends.fault(f"`extends` goes round in a circle: {circle}.")
        base.pop("name", None)
        seen, folder = (*seen, path), path.parent
        layers.append(dict(written_from(base, str(path), folder.absolute(), encoding)))
    return layered(*reversed(layers))


def _parse(path: Path) -> tuple[dict[str, Any], str]:
    """The file's values, and its encoding if that had to be assumed."""
    data = read_bytes(path, "scenario file", MEGABYTE)
    try:
        text, encoding, assumed = decode_text(data)
        return parse_toml(text), encoding if assumed else ""
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None
