"""Play a scenario into a folder, going on from whatever the folder already holds."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simkit.engine.simulator import Simulator
from simkit.engine.spot_checks import Checked
from simkit.errors import InputError, RunError, suggest
from simkit.learning.coaching import Coach
from simkit.runs.movers import sample_movers
from simkit.runs.narrating import example_stories
from simkit.runs.planning import Planner
from simkit.runs.storage.folder import WAYS_OUT, check_folder, claim
from simkit.runs.storage.manifest import Manifest, new_manifest
from simkit.runs.storage.players import store_weights, stored_weights
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.writing import RunWriter
from simkit.runs.tally_kernels import compile_tallying
from simkit.runs.timing_sample import sample_mix
from simkit.runs.upgrade_check import require_same_games
from simkit.runs.workers.shipping import Shipment, pack
from simkit.runs.workers.threads import Threads
from simkit.scenario.model import Scenario
from simkit.verifying.conformance import verify_before_running

if TYPE_CHECKING:
    from simkit.runs.workers.cluster import Cluster

ENGINES = ("auto", "general", "lanes")
MAX_THREADS = 1024


@dataclass(frozen=True)
class Execution:
    """How games are played. Nothing here changes a row."""

    threads: int | None = None  # every core
    engine: str = "auto"
    progress: Callable[[str, int, int], None] | None = None  # (label, games done, games wanted)
    chunk_games: int | None = None  # sized by the pace of play
    scheduler: Any = None  # a Dask scheduler's address, or a `Client`
    check_every_move: bool = False
    is_verified: bool = False  # these rules and players have passed the check before a run, in other seats
    training_progress: Callable[[str, int, int], None] | None = None  # the same, in decisions

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise InputError(f"there is no engine `{self.engine}`; {suggest(str(self.engine), ENGINES)}")
        if self.threads is not None and not (
            isinstance(self.threads, int) and 1 <= self.threads <= MAX_THREADS
        ):
            raise InputError(f"`threads` must be a whole number from 1 to {MAX_THREADS}, not {self.threads}")

    @property
    def workers(self) -> int:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.threads or usable or 1

    @property
    def coach(self) -> Coach:
        return Coach(self.workers, self.training_progress)

    @cached_property
    def cluster(self) -> "Cluster | None":
        if self.scheduler is None:
            return None
        from simkit.runs.workers.cluster import cluster_at

        cluster = cluster_at(self.scheduler)
        cluster.muster()
        return cluster

    def engine_for(self, scenario: Scenario) -> str:
        if self.engine == "general":
            return "general"
        reason = "they cannot check every move" if self.check_every_move else scenario.table.why_not_lanes()
        if reason and self.engine == "lanes":
            raise InputError(f"lanes cannot play this scenario: {reason}. Use `--engine auto` or `general`.")
        return "general" if reason else "lanes"


DEFAULT_EXECUTION = Execution()


@dataclass(frozen=True)
class Ready:
    simulator: Simulator
    engine: str
    shipment: Shipment | None  # for a cluster


def get_ready(scenario: Scenario, execution: Execution) -> Ready:
    """Verify and compile. Whatever can be refused is refused here, before anything is written."""
    engine = execution.engine_for(scenario)
    shipment = pack(scenario) if execution.cluster else None
    if not execution.is_verified:
        verify_before_running(scenario, meanwhile=compile_tallying)
    simulator = Simulator(scenario.table, scenario.seed, scenario.games)
    simulator.prepare(lanes=engine == "lanes")
    return Ready(simulator, engine, shipment)


def execute(
    scenario: Scenario,
    folder: Path,
    execution: Execution = DEFAULT_EXECUTION,
    *,
    overwrite: bool = False,
    in_study: bool = False,
) -> StoredRun:
    """A run `in_study` narrates no games, and its folder may hold more of them than are asked for."""
    wanted = new_manifest(scenario)
    earlier = check_folder(folder, wanted, overwrite, in_study)
    scenario = _with_trained_players(scenario, folder, earlier, execution)
    ready = get_ready(scenario, execution)
    with Threads(ready.simulator, execution.workers) as threads:
        if earlier.build != wanted.build:
            threads.call(require_same_games, StoredRun(folder, earlier))
        with keeping_what_is_stored(folder), claim(folder, wanted, overwrite, in_study) as writer:
            writer.manifest.build = wanted.build
            writer.manifest.weights = store_weights(folder, scenario)
            writer.manifest.move_mix = threads.call(sample_mix, writer.manifest)
            _play_missing(scenario, writer, threads, ready, execution)
            writer.manifest.movers = threads.call(sample_movers, scenario, writer.manifest.movers)
            if not (in_study or writer.manifest.stories):
                writer.manifest.stories = threads.call(example_stories, writer.tally.examples())
            writer.manifest.complete = True
    run = StoredRun(folder, writer.manifest)
    run.tally = writer.tally
    # Counts cannot be taken apart again.
    return run if scenario.tallies_only else run.first_games(scenario.games)


def _with_trained_players(scenario: Scenario, folder: Path, earlier: Manifest, how: Execution) -> Scenario:
    """A run goes on with the players that began it, since another machine would train others."""
    if not any(player.is_untrained for player in scenario.lineup):
        return scenario
    if how.engine_for(scenario) and how.cluster:
        pack(scenario)  # what would be refused is refused before the wait
    try:
        return how.coach.seated(scenario, stored_weights(folder, earlier, scenario.book))
    except InputError as fault:
        if not earlier.weights:
            raise
        scenario = how.coach.seated(scenario)
        if {p.label: p.weights.digest for p in scenario.lineup if p.weights} == earlier.weights:
            return scenario
        raise InputError(f"{fault}, and training gives another player here; {WAYS_OUT}") from None


@contextmanager
def keeping_what_is_stored(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(
            f"cannot write to {folder}: {error.strerror or error}. The games stored so far are kept; "
            "give the same command again to go on."
        ) from None


def _play_missing(
    scenario: Scenario, writer: RunWriter, threads: Threads, ready: Ready, how: Execution
) -> None:
    def show_progress() -> None:
        if how.progress:
            how.progress(scenario.name, writer.tally.games, writer.manifest.scenario.games)

    play = partial(how.cluster.play, ready.shipment) if how.cluster and ready.shipment else threads.play
    show_progress()
    missing = writer.missing()
    stored = writer.manifest.spans if how.check_every_move else []  # they may have been played unchecked
    if not (wanted := missing or stored):
        return
    planner = Planner(scenario, ready.engine, (how.cluster or threads).workers, how.chunk_games)
    threads.call(planner.pilot, wanted[0].start, len(wanted[0]))
    with closing(
        play(replace(t, traced=False, rows=False, checked="all") for t in planner.tasks(stored))
    ) as chunks:
        for played in chunks:
            planner.note(played)
    checked: Checked = "all" if how.check_every_move else "some"
    with closing(play(replace(task, checked=checked) for task in planner.tasks(missing))) as chunks:
        for played in chunks:
            planner.note(played)
            writer.add(played)
            show_progress()
