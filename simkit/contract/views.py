"""Records as uncompiled rules see them.

A view shares the record's memory but hands out Python numbers, so that arithmetic matches compiled
code, and it refuses a value that would not fit where compiled code would silently wrap it. It also
refuses to read the leftovers that lie past the end of a pile or of the legal moves.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from simkit.contract.layout import SEATS_OF, SHOWN
from simkit.contract.misuse import LEFTOVERS, not_a_list, shape_of, square_brackets
from simkit.errors import RuleError, suggest

Records = NDArray[Any]


def view(records: Records, index: int = 0) -> Any:
    """Record number `index` of a structured array, with its fields as attributes."""
    return _view_class(records.dtype)(records[index : index + 1])


def copy_of(records: Records) -> Records:
    """Byte for byte. numpy's own copy goes field by field, and leaves whatever it finds in the gaps."""
    return records.view(np.uint8).copy().view(records.dtype)


def restore(records: Records, copy: Records) -> None:
    records.view(np.uint8)[:] = copy.view(np.uint8)


def _checked(value: Any, cells: NDArray[Any], name: str) -> Any:
    if type(value) is int and -128 <= value < 128:  # it fits anywhere
        return value
    if cells.dtype.kind == "i":
        if type(value) is not int and isinstance(value, float | np.floating) and not value.is_integer():
            advice = "; divide with //, or use `round`" if np.isfinite(value) else ""
            raise RuleError(f"`{name}` holds whole numbers, but was given {value}{advice}")
        limit = 1 << (8 * cells.itemsize - 1)
        if not -limit <= value < limit:
            raise RuleError(f"`{name}` overflowed: it cannot hold {value:,}")
    return value


class _Numbers:
    __slots__ = ("cells", "name")

    def __init__(self, cells: NDArray[Any], name: str) -> None:
        self.cells, self.name = cells, name

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.cells.tolist())

    def __getitem__(self, index: int | slice) -> Any:
        if type(index) is int and 0 <= index < len(self.cells):  # the usual case, as quickly as may be
            return self.cells.item(index)
        if isinstance(index, slice):
            return _Numbers(self.cells[index], self.name)
        return self.cells.item(self._within(index))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            self.cells[index] = [_checked(item, self.cells, self.name) for item in np.ravel(value).tolist()]
        else:
            self.cells[self._within(index)] = _checked(value, self.cells, self.name)

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        return np.array(self.cells, dtype=dtype, copy=copy)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.cells, name)  # sum, max, argmin and the like, as numba offers them

    def __call__(self, *_: Any) -> NoReturn:
        raise RuleError(square_brackets(self.name))

    def __repr__(self) -> str:
        return repr(self.cells.tolist())

    def _within(self, index: int) -> int:
        if not -len(self.cells) <= index < len(self.cells):
            raise IndexError(f"`{self.name}` has {len(self.cells)} entries, so there is no entry {index}")
        return index


def _seat_playing(name: str, seats: int, index: int) -> int:
    if not -seats <= index < seats:
        raise IndexError(
            f"`{name}` has an entry for each of the {seats} seats that are playing, so there is no entry "
            f"{index}. Loop over `range(rules.players)`, and go round the table with `% rules.players`."
        )
    return index


class SeatNumbers(_Numbers):
    """A `PerSeat` field, cut to the seats that are playing."""

    __slots__ = ("_room", "shown")

    def __init__(self, room: NDArray[Any], name: str, seats: int, shown: NDArray[Any] | None) -> None:
        super().__init__(room[:seats], name)
        self._room, self.shown = room, shown

    def __setitem__(self, index: int | slice, value: Any) -> None:
        beyond = not isinstance(index, slice) and len(self) <= index < len(self._room)
        if not (beyond and value == self.cells[-1]):  # giving every seat the same value does no harm
            super().__setitem__(index, value)
        if self.shown is not None:
            if isinstance(index, slice):
                raise RuleError(f"`{self.name}` is remembered, so set its entries one at a time")
            self.shown[: len(self)][-1 if beyond else index] = 0  # nobody has seen the new value

    def _within(self, index: int) -> int:
        return _seat_playing(self.name, len(self), index)


class SeatRecords(tuple[Any, ...]):
    name: str

    def __getitem__(self, index: Any) -> Any:
        return super().__getitem__(
            index if isinstance(index, slice) else _seat_playing(self.name, len(self), index)
        )


class PastTheEnd(RuleError, IndexError):
    pass


class MissingField(RuleError, AttributeError):
    pass


class NotAList(RuleError, TypeError):
    pass


