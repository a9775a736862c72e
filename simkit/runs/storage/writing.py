"""Adding to a run, so that a crash at any moment loses nothing that its manifest lists."""

import time
import zlib
from collections.abc import Mapping
from pathlib import Path

from simkit.held_files import remove_file
from simkit.runs.chunks import Played
from simkit.runs.storage.clearing import remove_parts
from simkit.runs.storage.manifest import MANIFEST, TALLIES, Chunk, Manifest, Part
from simkit.runs.storage.players import weights_path
from simkit.runs.storage.stored import DamagedPart, StoredRun, part_path
from simkit.runs.tally import Tally
from simkit.whole_files import write_atomically

_SECONDS_BETWEEN_SAVES = 1.0


class RunWriter:
    """Parts are written first and the manifest after, so a part that it does not list is a leftover.

    Games that have no rows are counted into one chunk that grows, which keeps the manifest small.
    """

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.tally = Tally()
        self._counted = Tally()
        self._counted_from, self._counted_by = 0, ""
        self._saved_at = 0.0
        self._keep_sound_chunks()
        self.save()
        parts = {part_path(folder, table, c) for c in manifest.chunks for table in c.parts}
        remove_parts(folder, parts | {weights_path(folder, digest) for digest in manifest.weights.values()})

    def missing(self) -> list[range]:
        starts = [0, *(chunk.first + chunk.count for chunk in self.manifest.chunks)]
        stops = [*(chunk.first for chunk in self.manifest.chunks), self.manifest.scenario.games]
        return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]

    def add(self, played: Played) -> None:
        task = played.task
        if played.parts:
            self.manifest.chunks.append(self._written(task.first, task.count, task.engine, played.parts))
        else:
            # Merged apart and swapped in whole, since Ctrl-C may come at any line and is followed by `save`.
            merged = Tally()
            merged.add(self._counted)
            merged.add(played.tally)
            self._counted_from, self._counted_by = task.first - self._counted.games, task.engine
            self._counted = merged
        self.tally.add(played.tally)
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        manifest = self.manifest
        outdated = [c for c in manifest.chunks if TALLIES in c.parts and c.count != self._counted.games]
        chunks = [chunk for chunk in manifest.chunks if chunk not in outdated]
        if self._counted.games and not any(TALLIES in chunk.parts for chunk in chunks):
            parts = {TALLIES: self._counted.to_json()}
            chunks.append(self._written(self._counted_from, self._counted.games, self._counted_by, parts))
        manifest.chunks = sorted(chunks, key=lambda chunk: chunk.first)
        write_atomically(self.folder / MANIFEST, manifest.model_dump_json(indent=1).encode(), durable=True)
        for chunk in outdated:
            remove_file(part_path(self.folder, TALLIES, chunk))
        self._saved_at = time.monotonic()

    def _written(self, first: int, count: int, engine: str, parts: Mapping[str, bytes]) -> Chunk:
        sums = {table: Part(size=len(data), crc32=zlib.crc32(data)) for table, data in parts.items()}
        chunk = Chunk(first=first, count=count, engine=engine, parts=sums)
        for table, data in parts.items():
            # A tally holds a whole run's work, so it must outlast a power cut that takes its predecessor.
            write_atomically(part_path(self.folder, table, chunk), data, durable=table == TALLIES)
        return chunk

    def _keep_sound_chunks(self) -> None:
        stored, sound = StoredRun(self.folder, self.manifest), []
        for chunk in self.manifest.chunks:
            try:
                tally = stored.tally_of(chunk)
            except DamagedPart:
                continue
            sound.append(chunk)
            self.tally.add(tally)
            if TALLIES in chunk.parts:
                self._counted, self._counted_from, self._counted_by = tally, chunk.first, chunk.engine
        self.manifest.chunks = sound
        self.manifest.complete &= not self.missing()
