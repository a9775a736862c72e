"""Reading a stored study."""

import re
from pathlib import Path

from simkit.errors import InputError
from simkit.runs.storage.stored import DamagedPart, StoredRun, open_run, read_any_manifest
from simkit.runs.storage.study_manifest import StudyManifest, Variant

RUNS = "runs"


class StoredStudy:
    def __init__(self, folder: Path, manifest: StudyManifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._runs: dict[tuple[str, int, str], StoredRun] = {}

    def run_of(self, variant: Variant) -> StoredRun:
        """Its games, under its label. A study that was cut short may hold fewer than it wanted."""
        if not re.fullmatch(r"[\w-]+", variant.folder or ""):
            raise InputError(f"{self.folder}: the manifest is damaged; `{variant.label}` names no run")
        key = (str(variant.folder), variant.games, variant.label)
        if key not in self._runs:
            try:
                self.remember(variant, open_run(self.folder / RUNS / str(variant.folder)))
            except InputError as fault:
                raise DamagedPart(f"{fault}. Give the study's command again to play it afresh.") from None
        return self._runs[key]

    def remember(self, variant: Variant, run: StoredRun) -> None:
        key = (str(variant.folder), variant.games, variant.label)
        self._runs[key] = run.first_games(variant.games, variant.label)

    def variants(self, *parts: str) -> list[Variant]:
        """Those whose role is in one of these parts, or else all."""
        return [variant for variant in self.manifest.variants if not parts or variant.role.part in parts]

    def played(self, *parts: str) -> list[tuple[Variant, StoredRun]]:
        return [(variant, self.run_of(variant)) for variant in self.variants(*parts) if variant.folder]


def open_stored(folder: Path) -> StoredRun | StoredStudy:
    manifest = read_any_manifest(folder)
    return (
        StoredStudy(folder, manifest) if isinstance(manifest, StudyManifest) else StoredRun(folder, manifest)
    )
