"""Turn a failure inside a kernel into a message about the game."""

from collections.abc import Iterator
from contextlib import contextmanager

from simkit.engine.table import Table
from simkit.errors import RunError


@contextmanager
def explain_compile_errors(table: Table) -> Iterator[None]:
    yield


def explain_fault(table: Table, seed: int, game: int, error: Exception) -> RunError:
    return RunError(f"{table.book.title} failed in game {game:,} of seed {seed}: {error}")
