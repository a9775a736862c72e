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

from simkit.engine.simulator import Simulator
from simkit.errors import InputError, RunError
from simkit.loading.finder import find_rulebook
from simkit.loading.source_files import run_source_file
from simkit.players.learned.weights import read_weights
from simkit.runs.chunks import Played, Task, play_chunk
from simkit.runs.storage.manifest import build_here
from simkit.scenario.model import Scenario
from simkit.scenario.restore import book_as_played, restore_scenario
from simkit.version import __version__
from simkit.whole_files import write_atomically

Files = tuple[tuple[str, bytes], ...]  # a file, then its modules and data, by their paths from its folder

_WHAT_IS_SENT = (
    "Workers are sent the data that a file reads from its own folder as it is loaded: "
    'open it at the top level, as `Path(__file__).parent / "points.csv"`.'
)
_unpacking = threading.Lock()


@dataclass(frozen=True)
class Shipment:
    settings: str  # JSON
    game: str | Files
    digest: str
    strategies: tuple[Files, ...]
    strategy_digests: tuple[str, ...]
    values_digest: str
    versions: tuple[tuple[str, str], ...]
    weights: tuple[tuple[str, bytes], ...] = ()  # of learned players, by their labels


@cache
def versions_here() -> dict[str, str]:
    """What must match for two machines to give the same rows."""
    return {"simkit": __version__, "simkit's code": build_here(), "numba": version("numba")}


def pack(scenario: Scenario) -> Shipment:
    book = scenario.book
    if not (book.installed or book.file):
        raise InputError(
            f"workers cannot be sent a `Game` object; save {book.title} as a .py file, and name that."
        )
    strategies = dict.fromkeys(player.file for player in scenario.lineup if player.file)
    # The number of games and the name are left out, so that a worker keeps its machine as a run grows.
    settings = {**scenario.to_dict(), "name": book.name, "games": 1, "replays": scenario.replays}
    return Shipment(
        json.dumps(settings),
        _files(book.file) if book.file else book.name,
        book.digest,
        tuple(map(_files, strategies)),
        _file_digests(scenario),
        scenario.values_digest,
        tuple(versions_here().items()),
        tuple({p.label: p.weights.for_play for p in scenario.lineup if p.weights}.items()),
    )


def _file_digests(scenario: Scenario) -> tuple[str, ...]:
    return tuple(player.digest if player.file else "" for player in scenario.lineup)


def _files(path: Path) -> Files:
    source, folder = run_source_file(path), path.parent
    return tuple(
        (file.relative_to(folder).as_posix(), content)
        for file, content in (source.sources | source.data).items()
        if file.is_relative_to(folder)
    )


def play_shipped(shipment: Shipment, task: Task) -> Played:
    """What a worker runs. It changes nothing but its own caches, so running it twice does no harm."""
    with _unpacking:
        simulator = _simulator(shipment)
        simulator.prepare(lanes=task.engine == "lanes")
    return play_chunk(simulator, task)


def refuse_worker(name: object, theirs: dict[str, str], ours: dict[str, str]) -> None:
    for part, wanted in ours.items():
        if theirs.get(part) != wanted:
            has = f"{part} {theirs[part]}" if part in theirs else f"no {part}"
            raise RunError(
                f"the worker `{name}` has {has}, but this machine has {wanted}; install the same on both."
            )


@lru_cache(maxsize=32)
def _simulator(shipment: Shipment) -> Simulator:
    from distributed import get_worker

    name = get_worker().name
    refuse_worker(name, versions_here(), dict(shipment.versions))  # it may have joined since the run began
    try:
        book = find_rulebook(shipment.game if isinstance(shipment.game, str) else _unpacked(shipment.game))
        if book.installed:
            refuse_worker(name, {book.name: book.digest[:12]}, {book.name: shipment.digest[:12]})
        settings = json.loads(shipment.settings)
        book = book_as_played(settings, book)
        weights = {
            label: read_weights(data, label, book, settings["players"]) for label, data in shipment.weights
        }
        scenario = restore_scenario(settings, book, [*map(_unpacked, shipment.strategies)], weights)
    except InputError as fault:
        advice = f"\n{_WHAT_IS_SENT}" if "not found" in str(fault) or "No such file" in str(fault) else ""
        raise RunError(
            f"the worker `{name}` cannot load the scenario: {fault}{advice}", fault.multiline or bool(advice)
        ) from None
    theirs = book.digest, _file_digests(scenario), scenario.values_digest
    if theirs != (shipment.digest, shipment.strategy_digests, shipment.values_digest):
        raise RunError(
            f"the worker `{name}` loads {book.title} or its strategies with other data than this machine. "
            f"{_WHAT_IS_SENT}"
        )
    return Simulator(scenario.table, scenario.seed)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=f"simkit-{os.getpid()}-")


def _unpacked(files: Files) -> Path:
    folder = Path(_scratch().name, hashlib.sha256(repr(files).encode()).hexdigest()[:16])
    for name, text in files:
        if not (folder / name).exists():
            write_atomically(folder / name, text)
    return folder / files[0][0]
