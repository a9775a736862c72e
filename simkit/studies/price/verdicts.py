"""From a card's figures at several values: its verdict, its sound range, and the value to suggest."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise

from simkit.analysis.estimates import Estimate
from simkit.studies.price.records import Value

SELDOM = 0.05  # of games
TRIFLE = 0.01  # of a win
_HELPS = 2  # trifles, that players may gain by a ban
_AS_GOOD = 3  # trifles, that players may lose by a substitute
# A suggested value keeps clear of the limits where it can, since other cards will change too.
_CLEARLY_TAKEN, _CLEARLY_BELOW = 0.2, 0.75


class CardVerdict(StrEnum):
    IGNORED = "ignored"
    SOUND = "sound"
    MANDATORY = "mandatory"
    UNDECIDED = "undecided"
    FIXED = "fixed"


class Obstacle(StrEnum):
    """Why a ban shows nothing."""

    STALLS = "stalls"
    FORCED = "forced"
    ONE_SIDED = "one-sided"  # every game is won, or none
    NOT_OFFERED = "not offered"


@dataclass(frozen=True)
class Limits:
    """On the cost of a ban, in the game's own goal."""

    trifle: float
    excess: float


@dataclass(frozen=True)
class Point:
    """One card at one value."""

    value: Value | None
    taken: Estimate  # the share of a seat's games in which it chooses the card
    gained: Estimate
    when_gained: Estimate
    ban_cost: Estimate
    limits: Limits
    obstacle: Obstacle | None = None
    # Of two twins, each training may favour either, which leaves `taken` wide or even near 0.
    is_taken_by_most: bool = False  # of the trainings, surely
    stands_in_for: str | None = None  # a card in whose place players take it, and do as well

    @property
    def verdict(self) -> CardVerdict:
        ban, limits = self.ban_cost, self.limits
        if self.obstacle or not ban.games:
            return CardVerdict.UNDECIDED
        if ban.low > limits.excess:
            return CardVerdict.MANDATORY
        if not self.stands_in_for and self.taken.high < SELDOM and ban.high < limits.trifle:
            return CardVerdict.IGNORED
        if self._is_a_habit:
            return CardVerdict.UNDECIDED
        matters = self.taken.low >= SELDOM or ban.low >= limits.trifle or self._has_its_place
        return CardVerdict.SOUND if matters and ban.high <= limits.excess else CardVerdict.UNDECIDED

    @property
    def leaning(self) -> CardVerdict:
        """The verdict if the estimates were exact."""
        if self.obstacle or not self.ban_cost.games:
            return CardVerdict.UNDECIDED
        if self.ban_cost.estimate > self.limits.excess:
            return CardVerdict.MANDATORY
        if self._is_a_habit:
            return CardVerdict.IGNORED
        is_ignored = self.taken.estimate < SELDOM and self.ban_cost.estimate < self.limits.trifle
        return CardVerdict.IGNORED if is_ignored and not self._has_its_place else CardVerdict.SOUND

    @property
    def _is_a_habit(self) -> bool:
        """A ban helps these players, so better ones would not take it."""
        ban, trifle = self.ban_cost, self.limits.trifle
        return ban.estimate < -_HELPS * trifle and ban.high < trifle

    @property
    def _has_its_place(self) -> bool:
        return self.is_taken_by_most or self.stands_in_for is not None

    @property
    def may_be_a_twin(self) -> bool:
        return not self.obstacle and self.taken.low < SELDOM and self.ban_cost.low < self.limits.trifle

    @property
    def is_cheap_to_ban(self) -> bool:
        ban, trifle = self.ban_cost, self.limits.trifle
        return self.is_sound and ban.low <= trifle and ban.estimate <= _AS_GOOD * trifle

    @property
    def is_sound(self) -> bool:
        return self.verdict is CardVerdict.SOUND


def values_to_try(ladder: Sequence[Value], points: Sequence[Point]) -> list[Value]:
    """The ends, and then the middle of any gap whose two sides differ. It works whichever way is stronger."""
    tried = {ladder.index(point.value): point for point in points if point.value in ladder}
    if ends := [ladder[end] for end in sorted({0, len(ladder) - 1}) if ladder and end not in tried]:
        return ends
    return [
        ladder[(low + high) // 2]
        for (low, one), (high, other) in pairwise(sorted(tried.items()))
        if high - low > 1 and (one.leaning, one.is_sound) != (other.leaning, other.is_sound)
    ]


def hopeful(points: Sequence[Point]) -> list[Point]:
    """Those that look sound, or failing that any that were tested and may yet be."""
    unsure = [point for point in points if point.verdict is CardVerdict.UNDECIDED and not point.obstacle]
    return [point for point in points if point.leaning is CardVerdict.SOUND] or unsure


def sound_range(points: Sequence[Point], own: Value | None) -> tuple[Value, Value] | None:
    """Between sound values with none that is surely unsound among them; of several such, the nearest.

    One step of a cost can take a card from mandatory to near the limit, and the next to ignored. So where
    no value is surely sound, the hopeful ones stand in.
    """
    good = [point.value for point in [point for point in points if point.is_sound] or hopeful(points)]
    tried = {p.value for p in points if p.value in good or p.verdict is not CardVerdict.UNDECIDED}
    values = sorted(value for value in tried if value is not None)
    stretches = [list(stretch) for is_good, stretch in groupby(values, good.__contains__) if is_good]
    ranges = [(stretch[0], stretch[-1]) for stretch in stretches]
    return min(ranges, key=lambda ends: max(ends[0] - (own or 0), (own or 0) - ends[1]), default=None)


def suggestion(points: Sequence[Point], now: Point) -> Value | None:
    """For a card that is surely unsound: the nearest value that is sound, or failing that may be."""
    if now.verdict not in (CardVerdict.IGNORED, CardVerdict.MANDATORY):
        return None

    def doubts(point: Point) -> tuple[bool, bool, float]:
        is_clear = (
            point.taken.estimate >= _CLEARLY_TAKEN
            and point.ban_cost.estimate <= _CLEARLY_BELOW * point.limits.excess
        )
        return not point.is_sound, not is_clear, abs((point.value or 0) - (now.value or 0))

    return min(candidates, key=doubts).value if (candidates := hopeful(points)) else None
