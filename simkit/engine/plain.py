"""Records as uncompiled rules see them.

A view shares the record's memory but hands out Python numbers, so that arithmetic matches compiled
code, and it refuses a value that would not fit where compiled code would silently wrap it.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.errors import RuleError, suggest

Records = NDArray[Any]


def view(records: Records, index: int = 0) -> Any:
    """Record number `index` of a structured array, with its fields as attributes."""
    return _view_class(records.dtype)(records[index : index + 1])


def _checked(value: Any, cells: NDArray[Any], name: str) -> Any:
    if cells.dtype.kind == "i":
        if isinstance(value, float):
            raise RuleError(f"`{name}` holds whole numbers, but was given {value}; divide with //")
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
        if isinstance(index, slice):
            return _Numbers(self.cells[index], self.name)
        return self.cells.item(self._within(index))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            self.cells[index] = value
        else:
            self.cells[self._within(index)] = _checked(value, self.cells, self.name)

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        return np.array(self.cells, dtype=dtype, copy=copy)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.cells, name)  # sum, max, argmin and the like, as numba offers them

    def _within(self, index: int) -> int:
        if not -len(self.cells) <= index < len(self.cells):
            raise IndexError(f"`{self.name}` has {len(self.cells)} entries, so there is no entry {index}")
        return index


class MissingField(RuleError, AttributeError):
    pass


class RecordView:
    __slots__ = ("_cells", "records")

    def __init__(self, records: Records) -> None:
        self.records = records
        self._cells = [_cell(records[name], name) for name in records.dtype.names or ()]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "kinds":  # asked of a pile, to tell it from a zone
            raise AttributeError(name)
        raise MissingField(f"there is no field `{name}`; {suggest(name, self.records.dtype.names or ())}")


def _cell(cells: NDArray[Any], name: str) -> Any:
    if cells.ndim == 1:
        return view(cells) if cells.dtype.names else cells
    row = cells[0]
    return tuple(view(row, index) for index in range(len(row))) if cells.dtype.names else _Numbers(row, name)


@cache
def _view_class(dtype: np.dtype[Any]) -> type[RecordView]:
    fields = {name: _accessor(dtype[name], name, slot) for slot, name in enumerate(dtype.names or ())}
    return type("Record", (RecordView,), {"__slots__": (), **fields})


def _accessor(dtype: np.dtype[Any], name: str, slot: int) -> property:
    def replace_whole(self: RecordView, value: Any) -> None:
        raise RuleError(f"`{name}` cannot be replaced whole; change its entries, or move its cards")

    def store(self: RecordView, value: Any) -> None:
        cells = self._cells[slot]
        cells[0] = _checked(value, cells, name)

    if dtype.names or dtype.shape:
        return property(lambda self: self._cells[slot], replace_whole)
    return property(lambda self: self._cells[slot].item(0), store)
