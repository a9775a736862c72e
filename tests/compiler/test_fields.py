"""A designer's rules may do anything with fields that they could do with numpy's records and arrays."""

import numba
import numpy as np
import pytest

from simkit import kit
from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives.memory import record_at
from simkit.contract.layout import Layout, Sizes
from simkit.kit import Array, PerSeat, Zone, field, large_rule, rule


class Bits:
    index: int
    flag: bool
    share: float
    row: Array[int] = field(length=5)
    twin: Array[int] = field(length=5)
    flags: PerSeat[bool]
    zones: PerSeat[Zone]
    seen: Array[int] = field(length=12)


@numba.njit
def last_of(row):
    return row[-1]


@large_rule
def one_or_other(bits):
    return bits.row if bits.flag else bits.twin


@rule
def bump(one, other):
    """The two are sometimes the same memory, reached in different ways."""
    before = one[1]
    other[1] += 10
    return one[1] - before


@rule
def exercise(records):
    bits = record_at(records, 0)
    row, seen = bits.row, bits.seen
    seen[0] = row[bits.index] + row[-2]
    seen[1] = last_of(bits.row)
    seen[2] = row.sum() + row.argmax() + row[1:3].sum() + max(row)
    seen[3] = bump(bits.row, one_or_other(bits))
    seen[4] = bump(bits.row, bits.row[:4])
    bits.twin[1:4] = row[1]
    seen[5] = bits.twin[2] + sorted(row)[0] + len(row)
    for zone in bits.zones:
        kit.add(zone, 1)
        seen[6] += bits.zones[-1].size
    bits.flags[1] = not bits.flag
    bits.share = row[0] / 4
    bits.flag = row[0] > 2
    seen[7] = kit.either(bits.flag, row[0], -7) + kit.either(row[0] - 3, bits.flags[1], 2)
    seen[8] = kit.rarely(row[0]) + kit.rarely(bits.share > 1)
    longer_or_shorter = bits.seen if bits.flag else bits.row
    seen[9] = len(longer_or_shorter) + longer_or_shorter[2]
    if bits.index == 2:
        raise ValueError(f"index {bits.index}")
    if bits.index == 4:
        print("index", bits.index)


def filled(index, flag, first):
    records = np.zeros(1, Layout(Bits, Sizes(3, 4, 1)).dtype)
    records["index"], records["flag"], records["row"] = index, flag, [first, 9, 4, 1, 6]
    return records


@pytest.mark.parametrize("index", [0, 3, -1, -5])
@pytest.mark.parametrize(("flag", "first"), [(False, 3), (True, 0), (True, 20)])
def test_compiled_and_plain_agree(index, flag, first, monkeypatch):
    compiled, plain = filled(index, flag, first), filled(index, flag, first)
    compile_kernel(exercise, (compiled,))(compiled)
    monkeypatch.setitem(globals(), "last_of", last_of.py_func)
    exercise(plain)
    assert compiled == plain
    assert compiled["seen"][0, 3:5].tolist() == [10 * flag, 10]


@pytest.mark.parametrize("index", [5, -6, 2**63 - 1, -(2**63)])
def test_an_index_out_of_range_is_caught(index):
    records = filled(index, False, 0)
    with pytest.raises(IndexError):
        compile_kernel(exercise, (records,))(records)


def test_a_rule_can_print(capsys):
    records = filled(4, False, 0)
    compile_kernel(exercise, (records,))(records)
    assert capsys.readouterr().out == "index 4\n"


def test_a_rule_can_raise_with_a_value():
    records = filled(2, False, 0)
    with pytest.raises(ValueError, match="index 2"):
        compile_kernel(exercise, (records,))(records)
