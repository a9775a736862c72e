"""A study's `manifest.json`. A study is a question, and a folder of ordinary runs that answer it."""

from typing import Any

from pydantic import BaseModel

from simkit.runs.storage.manifest import FORMAT


class Variant(BaseModel):
    """One run of a study, or a scenario that could not be dealt."""

    label: str
    changes: dict[str, Any] = {}  # from the study's own scenario, by `--set` key
    role: dict[str, Any] = {}  # what the study uses it for
    folder: str | None = None  # its name under `runs/`
    games: int = 0  # the study uses this many from the start of that run, which may hold more
    refusal: str | None = None


class StudyManifest(BaseModel):
    format: int = FORMAT
    kind: str  # the command that made it
    complete: bool = False
    name: str
    question: dict[str, Any]  # a study is resumed only with the same one
    command: str | None  # that makes it again; None where Python objects were given
    versions: dict[str, str]
    variants: list[Variant] = []
    notes: dict[str, Any] = {}  # what else its kind needs to remember

    def variant(self, label: str) -> Variant:
        return next(variant for variant in self.variants if variant.label == label)
