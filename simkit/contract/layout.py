"""A declared record as numpy holds it, sized for one game.

Every number in a record is signed: numba turns a mix of signed and unsigned into a float.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from simkit.contract.attributes import Attributes, Effect, Words, describe_attributes
from simkit.contract.complaints import WrongDeclaration
from simkit.contract.state import (
    Array,
    Declared,
    Dice,
    PerCard,
    PerMove,
    PerSeat,
    Pile,
    Rules,
    State,
    Stream,
    Zone,
)
from simkit.contract.verbs import STEP_FIELDS, STEPS_A_KIND

STREAM = np.dtype([("position", "i8"), ("next_word", "i8")], align=True)
_VECTOR_BYTES = 32
# A `PerSeat` field has room for the most players. A twin with this prefix holds how many there are.
SEATS_OF = "_seats_of_"
# A remembered `PerSeat[int]` is followed at once by a twin, with a bit for each seat that was shown an entry.
SHOWN = "_shown_"


@dataclass(frozen=True)
class Sizes:
    seats: int
    kinds: int
    cards: int
    moves: int = 1
    verbs: int = 0


@dataclass(frozen=True)
class FieldInfo:
    name: str
    item: type
    row: type | None
    declared: Declared

    def __hash__(self) -> int:
        return hash(self.name)  # the checks look fields up at every move

    @property
    def per_seat(self) -> bool:
        return self.row is PerSeat

    @property
    def lists_cards(self) -> bool:
        return self.item in (Zone, Pile)

    @property
    def holds_cards(self) -> bool:
        return self.lists_cards and not self.declared.memo

    @property
    def remembers_entries(self) -> bool:
        return self.declared.remembered and self.item is int

    @cached_property
    def hidden_if(self) -> str:
        """When `seat` cannot see entry `owner` in `state`, as code. It may still remember some cards."""
        audience, same_side = self.declared.seen_by, "state.side[owner] == state.side[seat]"
        if isinstance(audience, int):
            return f"state.side[seat] != {audience}"
        words = {"all": "False", "nobody": "True", "owner": "owner != seat", "others": "owner == seat"}
        conditions = [words.get(audience, f"not {same_side}")]
        conditions += [f"not ({same_side} == {side})" for side in self.declared.acquainted]
        if self.remembers_entries:
            conditions.append(f"not state.{SHOWN}{self.name}[owner] >> seat & 1")
        return " and ".join(conditions)

    @cached_property
    def hidden_from(self) -> Callable[[Any, int, int | None], bool]:
        """hidden_from(state, seat, owner)"""
        return eval(f"lambda state, seat, owner: bool({self.hidden_if})")


class Layout:
    """A declared record, sized for one game."""

    def __init__(self, declaration: type, sizes: Sizes, extra: dict[str, type] | None = None) -> None:
        self.sizes = sizes
        try:
            hints = {**(extra or {}), **get_type_hints(declaration)}
        except NameError as fault:  # in a type that is only now evaluated
            raise WrongDeclaration(str(fault), declaration, fault.name or "") from None
        for base in declaration.__mro__[1:]:
            for name, hint in get_type_hints(base).items():
                if base.__module__ == State.__module__ and hints[name] != hint:
                    raise WrongDeclaration(
                        f"simkit has its own use for `{base.__name__}.{name}`; rename your field",
                        declaration,
                        name,
                    )
        self.fields = [_read_field(declaration, name, hint) for name, hint in hints.items()]

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        parts = []
        for info in self.fields:
            names = (info.name, SHOWN + info.name) if info.remembers_entries else (info.name,)
            parts += [(name, self._item_dtype(info), self._shape(info), info.item is Zone) for name in names]
        plain = _record(parts)
        fields = dict(plain.fields or {})
        if players := players_field(fields):
            fields |= {SEATS_OF + info.name: fields[players] for info in self.fields if info.per_seat}
        formats, offsets = zip(*fields.values(), strict=True)
        twinned = {"names": [*fields], "formats": formats, "offsets": offsets, "itemsize": plain.itemsize}
        return np.dtype(twinned, align=True)  # type: ignore[call-overload]

    def _item_dtype(self, info: FieldInfo) -> Any:
        # Where any cards are remembered, every place says who would see a card come or go.
        watched = any(other.declared.remembered and other.item is Zone for other in self.fields)
        viewers = [("viewers", "i8", (), False)] * watched
        if info.item is Zone:
            kinds, seats = self.sizes.kinds, self.sizes.seats
            cards = [("kinds", "i8", (), False), ("size", "i8", (), False), ("count", "i2", (kinds,), True)]
            # `known` is by seat and then kind. `lacks` marks the kinds that everyone knows it has none of.
            memory = [("known", "i2", (seats * kinds,), False), ("lacks", "i1", (kinds,), False)]
            return _record([*cards, *viewers, *memory * info.declared.remembered])
        if info.item is Pile:
            room = info.declared.holds or self.sizes.cards
            return _record([("size", "i8", (), False), ("cards", "i2", (room,), False), *viewers])
        if info.item is Dice:
            return _record([("size", "i8", (), False), ("showing", "i8", (info.declared.faces + 1,), False)])
        if info.item is Stream:
            return STREAM
        if issubclass(info.item, Attributes):
            return _attributes_record(info.item, self.sizes)
        # numba cannot hold an array of bools in a record.
        return np.dtype(np.int8 if info.item is bool and info.row else info.item)

    def _shape(self, info: FieldInfo) -> tuple[int, ...]:
        if info.row is None:
            return ()
        lengths: dict[type, int] = {
            PerSeat: self.sizes.seats,
            PerCard: self.sizes.kinds,
            PerMove: self.sizes.moves,
        }
        return (lengths.get(info.row) or info.declared.length or 0,)


def _attributes_record(declaration: type, sizes: Sizes) -> np.dtype[Any]:
    """A row for each attribute, and then the steps of all the effects."""
    attributes, fields = describe_attributes(declaration).values(), []
    for info in attributes:
        items: dict[type, Any] = {
            bool: np.int8,
            Words: _record([("size", "i8", (), False), ("count", "i8", (len(info.words),), False)]),
            Effect: _record([("first_step", "i8", (), False), ("amount", "i8", (sizes.verbs,), False)]),
        }
        fields.append((info.field, items.get(info.item, info.item), (sizes.kinds,), False))
    steps = 1 + STEPS_A_KIND * sizes.kinds * sum(info.item is Effect for info in attributes)
    return _record([*fields, *((name, "i8", (steps,), False) for name in STEP_FIELDS)])


def players_field(names: Container[str]) -> str | None:
    """Where a state, or the rules, hold the number of players."""
    return next((name for name in ("_players", "players") if name in names), None)


def _record(fields: list[tuple[str, Any, tuple[int, ...], bool]]) -> np.dtype[Any]:
    """From (name, item, shape, whether it is read in whole vectors, which then start on a boundary)."""
    names, formats, offsets, end, widest = [], [], [], 0, 8
    for name, item, shape, in_vectors in fields:
        dtype = np.dtype((item, shape))
        boundary = _VECTOR_BYTES if in_vectors else dtype.alignment
        names.append(name)
        formats.append(dtype)
        offsets.append(end + -end % boundary)
        end, widest = offsets[-1] + dtype.itemsize, max(widest, boundary)
    return np.dtype(
        {"names": names, "formats": formats, "offsets": offsets, "itemsize": end + -end % widest}, align=True
    )


def _read_field(declaration: type, name: str, hint: Any) -> FieldInfo:
    def wrong(problem: str) -> WrongDeclaration:
        return WrongDeclaration(f"`{declaration.__name__}.{name}` {problem}", declaration, name)

    declared = getattr(declaration, name, Declared())
    if not isinstance(declared, Declared):
        raise wrong("cannot have a starting value: fields start at zero, so set it in `setup`")
    row = get_origin(hint)
    item = get_args(hint)[0] if row in (PerSeat, PerCard, PerMove, Array) else hint
    if isinstance(hint, type) and issubclass(hint, Attributes):
        if name != "cards" or not issubclass(declaration, Rules):
            raise wrong("cannot hold attributes: rules read them as `rules.cards`")
    elif item not in (int, bool, float, Zone, Pile, Dice, Stream):
        raise wrong("must be an int, bool, float, Zone, Pile or Dice, or a PerSeat, PerCard or Array of one")
    if row is Array and not declared.length:
        raise wrong("needs a length: write `= field(length=...)`")
    if declared.seen_by in ("owner", "others", "side") and row is not PerSeat:
        raise wrong(f'has no owner: seen_by="{declared.seen_by}" is for a PerSeat field')
    if declared.purpose and (name, row, item) != (declared.purpose, PerSeat, int):
        raise wrong(f"must be declared as `{declared.purpose}: PerSeat[int]`")
    if declared.means is not None and item is not int:
        raise wrong("holds no whole numbers, so it takes no `means`")
    if declared.remembered and (declared.memo or not (item is Zone or (row, item) == (PerSeat, int))):
        raise wrong("cannot be `remembered`: that is for a Zone or a PerSeat[int]")
    if declared.memo and item not in (Zone, Pile):
        raise wrong("lists no cards: `memo` is for a Zone or a Pile")
    if declared.description is not None:
        rows = (Array,) if declared.labels else (None, PerSeat)
        if item is not int or row not in rows:
            raise wrong(
                "cannot be stored: a column is an int or a PerSeat[int], and a tally is an Array[int]"
            )
    return FieldInfo(name, item, row, declared)
