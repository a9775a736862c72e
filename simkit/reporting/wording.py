"""Numbers and names as people read them: no digit finer than the interval supports."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from simkit.analysis.estimates import Estimate
from simkit.scenario.target import GAPS

# Control codes, line breaks, the marks that reorder text, and bytes that were not text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
POINTS = " percentage points"  # "points" alone are a game's score


@dataclass(frozen=True)
class Shown:
    """An estimate in print. Bounds are rounded outwards; an open bound is empty."""

    value: str
    low: str
    high: str

    @property
    def range(self) -> str:
        if self.low and self.high:
            return self.low if self.low == self.high else f"{self.low} to {self.high}"
        if self.low or self.high:
            return f"at least {self.low}" if self.low else f"at most {self.high}"
        return "too few games"

    @property
    def as_number(self) -> float:
        """The value as it is printed, without its unit."""
        return float(self.value.partition(" ")[0].removesuffix("%").replace(",", ""))

    def followed_by(self, unit: str) -> str:
        """The value, its unit and its interval, unless that would only repeat the value."""
        exact = self.low == self.value == self.high
        return with_unit(self.value, unit) + ("" if exact else f" ({self.range})")

    def __str__(self) -> str:
        return self.followed_by("")


def with_unit(value: str, unit: str) -> str:
    return value + (unit.removesuffix("s") if unit.endswith("points") and value.lstrip("+-") == "1" else unit)


def percent(row: Estimate, sign: str = "%") -> Shown:
    width = 100 * (row.high - row.low)
    # A rare event must not read as never, nor a near certainty as always.
    rarity = 100 * round(min(abs(row.estimate), 1 - abs(row.estimate)), 14) or width
    worth_reading = rarity if abs(row.estimate) > 0.9 else rarity / 10
    decimals = min(_first_digit(width / 2), max(1, _first_digit(worth_reading)))
    if rarity < 1 and row.metric not in GAPS:  # a tiny gap is noise, not a rare event
        decimals = max(decimals, _first_digit(rarity))
    return _shown(row, 100, decimals, sign)


def number(row: Estimate) -> Shown:
    if all(float(point).is_integer() for point in (row.estimate, row.low, row.high)):
        return _shown(row, 1, 0, "")
    if row.low == row.high:
        decimals = max(1, _first_digit(abs(row.estimate) / 10))  # a small figure must not read as 0
        return Shown(*[f"{row.estimate:,.{decimals}f}".rstrip("0").removesuffix(".")] * 3)
    worth_reading = _first_digit(abs(row.estimate) / 100)
    return _shown(row, 1, min(_first_digit((row.high - row.low) / 2), max(1, worth_reading)), "")


def times(row: Estimate) -> Shown:
    """A ratio. What tells is how far it is from 1, so it has a digit more than other numbers."""
    if row.estimate == math.inf:
        return Shown("beyond measure", _shown(replace(row, estimate=0), 1, 1, "").low, "")
    ratio = _shown(row, 1, 2 if row.high - row.low < 0.5 else 1, "")
    return ratio if math.isnan(row.estimate) else replace(ratio, value=f"{ratio.value} times")


def adding_up(before: Estimate, after: Estimate, change: Shown, is_share: bool) -> tuple[str, str]:
    """Two figures with enough digits that one minus the other rounds to the change printed beside them."""
    show, scale, sign = (percent, 100, "%") if is_share else (number, 1, "")
    own = max(len(show(row).value.removesuffix("%").partition(".")[2]) for row in (before, after))
    printed = Decimal(change.value.replace(",", ""))
    places = len(change.value.partition(".")[2])
    for decimals in range(own, max(own, places) + 3):
        one, other = (_shown(row, scale, decimals, "").value for row in (before, after))
        error = Decimal(other.replace(",", "")) - Decimal(one.replace(",", "")) - printed
        if 2 * abs(error) < Decimal(10) ** -places:
            break
    return one + sign, other + sign


def chance_of_winning(shared: bool) -> str:
    return "share of the win" if shared else "chance of winning"


def in_points(row: Estimate) -> Estimate:
    return replace(row, estimate=100 * row.estimate, low=100 * row.low, high=100 * row.high)


def as_points(row: Estimate) -> Shown:
    return number(in_points(row))


def _first_digit(size: float) -> int:
    """The decimals that it takes to show the first digit of a number."""
    return max(0, -math.floor(math.log10(size))) if 0 < size < math.inf else 0


def _shown(row: Estimate, scale: int, decimals: int, sign: str) -> Shown:
    def text(value: float) -> str:
        return f"{value:z,.{decimals if value else 0}f}{sign}"

    def outwards(bound: float, direction: int) -> str:
        if not math.isfinite(bound):
            return ""
        steps = math.ceil(round(direction * bound * scale * 10**decimals, 9))
        return text(direction * steps / 10**decimals)

    value = "unknown" if math.isnan(row.estimate) else text(row.estimate * scale)
    return Shown(value, outwards(row.low, -1), outwards(row.high, 1))


def exact_percent(share: float, sign: str = "%") -> str:
    """A share that is not measured, such as a fair share or a tick on an axis."""
    return f"{100 * share:.3g}{sign}"


def as_set(value: float, scale: int = 1) -> str:
    """A designer's own number with all its digits, since a rounded limit can contradict its verdict."""
    return f"{Decimal(f'{value * scale:.14g}'):,f}"


def limit_percent(share: float) -> str:
    return f"{as_set(share, 100)}%"


def limit_points(share: float) -> str:
    return with_unit(as_set(share, 100), POINTS)


def seat_name(row: Estimate) -> str:
    return f"Seat {int(row.of) + 1}"


def entrant_name(row: Estimate) -> str:
    """The seat, side or role whose share of wins it is."""
    return seat_name(row).lower() if row.metric == "win_share" else f"“{printable(row.of)}”"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some_of(names: Sequence[str], most: int = 3) -> str:
    rest = len(names) - most
    return listed([*names[:most], f"{rest:,} more"] if rest > 1 else names)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def printable(text: str) -> str:
    """Control characters become visible escapes, so that they cannot act on a page or a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
