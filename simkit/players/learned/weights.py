"""A trained player as data: arrays in a zip file, which runs no code when it is read."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from simkit.compiler.primitives.neurons import NEURONS
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records
from simkit.errors import InputError
from simkit.players.learned.senses import KINDS, NO_ROW, senses_dtype
from simkit.players.learned.slots import MOST_NIBBLES, slots_of, view_length
from simkit.plurals import counted

FORMAT = 1
_LOOKUPS = ("seen", "outcome", "change", "details")
_FACTS, _TABLE, _SENSES, _EXTRA = "facts", "table", "senses.", "training."
_MOST_BYTES = 1 << 30
# What numpy and zipfile raise for a file that is cut short, altered, or something else altogether.
UNREADABLE = (ValueError, KeyError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)

Arrays = Mapping[str, NDArray[Any]]


class Facts(BaseModel):
    """What the weights were trained for."""

    format: int = FORMAT
    game: str
    players: int
    shape: str
    goal: str
    decisions: int
    ban: list[str] = []  # the cards that it has learned to do without
    digest: str = ""


def shape_of(book: Rulebook, players: int) -> str:
    """The same for two games only if the same weights mean the same in both."""
    slots = [(slot.name, slot.secret) for slot in slots_of(book, players)]
    return hashlib.sha256(ascii((slots, book.move_names, book.card_names)).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Weights:
    facts: Facts
    table: NDArray[np.int16]
    senses: Arrays  # the fields of a record of `senses_dtype`
    training: Arrays = field(default_factory=dict)  # what it takes to train further; play needs none of it

    @cached_property
    def digest(self) -> str:
        """Of all that decides its moves."""
        arrays = [self.table, *(self.senses[name] for name in sorted(self.senses))]
        return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:24]

    def senses_record(self, book: Rulebook) -> Records:
        record = np.zeros(1, senses_dtype(book))
        for name, values in self.senses.items():
            record[name].reshape(-1)[: values.size] = values.reshape(-1)
        return record

    def at_stage(self, stage: str) -> "Weights":
        """As it was part of the way through its training."""
        earlier = self.training.get(f"stage.{stage}")
        return self if earlier is None else Weights(self.facts, earlier, self.senses)

    @cached_property
    def for_play(self) -> bytes:
        return self.to_bytes(trainable=False)

    def to_bytes(self, trainable: bool = True) -> bytes:
        facts = self.facts.model_copy(update={"digest": self.digest}).model_dump_json()
        arrays: dict[str, Any] = {_FACTS: np.frombuffer(facts.encode(), np.uint8), _TABLE: self.table}
        arrays |= {_SENSES + name: values for name, values in self.senses.items()}
        arrays |= {_EXTRA + name: values for name, values in self.training.items() if trainable}
        return packed(arrays)


def packed(arrays: Arrays, compressed: bool = True) -> bytes:
    file = io.BytesIO()
    (np.savez_compressed if compressed else np.savez)(file, **arrays)  # type: ignore[arg-type]
    return file.getvalue()


def unpacked(data: bytes) -> dict[str, NDArray[Any]]:
    """Raises one of UNREADABLE."""
    if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_BYTES:
        raise ValueError("too large")
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def read_weights(data: bytes, source: object, book: Rulebook, players: int) -> Weights:
    """`source` names the file in messages."""
    damaged = InputError(f"{source} is damaged, or is not a player that `simkit train` saved")
    try:
        arrays = unpacked(data)
        written = json.loads(arrays[_FACTS].tobytes())
        if written["format"] > FORMAT:
            raise InputError(f"{source} was saved by a later simkit; upgrade this one")
        senses, training = (
            {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
            for prefix in (_SENSES, _EXTRA)
        )
        weights = Weights(Facts.model_validate(written), arrays[_TABLE], senses, training)
        if weights.digest != weights.facts.digest:
            raise damaged
        if misfit := _misfit(weights.facts, book, players):
            raise InputError(f"{source} {misfit}; train a player for this scenario with `simkit train`")
        if not _stays_in_bounds(weights, book, players):
            raise damaged
    except InputError:
        raise
    except (*UNREADABLE, TypeError):
        raise damaged from None
    return weights


def is_weights_file(file: Path) -> bool:
    try:
        return {_FACTS, _TABLE} <= unpacked(file.read_bytes()).keys()
    except UNREADABLE:
        return False


def _misfit(facts: Facts, book: Rulebook, players: int) -> str | None:
    if facts.game != book.name:
        return f"was trained for the game `{facts.game}`, not for `{book.name}`"
    if facts.players != players:
        return f"was trained for {counted(facts.players, 'player')}, not for {players}"
    if facts.shape != shape_of(book, players):
        return f"was trained when {book.title} had other cards, moves or fields in its state"
    return None


def _stays_in_bounds(weights: Weights, book: Rulebook, players: int) -> bool:
    """The kernel checks no index, so a file that someone has rewritten must not send it astray."""
    table, senses, slots = weights.table, weights.senses_record(book)[0], view_length(book, players)
    if table.dtype != np.int16 or table.shape[1:] != (NEURONS,) or len(table) < KINDS + 2 * len(book.moves):
        return False
    for name in _LOOKUPS:
        first, top, shift = (senses[name][part].astype(np.int64) for part in ("first", "top", "shift"))
        least = NO_ROW if name in ("change", "details") else 0
        if np.any((first < least) | (top < 0) | (first + top >= len(table)) | (shift < 0) | (shift > 32)):
            return False
    return bool(
        0 <= senses["blocks"] <= slots // NEURONS
        and 0 <= senses["nibbles"] <= MOST_NIBBLES
        and 0 <= senses["first_nibble"] <= slots - MOST_NIBBLES
        and np.all((senses["nibble_slot"] >= 0) & (senses["nibble_slot"] < slots))
    )
