"""Trained players, and trainings that were cut short, in the user's cache. Losing it costs only time."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from simkit.compiler.cache_folder import cache_folder, forget_unused, mark_used
from simkit.errors import InputError
from simkit.held_files import remove_file
from simkit.learning.course import Course
from simkit.learning.trainer import Trainer
from simkit.players.learned.weights import UNREADABLE, Weights, packed, read_weights, unpacked
from simkit.whole_files import write_atomically

_SECONDS_BETWEEN_CHECKPOINTS = 3.0
_MOST_IN_MEMORY = 12

_recent: dict[Path, Weights] = {}


def cached_or_trained(
    key: str, course: Course, threads: int, progress: Callable[[int, int], None]
) -> Weights:
    """`key` stands for the whole course. `progress` gets the decisions done, and those wanted."""
    file = cache_folder() / "players" / f"{key}.npz"
    weights = _recent.pop(file, None) or _read(file, course)
    if weights is None:
        unfinished = file.with_suffix(".unfinished")
        weights = _train(course, threads, progress, unfinished)
        with suppress(OSError):
            write_atomically(file, weights.to_bytes())
            remove_file(unfinished)
            forget_unused(file.parent.iterdir())
    _recent[file] = weights
    for old in list(_recent)[:-_MOST_IN_MEMORY]:
        del _recent[old]
    return weights


def _read(file: Path, course: Course) -> Weights | None:
    with suppress(OSError, InputError):
        weights = read_weights(file.read_bytes(), file, course.table.book, course.table.players)
        mark_used(file)
        return weights
    return None


def _train(course: Course, threads: int, progress: Callable[[int, int], None], unfinished: Path) -> Weights:
    with Trainer(course, threads) as trainer:
        with suppress(*UNREADABLE):
            trainer.resume(unpacked(unfinished.read_bytes()))
        saved_at = time.monotonic()
        while trainer.done < trainer.batches:
            progress(course.decisions * trainer.done // trainer.batches, course.decisions)
            trainer.train_batch()
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                with suppress(OSError):
                    write_atomically(unfinished, packed(trainer.checkpoint(), compressed=False))
                saved_at = time.monotonic()
        progress(course.decisions, course.decisions)
        return trainer.weights()
