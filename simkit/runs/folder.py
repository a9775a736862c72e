"""Claiming a run's folder, and adding to it so that a crash at any moment loses nothing that is listed."""

import re
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from simkit.errors import InputError
from simkit.runs.chunks import Played
from simkit.runs.files import DRAFT_SUFFIX, write_atomically
from simkit.runs.manifest import MANIFEST, Chunk, Manifest, Part
from simkit.runs.parquet import DETAIL_TABLES, TABLES
from simkit.runs.stored import DamagedPart, StoredRun, part_path, read_any_manifest
from simkit.runs.study_manifest import StudyManifest
from simkit.runs.tally import Tally

_LOCK = ".lock"
_LEFT_BY_FILE_BROWSERS = (".DS_Store", "Thumbs.db", "desktop.ini")
_SECONDS_BETWEEN_SAVES = 1.0
WAYS_OUT = "choose another --out, or replace it with --overwrite"


class RunWriter:
    """Parts are written first and the manifest after, so a part that it does not list is a leftover."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.tally = Tally()
        self._saved_at = 0.0
        self._keep_sound_chunks()
        self.save()
        listed = {part_path(folder, table, chunk.first) for chunk in manifest.chunks for table in chunk.parts}
        remove_parts(folder, keep=listed)

    def missing(self) -> list[range]:
        starts = [0, *(chunk.first + chunk.count for chunk in self.manifest.chunks)]
        stops = [*(chunk.first for chunk in self.manifest.chunks), self.manifest.scenario.games]
        return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]

    def add(self, played: Played) -> None:
        task = played.task
        for table, data in played.parts.items():
            write_atomically(part_path(self.folder, table, task.first), data)
        parts = {table: Part(size=len(data), crc32=zlib.crc32(data)) for table, data in played.parts.items()}
        self.manifest.chunks.append(
            Chunk(first=task.first, count=task.count, engine=task.engine, parts=parts)
        )
        self.tally.add(played.tally)
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        self.manifest.chunks.sort(key=lambda chunk: chunk.first)
        write_atomically(
            self.folder / MANIFEST, self.manifest.model_dump_json(indent=1).encode(), durable=True
        )
        self._saved_at = time.monotonic()

    def _keep_sound_chunks(self) -> None:
        stored, sound = StoredRun(self.folder, self.manifest), []
        for chunk in self.manifest.chunks:
            try:
                self.tally.add(stored.tally_of(chunk))
            except DamagedPart:
                continue
            sound.append(chunk)
        self.manifest.chunks = sound
        self.manifest.complete &= not self.missing()


def stored_in(folder: Path) -> Manifest | StudyManifest | None:
    """None for a new or empty folder. Refuses one that holds anything but simkit's results."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out needs a folder")
    if (folder / MANIFEST).exists():
        return read_any_manifest(folder)
    if others := _other_files(folder):
        raise InputError(
            f"{folder} holds something that is not a simkit run ({others[0]}); choose a new or empty folder"
        )
    return None


def check_folder(folder: Path, wanted: Manifest, overwrite: bool, keep_more: bool = False) -> Manifest:
    """The manifest to go on from. Writes nothing, and refuses a folder that holds anything else."""
    stored = stored_in(folder)
    if stored is None or overwrite:
        return wanted
    if isinstance(stored, StudyManifest):
        raise InputError(f"{folder} holds the results of `simkit {stored.kind}`; {WAYS_OUT}")
    if difference := _difference(stored, wanted):
        raise InputError(f"{folder} holds a run {difference}; {WAYS_OUT}")
    reached, games = stored.games_reached, wanted.scenario.games
    if reached > games and not keep_more:
        raise InputError(
            f"{folder} holds a run of {reached:,} games, more than the {games:,} asked for; {WAYS_OUT}"
        )
    # Games already played under these settings stand, whatever the run is now called.
    scenario = wanted.scenario.model_copy(update={"games": max(games, reached)})
    same = stored.complete and stored.scenario.games == scenario.games
    return stored.model_copy(
        update={"scenario": scenario, "complete": same, "stories": stored.stories if same else {}}
    )


@contextmanager
def claim(folder: Path, wanted: Manifest, overwrite: bool, keep_more: bool) -> Iterator[RunWriter]:
    with locked(folder):
        manifest = check_folder(folder, wanted, overwrite, keep_more)
        if overwrite:
            remove_stored(folder)
        writer = RunWriter(folder, manifest)
        try:
            yield writer
        finally:
            writer.save()


def remove_stored(folder: Path) -> None:
    """Remove a run's or study's own files, and no others. Its manifest stays until it is replaced."""
    remove_report(folder)
    remove_parts(folder, keep=set())
    if isinstance(stored_in(folder), StudyManifest):
        for run in (folder / "runs").glob("[0-9a-f]" * 16 + "*"):
            if run.is_dir() and not run.is_symlink():
                remove_report(run)
                remove_parts(run, keep=set())
                for name in (MANIFEST, _LOCK):
                    (run / name).unlink(missing_ok=True)
                _remove_if_empty(*run.iterdir(), run)


def remove_parts(folder: Path, keep: set[Path]) -> None:
    for draft in folder.glob(f".{MANIFEST}.*{DRAFT_SUFFIX}"):
        draft.unlink()
    for table in TABLES + DETAIL_TABLES:
        for pattern in ("part-" + "[0-9]" * 12 + ".parquet", f".part-*{DRAFT_SUFFIX}"):
            for path in set((folder / table).glob(pattern)) - keep:
                path.unlink()


def _remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The operating system holds the lock, so it ends with the process that took it."""
    lock = filelock.FileLock(folder / _LOCK, blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"another simkit process is writing to {folder}; wait, or choose another --out"
        ) from None
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}; choose another --out") from None
    try:
        yield
    finally:
        lock.release()


def _other_files(folder: Path) -> list[str]:
    names = sorted(path.name for path in folder.iterdir()) if folder.exists() else []
    return [
        name
        for name in names
        if name not in (_LOCK, *_LEFT_BY_FILE_BROWSERS)
        and not (name.startswith(f".{MANIFEST}.") and name.endswith(DRAFT_SUFFIX))
    ]


def _difference(stored: Manifest, wanted: Manifest) -> str | None:
    before, now = stored.fixed_settings, wanted.fixed_settings
    for key in {**now, **before}:
        if before.get(key) != now.get(key):
            return f"with other settings (`{key}` was {before.get(key)} and is now {now.get(key)})"
    if stored.code != wanted.code:
        return f"that was played by other code for {wanted.game.title} or its strategies"
    return None


def remove_report(folder: Path) -> None:
    """A report on the run that is being replaced would be taken for one on the new run."""
    markdown = folder / "report.md"
    charts = (
        re.findall(r"\((charts/[\w-]+\.png)\)", markdown.read_text("utf-8", "replace"))
        if markdown.is_file()
        else []
    )
    for name in (*charts, "report.md", "report.html", "estimates.csv", "differences.csv", "cells.csv"):
        (folder / name).unlink(missing_ok=True)
