"""Reading a stored run."""

import json
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simkit.engine.results import Results
from simkit.errors import InputError, RunError, suggest
from simkit.runs.move_mix import mix_of
from simkit.runs.storage.first_release import add_timer_option
from simkit.runs.storage.manifest import FORMAT, MANIFEST, TALLIES, Chunk, Manifest
from simkit.runs.storage.parquet import (
    DETAIL_TABLES,
    TABLES,
    column_names,
    decode,
    decode_results,
    numbers_in,
)
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.runs.tally import Tally, tally_results

if TYPE_CHECKING:
    import pandas as pd


class DamagedPart(RunError):
    """A stored file is missing, or is not what was written."""


def part_path(folder: Path, table: str, chunk: Chunk) -> Path:
    if table == TALLIES:
        return folder / table / f"games-{chunk.first:012d}-{chunk.first + chunk.count:012d}.json"
    return folder / table / f"part-{chunk.first:012d}.parquet"


class StoredRun:
    """Every part is checked against the manifest as it is read."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest

    @cached_property
    def tally(self) -> Tally:
        total = Tally()
        for chunk in self.manifest.chunks:
            total.add(self.tally_of(chunk))
        return total

    def tally_of(self, chunk: Chunk) -> Tally:
        if TALLIES in chunk.parts:
            return Tally.from_json(self._read(chunk, TALLIES))
        rotate, game = self.manifest.scenario.rotate, self.manifest.game
        results = self.results_of(chunk)
        tally = tally_results(results, rotate, game.low_score_wins, game.groups)
        if "moves" in chunk.parts:
            tally.move_mix = mix_of(results, *self.timed_moves(chunk))
        return tally

    def timed_moves(self, chunk: Chunk) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any] | None]:
        """The columns `game`, `options` and `at_once`, which only a game with sealed moves has."""
        moves = self.part(chunk, "moves", ["game", "options", "at_once"])
        # `to_numpy` would import pandas, which a run has no other use for.
        game, options, *at_once = (
            np.from_dlpack(column.combine_chunks()) if len(column) else np.zeros(0, int)
            for column in moves.columns
        )
        return game, options, at_once[0] if at_once else None

    def results_of(self, chunk: Chunk) -> Results:
        self.require_rows(chunk)
        parts = {table: self._read(chunk, table) for table in chunk.parts}
        players, game = self.manifest.scenario.players, self.manifest.game
        return decode_results(parts, chunk.first, players, game).of_games(chunk.first, chunk.count)

    def require_rows(self, *chunks: Chunk) -> None:
        if any(TALLIES in chunk.parts for chunk in chunks):
            raise InputError(
                f"{self.folder} was played with --tallies-only, so it has rows for its detail sample alone"
            )

    def require_own_deals(self) -> None:
        """Intervals that take each game for an independent one would be too narrow."""
        if self.manifest.scenario.replays > 1:
            raise InputError(
                f"the games in {self.folder} share their deals, so only its study can report on them"
            )

    def first_games(self, games: int, name: str | None = None) -> "StoredRun":
        """The run as it would be had only this many games been asked for."""
        whole = self.manifest
        chunks = [
            chunk.model_copy(update={"count": min(chunk.count, games - chunk.first)})
            for chunk in whole.chunks
            if chunk.first < games
        ]
        scenario = whole.scenario.model_copy(update={"games": games, "name": name or whole.scenario.name})
        manifest = whole.model_copy(update={"scenario": scenario, "chunks": chunks})
        manifest.complete = manifest.games_stored == games
        run = StoredRun(self.folder, manifest)
        if manifest.games_stored < whole.games_stored:
            manifest.stories = {}
        elif "tally" in vars(self):
            run.tally = self.tally
        return run

    def part(self, chunk: Chunk, table: str, columns: Sequence[str] | None = None) -> pa.Table:
        data = self._read(chunk, table)
        rows, stop = decode(data, columns), chunk.first + chunk.count
        if stop < self.manifest.scenario.games:
            return rows
        # The last chunk of `first_games` may end part-way through its files.
        return rows.slice(0, int(numbers_in(decode(data, ["game"])["game"]).searchsorted(stop)))

    def chunks_with(self, table: str) -> Iterator[Chunk]:
        return (chunk for chunk in self.manifest.chunks if table in chunk.parts)

    def table(self, name: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """A whole table, in memory."""
        if name not in TABLES + DETAIL_TABLES:
            raise InputError(f"a run has no table `{name}`; {suggest(name, TABLES + DETAIL_TABLES)}")
        self.require_rows(*self.manifest.chunks if name in TABLES else ())
        if not (chunks := list(self.chunks_with(name))):
            raise InputError(f"{self.folder} has no rows in `{name}`; it needs `games` and `detail` above 0")
        if columns is not None:
            columns = [columns] if isinstance(columns, str) else list(columns)
            known = column_names(self._read(chunks[0], name))
            for column in columns:
                if column not in known:
                    raise InputError(f"`{name}` has no column `{column}`; {suggest(str(column), known)}")
        return pa.concat_tables([self.part(chunk, name, columns) for chunk in chunks]).to_pandas()

    def _read(self, chunk: Chunk, table: str) -> bytes:
        path, expected = part_path(self.folder, table, chunk), chunk.parts[table]
        try:
            data = path.read_bytes() if path.stat().st_size == expected.size else b""
            if len(data) == expected.size and zlib.crc32(data) == expected.crc32:
                return data
            fault = "is damaged"
        except FileNotFoundError:
            fault = "is missing"
        raise DamagedPart(
            f"{path} {fault}. Give the command that played it again to play those games afresh."
        )


def open_run(folder: Path) -> StoredRun:
    manifest = read_any_manifest(folder)
    if isinstance(manifest, StudyManifest):
        raise InputError(
            f"{folder} holds a `{manifest.kind}` study, not one run; its runs are in {folder / 'runs'}"
        )
    return StoredRun(folder, manifest)


def read_any_manifest(folder: Path) -> Manifest | StudyManifest:
    path = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder; give the folder that `simkit run` printed")
    if not path.is_file():
        raise InputError(f"{folder} holds no simkit run: it has no {MANIFEST}")
    try:
        document = json.loads(path.read_bytes())
        if "simkit" not in document["versions"]:
            raise KeyError("simkit")
        if document["format"] > FORMAT:
            raise InputError(
                f"{folder} is stored in format {document['format']}, and this simkit reads formats up to "
                f"{FORMAT}; upgrade simkit to open it"
            )
        if document["kind"] != "run":
            return StudyManifest.model_validate(document)
        add_timer_option(document)
        return Manifest.model_validate(document)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{path} is damaged, or is not the manifest of a simkit run") from None
