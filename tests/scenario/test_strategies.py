import re
from dataclasses import replace
from pathlib import Path

import pytest

from simkit.contract.game import Strategy
from simkit.contract.options import Group, option
from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.loading.finder import find_rulebook
from simkit.scenario.reading.overrides import read_overrides
from simkit.scenario.reading.written import Setting
from simkit.scenario.strategies import read_lineup


class Nerve(Group):
    depth: int = option(1, "Moves ahead", min=1, max=9)
    risk: float = option(0.5, "Appetite for risk", max=1)


@pytest.fixture
def book():
    game = find_rulebook("tough-luck").game
    basic = find_rulebook("tough-luck").strategies["basic"]
    return Rulebook(replace(game, strategies={"bold": Strategy(basic.choose, parameters=Nerve)}))


def test_commas_part_both_parameters_and_seats(book):
    setting = read_overrides("strategies=bold: risk=1.0, depth=2,random,bold:depth=2,risk=1")["strategies"]
    seats = read_lineup(setting, book, 3)
    assert [seat.label for seat in seats] == ["bold:depth=2,risk=1", "random", "bold:depth=2,risk=1"]
    assert seats[0].parameters == Nerve(depth=2, risk=1)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bold:dept=2", "did you mean `depth`?"),
        ("bold:depth=10", "`bold:depth` must be a whole number from 1 to 9"),
        ("bold:depth", "write `bold:key=value`"),
        ("bold:depth=1,depth=2", "twice"),
        ("random:depth=1", "has no parameter `depth`"),
    ],
)
def test_bad_parameters_are_refused(book, spec, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_lineup(Setting("strategies", spec, "a.toml", Path()), book, 4)
