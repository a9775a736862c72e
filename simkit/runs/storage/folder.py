"""Claiming a folder: what it holds, whether a run may go on there, and keeping other processes out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from simkit.errors import InputError
from simkit.runs.storage.clearing import LOCK, remove_contents, remove_report
from simkit.runs.storage.manifest import MANIFEST, OTHER_RANDOMNESS, OTHER_VALUES, Manifest
from simkit.runs.storage.stored import read_any_manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.runs.storage.writing import RunWriter
from simkit.whole_files import DRAFT_SUFFIX

_LEFT_BY_FILE_BROWSERS = (".DS_Store", "Thumbs.db", "desktop.ini")
WAYS_OUT = "choose another --out, or replace it with --overwrite"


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
    game = stored.game.model_copy(
        update=wanted.game.model_dump(include={"values_digest", "ingredients", "lacks_a_bot"})
    )
    progress = {"complete": same, "stories": stored.stories if same else {}}
    return stored.model_copy(update={"scenario": scenario, "game": game, **progress})


@contextmanager
def claim(folder: Path, wanted: Manifest, overwrite: bool, keep_more: bool) -> Iterator[RunWriter]:
    with locked(folder):
        manifest = check_folder(folder, wanted, overwrite, keep_more)
        if overwrite:
            remove_report(folder)
            remove_contents(folder, stored_in(folder))
        writer = RunWriter(folder, manifest)
        try:
            yield writer
        except BaseException:
            with suppress(OSError):  # the disk may be why it stopped
                writer.save()
            raise
        writer.save()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The operating system holds the lock, so it ends with the process that took it."""
    lock = filelock.FileLock(folder / LOCK, blocking=False)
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
        if name not in (LOCK, *_LEFT_BY_FILE_BROWSERS)
        and not (name.startswith(f".{MANIFEST}.") and name.endswith(DRAFT_SUFFIX))
    ]


def _difference(stored: Manifest, wanted: Manifest) -> str | None:
    before, now = stored.fixed_settings, wanted.fixed_settings
    was, game = stored.game, wanted.game
    if before != now:
        before, now = stored.scenario.flattened() | before, wanted.scenario.flattened() | now
        keys = {**wanted.fixed_settings, **stored.fixed_settings}
        key = next(key for key in keys if before.get(key) != now.get(key))
        return f"with other settings (`{key}` was {before.get(key)} and is now {now.get(key)})"
    if stored.randomness != wanted.randomness:
        return f"that was played by {OTHER_RANDOMNESS}"
    if was.version != game.version or was.player_versions != game.player_versions:
        return f"that was played by another version of {game.title} or of its players"
    if stored.code != wanted.code:
        return f"that was played by other code or other data files for {game.title} or its strategies"
    if was.had_other_values(game.values_digest):
        return f"that was played from other data ({OTHER_VALUES} now)"
    return None
