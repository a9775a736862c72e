"""A study's `manifest.json`. A study is a question, and a folder of ordinary runs that answer it."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, PlainSerializer, ValidationError

from simkit.errors import InputError
from simkit.runs.storage.first_release import STEADY
from simkit.runs.storage.manifest import FORMAT, MANIFEST


class Record(BaseModel, extra="allow"):
    """A study declares the fields in a subclass. Only those that have been set are stored."""

    @classmethod
    def of(cls, stored: "Record") -> Self:
        try:
            return stored if isinstance(stored, cls) else cls.model_validate(_fields_set(stored))
        except ValidationError:
            raise InputError(f"the study's {MANIFEST} is damaged") from None


class Role(Record):
    """What a study uses a run for."""

    part: str = ""


class Notes(Record):
    """What else a study needs to remember."""

    file: str | None = None  # that it wrote beside its report, and that goes when the study is replaced


def _fields_set(record: Record) -> dict[str, Any]:
    return record.model_dump(exclude_unset=True)


AnyRole = Annotated[Role, PlainSerializer(_fields_set)]  # stored with the fields of its subclass


class Variant(BaseModel):
    """One run of a study, or a scenario that could not be dealt."""

    label: str
    changes: dict[str, Any] = {}  # from the study's own scenario, by `--set` key
    role: AnyRole = Role()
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
    timing: int = STEADY  # the edition
    variants: list[Variant] = []
    notes: Annotated[Notes, PlainSerializer(_fields_set)] = Notes()

    def variant(self, label: str) -> Variant:
        return next(variant for variant in self.variants if variant.label == label)
