"""A variant as a scenario file and a sheet of its cards, which the command line plays to the same figures."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from simkit.compiler.cache_folder import cache_folder
from simkit.contract.options import nested
from simkit.errors import InputError, RunError
from simkit.held_files import remove_file
from simkit.new_files import write_new
from simkit.runs.storage.manifest import new_manifest
from simkit.scenario.deck_lists.writing import deck_csv
from simkit.scenario.loading import load_scenario
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import under
from simkit.scenario.resolve import MAX_NAME
from simkit.scenario.strategies import spec_of
from simkit.scenario.writing.naming import safe_name
from simkit.shell import command_line
from simkit.web.jobs.describing import relative_spec
from simkit.web.jobs.job import Job
from simkit.web.jobs.variants import Variant, load_variant
from simkit.whole_files import write_atomically

_WRITTEN_APART = ("name", "game", "cards", "sweep", "tune")


def save(job: Job, variant: Variant, name: str, replace: bool) -> dict[str, Any]:
    """Gives the `files` that it wrote, or, unless told to `replace` them, those that are `taken`."""
    if not 0 < len(name := name.strip()) <= MAX_NAME:
        raise InputError(f"Give it a name of up to {MAX_NAME} characters.")
    scenario, stem = load_variant(variant), safe_name(name)
    document, file, sheet = _document(scenario, name), Path(f"{stem}.toml"), Path(f"{stem}.csv")
    contents = {}
    if any(scenario.cards.values()):
        contents[sheet] = deck_csv(scenario.cards, scenario.attributes)
        document["decks"] = [sheet.name]
    elif scenario.cards:
        document["decks"] = []
    _require_same_games(scenario, document, contents.get(sheet))
    contents[file] = tomli_w.dumps(document).encode()

    if (taken := [each.name for each in reversed(contents) if os.path.lexists(each)]) and not replace:
        return {"taken": taken}
    _write_all(contents, replace)
    return {
        "files": [each.name for each in reversed(contents)],
        "command": command_line(["simkit", "run", file.name]),
    }


def _document(scenario: Scenario, name: str) -> dict[str, Any]:
    """Only what was written is kept, so that other settings still follow the game's defaults."""
    book, written = scenario.book, scenario.written
    game = Path(os.path.relpath(book.file)).as_posix() if book.file else book.name
    kept = {key: each.value for key, each in written.items() if key.partition(".")[0] not in _WRITTEN_APART}
    document = {"name": name, "game": game} | nested(kept)
    if "strategies" in document:
        specs = [relative_spec(spec_of(player)) for player in scenario.lineup]
        document["strategies"] = specs[0] if len(set(specs)) == 1 else specs
    for table in ("sweep", "tune"):
        if settings := under(table, written):
            document[table] = {key: each.value for key, each in settings.items()}
    return document


def _require_same_games(scenario: Scenario, document: dict[str, Any], sheet: bytes | None) -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache_folder()) as scratch:
        if sheet:
            (file := Path(scratch, "cards.csv")).write_bytes(sheet)
            document = document | {"decks": [str(file.absolute())]}
        if new_manifest(load_scenario(document)).exact_identity != new_manifest(scenario).exact_identity:
            raise RunError(
                "Nothing was saved: the files would not have played the same games. Your edits are kept."
            )


def _write_all(contents: dict[Path, bytes], replace: bool) -> None:
    """If one cannot be written, the others are put back as they were."""
    before: dict[Path, bytes | None] = {}
    try:
        for file, data in contents.items():
            earlier = file.read_bytes() if replace and file.is_file() and not file.is_symlink() else None
            if replace:
                write_atomically(file, data, durable=True)
            else:
                write_new(file, data)
            before[file] = earlier
    except (OSError, InputError) as fault:
        for written, earlier in before.items():
            if earlier is None:
                remove_file(written)
            else:
                write_atomically(written, earlier, durable=True)
        reason = f"{file} cannot be written: {fault.strerror}." if isinstance(fault, OSError) else fault
        raise InputError(f"Nothing was saved. {reason}") from None
