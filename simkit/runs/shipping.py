"""A scenario as plain data for a worker on another machine: no shared disk, and no pickled kernel."""

import hashlib
import json
import os
import tempfile
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from simkit.engine.machine import Machine
from simkit.errors import InputError, RunError
from simkit.rulebooks.finder import find_rulebook
from simkit.rulebooks.source_files import digest_of, run_source_file
from simkit.runs.chunks import Played, Task, play_chunk
from simkit.runs.files import write_atomically
from simkit.scenario.model import Scenario
from simkit.scenario.restore import restore_scenario
from simkit.version import __version__

Files = tuple[tuple[str, bytes], ...]  # a file, then the modules beside it, by their paths from its folder

_PLAYING_LAYERS = ("engine", "runs", "scenario")
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Shipment:
    settings: str  # JSON
    game: str | Files
    digest: str
    strategies: tuple[Files, ...]
    versions: tuple[tuple[str, str], ...]


@cache
def versions_here() -> dict[str, str]:
    """What must match for two machines to give the same rows. Code can change under one number."""
    package = Path(__file__).parents[1]
    sources = (
        file.read_bytes() for layer in _PLAYING_LAYERS for file in sorted((package / layer).glob("*.py"))
    )
    return {"simkit": __version__, "simkit's code": digest_of(sources)[:12], "numba": version("numba")}


def pack(scenario: Scenario) -> Shipment:
    book = scenario.book
    if not (book.installed or book.file):
        raise InputError(
            f"workers cannot be sent a `Game` object; save {book.title} as a .py file, and name that."
        )
    strategies = dict.fromkeys(contender.file for contender in scenario.contenders if contender.file)
    # The number of games and the name are left out, so that a worker keeps its machine as a run grows.
    settings = {**scenario.to_dict(), "name": book.name, "games": 1, "replays": scenario.replays}
    return Shipment(
        json.dumps(settings),
        _files(book.file) if book.file else book.name,
        book.digest,
        tuple(map(_files, strategies)),
        tuple(versions_here().items()),
    )


def _files(path: Path) -> Files:
    sources = run_source_file(path).sources
    return tuple((file.relative_to(path.parent).as_posix(), text) for file, text in sources.items())


def play_shipped(shipment: Shipment, task: Task) -> Played:
    """What a worker runs. It changes nothing but its own caches, so running it twice does no harm."""
    with _unpacking:
        machine = _machine(shipment)
        machine.prepare(lanes=task.engine == "lanes")
    return play_chunk(machine, task)


def refuse_worker(name: object, theirs: dict[str, str], ours: dict[str, str]) -> None:
    for part, wanted in ours.items():
        if theirs.get(part) != wanted:
            has = f"{part} {theirs[part]}" if part in theirs else f"no {part}"
            raise RunError(
                f"the worker `{name}` has {has}, but this machine has {wanted}; install the same on both."
            )


@lru_cache(maxsize=32)
def _machine(shipment: Shipment) -> Machine:
    from distributed import get_worker

    name = get_worker().name
    refuse_worker(name, versions_here(), dict(shipment.versions))  # it may have joined since the run began
    try:
        book = find_rulebook(shipment.game if isinstance(shipment.game, str) else _unpacked(shipment.game))
        refuse_worker(name, {book.name: book.digest[:12]}, {book.name: shipment.digest[:12]})
        scenario = restore_scenario(
            json.loads(shipment.settings), book, [*map(_unpacked, shipment.strategies)]
        )
    except InputError as fault:
        raise RunError(f"the worker `{name}` cannot load the scenario: {fault}", fault.multiline) from None
    return Machine(scenario.table, scenario.seed)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=f"simkit-{os.getpid()}-")


def _unpacked(files: Files) -> Path:
    folder = Path(_scratch().name, hashlib.sha256(repr(files).encode()).hexdigest()[:16])
    for name, text in files:
        if not (folder / name).exists():
            write_atomically(folder / name, text)
    return folder / files[0][0]