class _InUse:
    """A pile's `cards` or the legal moves' `move`, as a game sees it: only `size` entries mean anything.

    It may write further on, before it raises `size`. While all of the storage is in use, anything goes.
    """

    __slots__ = ("_shape", "_size", "_storage")

    def __init__(self, storage: _Numbers, size: NDArray[Any], shape: str) -> None:
        self._storage, self._size, self._shape = storage, size, shape

    def __getitem__(self, index: int | slice) -> Any:
        size = self._size.item(0)
        if isinstance(index, slice):
            read = range(len(self._storage))[index]
            fits = not _from_the_end(index) and (not read or max(read[0], read[-1]) < size)
        else:
            fits = 0 <= index < size
        return (self._storage if fits else self._whole(self._indexed(index)))[index]

    def __setitem__(self, index: int | slice, value: Any) -> None:
        (self._whole(self._indexed(index)) if _from_the_end(index) else self._storage)[index] = value

    def __len__(self) -> int:
        return len(self._whole("`len({})`"))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole("Going through `{}`"))

    def __contains__(self, value: Any) -> bool:
        return value in self._whole("`in {}`")

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        return self._whole("The whole of `{}`").__array__(dtype, copy)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._whole(f"`{{}}.{name}`"), name)

    def __repr__(self) -> str:
        return repr(self._storage[: self._size.item(0)])

    @property
    def storage(self) -> NDArray[Any]:
        """All of it, unchecked, for the kit's primitives."""
        return self._storage.cells

    @property
    def capacity(self) -> int:
        return len(self._storage)

    def _indexed(self, index: int | slice) -> str:
        ends = (index.start, index.stop) if isinstance(index, slice) else (index,)
        return f"`{{}}[{':'.join('' if end is None else str(end) for end in ends)}]`"

    def _whole(self, use: str) -> _Numbers:
        size, room = self._size.item(0), len(self._storage)
        if size < room:
            raise PastTheEnd(
                f"{use.format(self._storage.name)} reaches leftover storage: there is room for {room:,}, "
                f"but `size` is {size:,}. {LEFTOVERS[self._shape]}"
            )
        return self._storage


def _from_the_end(index: int | slice) -> bool:
    return min(index.start or 0, index.stop or 0) < 0 if isinstance(index, slice) else index < 0


def _refusal(use: str) -> Callable[..., NoReturn]:
    def refuse(record: "RecordView", *_: Any) -> NoReturn:
        raise NotAList(not_a_list(record._shape, use))

    return refuse


class RecordView:
    __slots__ = ("_cells", "records")
    _cells: list[Any]
    _shape: str | None = None
    records: Records

    def __init__(self, records: Records) -> None:
        object.__setattr__(self, "records", records)
        names = records.dtype.names or ()
        cells = [() if SEATS_OF + name in names else _cell(records[name], name) for name in names]
        object.__setattr__(self, "_cells", cells)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "kinds":  # asked of a pile, to tell it from a zone
            raise AttributeError(name)
        raise self._missing(name)

    def __setattr__(self, name: str, value: Any) -> None:
        try:
            object.__setattr__(self, name, value)
        except AttributeError:
            raise self._missing(name) from None

    def __bool__(self) -> bool:
        if self._shape:
            raise NotAList(not_a_list(self._shape, "truth"))
        return True

    __len__, __iter__, __contains__ = _refusal("len"), _refusal("loop"), _refusal("in")
    __getitem__, __setitem__ = _refusal("index"), _refusal("change")

    def _missing(self, name: str) -> MissingField:
        if self._shape:
            return MissingField(f"there is no field `{name}`. {not_a_list(self._shape, 'change')}")
        known = [field for field in self.records.dtype.names or () if not field.startswith("_")]
        return MissingField(f"there is no field `{name}`; {suggest(name, known)}")


def _cell(cells: NDArray[Any], name: str) -> Any:
    if cells.ndim == 1:
        return view(cells) if cells.dtype.names else cells
    row = cells[0]
    return tuple(view(row, index) for index in range(len(row))) if cells.dtype.names else _Numbers(row, name)


@cache
def _view_class(dtype: np.dtype[Any]) -> type[RecordView]:
    fields = {name: _accessor(dtype[name], name, slot) for slot, name in enumerate(dtype.names or ())}
    for slot, name in enumerate(names := list(fields)):
        if SEATS_OF + name in names:
            fields[name] = fields[name].getter(_seats_getter(name, slot, names.index(SEATS_OF + name)))
    if (shape := shape_of(list(fields))) in LEFTOVERS:
        _, row, *_ = fields
        fields[row] = fields[row].getter(_part_in_use)
    return type(shape or "Record", (RecordView,), {"__slots__": (), "_shape": shape, **fields})


def _seats_getter(name: str, slot: int, seats_slot: int) -> Callable[[Any], Any]:
    def get(record: Any) -> Any:
        if len(record._cells[slot]) != (seats := record._cells[seats_slot].item(0)):
            room = record.records[name][0]
            if room.dtype.names:
                record._cells[slot] = SeatRecords(view(room, seat) for seat in range(seats))
                record._cells[slot].name = name
            else:
                shown = (
                    record.records[SHOWN + name][0] if SHOWN + name in record.records.dtype.names else None
                )
                record._cells[slot] = SeatNumbers(room, name, seats, shown)
        return record._cells[slot]

    return get


def _part_in_use(record: Any) -> _InUse:
    size, storage, *_ = record._cells
    return _InUse(storage, size, record._shape)


def _accessor(dtype: np.dtype[Any], name: str, slot: int) -> property:
    def replace_whole(self: RecordView, value: Any) -> None:
        raise RuleError(f"`{name}` cannot be replaced whole; change its entries, or move its cards")

    def store(self: RecordView, value: Any) -> None:
        cells = self._cells[slot]
        cells[0] = _checked(value, cells, name)

    if dtype.names or dtype.shape:
        return property(lambda self: self._cells[slot], replace_whole)
    return property(lambda self: self._cells[slot].item(0), store)
