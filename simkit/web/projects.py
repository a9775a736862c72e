"""A game or scenario with its edits, kept in simkit's cache so that a restart loses none of them."""

import hashlib
import os
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from simkit.compiler.cache_folder import cache_folder
from simkit.whole_files import write_atomically

Edits = dict[str, Any]  # by `--set` key. None takes a key out of the scenario
R = TypeVar("R", bound=BaseModel)

_MOST_UNDONE = 200


class Variant(BaseModel):
    source: str  # an installed game's name, or a file from the studio's folder
    edits: Edits = {}


class Pin(BaseModel):
    variant: Variant
    run: str  # the folder in the cache that holds its games


class Deal(BaseModel):
    """A game that someone is playing. The page never gets this: the seed would give every card away."""

    variant: Variant
    seat: int
    strategies: list[str]
    seed: int
    code: str = ""  # identifies the rules and cards that its moves were made with
    moves: list[str] = []


class Project(BaseModel):
    variant: Variant
    past: list[Edits] = []
    future: list[Edits] = []
    pin: Pin | None = None
    deal: Deal | None = None

    def edited(self, edits: Edits, *, continuing: bool = False) -> None:
        """An edit that is `continuing` the last, as a drag does, is undone with it."""
        if edits != self.variant.edits:
            self.past = self.past if continuing else [*self.past, self.variant.edits][-_MOST_UNDONE:]
            self.variant, self.future = Variant(source=self.variant.source, edits=edits), []

    def travel(self, way: Literal["undo", "redo"]) -> None:
        taken, given = (self.past, self.future) if way == "undo" else (self.future, self.past)
        if taken:
            given.append(self.variant.edits)
            self.variant = Variant(source=self.variant.source, edits=taken.pop())


class Preferences(BaseModel):
    source: str | None = None  # that was open last
    theme: Literal["system", "light", "dark"] = "system"


class Shelf:
    """What the cache holds for one folder."""

    def __init__(self, folder: Path) -> None:
        self.path = cache_folder().absolute() / "studio" / _digest(str(folder))

    def project(self, source: str) -> Project:
        return self._read(_digest(source), Project) or Project(variant=Variant(source=source))

    def preferences(self) -> Preferences:
        return self._read("preferences", Preferences) or Preferences()

    def keep(self, record: Project | Preferences) -> None:
        name = _digest(record.variant.source) if isinstance(record, Project) else "preferences"
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(self.path / f"{name}.json", record.model_dump_json().encode())

    def _read(self, name: str, kind: type[R]) -> R | None:
        try:
            return kind.model_validate_json((self.path / f"{name}.json").read_bytes())
        except (OSError, ValidationError):
            return None


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]
