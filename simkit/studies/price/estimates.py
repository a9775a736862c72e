"""A pricing's figures, read from its stored runs. A figure counts once every training has played it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.analysis.intervals import Interval
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import Variant
from simkit.studies.price.pairs import Pair, Shift, pair_of, shift_of, substitute_for
from simkit.studies.price.points import Meter, Runs, pooled, swaps_of
from simkit.studies.price.records import CHECK, SEARCH, PriceNotes, PriceRole, Value
from simkit.studies.price.verdicts import CardVerdict, Obstacle, Point, sound_range
from simkit.studies.shared.stored import StoredStudy

AS_WRITTEN, AS_SUGGESTED = "as written", "as suggested"


def setting_name(part: str, card: str, attribute: str, value: Value | None) -> str:
    """The `variant` of its estimates."""
    return f"cards.{card}.{attribute}={value}" if card else AS_WRITTEN if part == SEARCH else AS_SUGGESTED


@dataclass(frozen=True)
class PricedCard:
    name: str
    own: Value | None
    now: Point | None  # None until it has been played
    points: Sequence[Point]  # in rising order of value
    ladder: Sequence[Value]
    substitute: str | None
    suggested: Value | None
    checked: Point | None  # with all the suggested values

    @property
    def verdict(self) -> CardVerdict:
        return self.now.verdict if self.now else CardVerdict.UNDECIDED

    @property
    def sound_range(self) -> tuple[Value, Value] | None:
        return sound_range(self.points, self.own) if self.points[1:] or self.is_range_sure else None

    @property
    def is_range_sure(self) -> bool:
        return any(point.is_sound for point in self.points)


@dataclass(frozen=True)
class Pricing:
    base: Manifest
    notes: PriceNotes
    cards: Sequence[PricedCard]
    fixed: Mapping[str, Sequence[Estimate]]  # `gained_share` and `gained`
    pairs: Sequence[Pair]
    turns: Sequence[Estimate]  # as written, and then as suggested

    @property
    def is_for_score(self) -> bool:
        return self.base.game.goal == "score"

    def estimates(self) -> Iterator[Estimate]:
        points = [card.now for card in self.cards]
        points += [point for card in self.cards for point in card.points if point is not card.now]
        for point in filter(None, [*points, *(card.checked for card in self.cards)]):
            yield from (point.taken, point.gained, point.when_gained, point.ban_cost)
        yield from (row for rows in self.fixed.values() for row in rows)
        yield from (row for pair in self.pairs for row in (pair.both, pair.bonus))
        yield from self.turns


class Reader:
    """Of a study that may still be playing."""

    def __init__(self, study: StoredStudy) -> None:
        self._study, self.notes = study, PriceNotes.of(study.manifest.notes)
        self.meter = Meter(self.notes.gaining)
        self._listed: list[Variant] | None = None
        self._index: dict[tuple[object, ...], dict[int, Variant]] = {}
        self._twins: dict[tuple[str, str], str | None] = {}

    def runs(self, part: str, card: str = "", value: Value | None = None, ban: Sequence[str] = ()) -> Runs:
        """Empty until all the trainings have played it."""
        if self._listed is not self._study.manifest.variants:
            self._listed, self._index = self._study.manifest.variants, defaultdict(dict)
            for variant in self._listed:
                role = PriceRole.of(variant.role)
                self._index[role.part, role.card, role.value, *role.ban][role.training] = variant
        found = self._index[part, card, value, *ban]
        return [self._study.run_of(found[n]) for n in sorted(found)] * (len(found) == self.notes.trainings)

    def point(self, part: str, card: str, value: Value | None = None) -> Point | None:
        """With no `value`, at the one that the card has in that part's scenario."""
        changed = "" if value is None else card
        free, banned = (self.runs(part, changed, value, ban) for ban in ((), [card]))
        if not (free and banned):
            return None
        name = setting_name(part, changed, self.notes.attribute, value)
        point = self.meter.point(name, card, self._value_in(free[0].manifest, card), free, banned)
        if value is None and point.may_be_a_twin:
            twins = (other for other in free[0].manifest.game.cards if self._twin_of(part, other) == card)
            return replace(point, stands_in_for=next(twins, None))
        return point

    def _twin_of(self, part: str, card: str) -> str | None:
        """Its substitute, if players do as well with that."""
        free, banned = (self.runs(part, ban=ban) for ban in ((), [card]))
        if free and banned and (part, card) not in self._twins:
            is_spare = self.meter.point("", card, None, free, banned).is_cheap_to_ban
            self._twins[part, card] = substitute_for(card, self.shifts(card, part)) if is_spare else None
        return self._twins.get((part, card))

    def _value_in(self, manifest: Manifest, card: str) -> Value | None:
        return manifest.scenario.attributes.get(card, {}).get(self.notes.attribute)

    def shifts(self, card: str, part: str = SEARCH) -> list[Shift]:
        free, banned = (self.runs(part, ban=ban) for ban in ((), [card]))
        return [
            shift_of(list(before.manifest.game.cards), self.meter.gains(before), self.meter.gains(after))
            for before, after in zip(free, banned, strict=False)
        ]

    def substitute(self, card: str, now: Point | None) -> str | None:
        if not (now and now.is_sound):
            return None
        return now.stands_in_for or substitute_for(card, self.shifts(card))

    def pricing(self) -> Pricing:
        base, free = self._study.played()[0][1].manifest, self.runs(SEARCH)
        values: dict[str, set[Value | None]] = defaultdict(set)
        for role in (PriceRole.of(variant.role) for variant in self._study.variants(SEARCH)):
            values[role.card].add(role.value)
        cards = [self._card(card, self._value_in(base, card), values[card]) for card in self.notes.cards]
        fixed = {c: self.meter.popularity(AS_WRITTEN, c, free)[:2] if free else () for c in self.notes.fixed}
        turns = [self._turns(part) for part in (SEARCH, CHECK) if self.runs(part)]
        return Pricing(base, self.notes, cards, fixed, list(self._pairs(free)), turns)

    def _card(self, card: str, own: Value | None, values: set[Value | None]) -> PricedCard:
        points = [point for value in (None, *values) if (point := self.point(SEARCH, card, value))]
        if not any(self._was_offered(card, value) for value in (None, *values)):
            points = [replace(point, obstacle=Obstacle.NOT_OFFERED) for point in points]
        now = next((point for point in points if point.value == own), None)
        return PricedCard(
            card,
            own,
            now,
            sorted(points, key=lambda point: point.value or 0),
            self.notes.ladders.get(card, []),
            self.substitute(card, now),
            self.notes.suggested.get(card),
            self.point(CHECK, card),
        )

    def _was_offered(self, card: str, value: Value | None) -> bool:
        runs = self.runs(SEARCH, "" if value is None else card, value)
        return any(card in self.meter.gains(run).offered for run in runs)

    def _pairs(self, free: Runs) -> Iterator[Pair]:
        for one, other in self.notes.pairs:
            banned = [self.runs(SEARCH, ban=ban) for ban in ([one], [other], [one, other])]
            if free and all(banned):
                swaps = [swaps_of(free, runs) for runs in banned]
                yield pair_of(AS_WRITTEN, (one, other), swaps, len(self.notes.pairs))

    def _turns(self, part: str) -> Estimate:
        rows = [by_metric(headline_estimates(run))["turns_mean"][0] for run in self.runs(part)]
        samples, games = [Interval(r.estimate, r.low, r.high) for r in rows], sum(r.games for r in rows)
        return pooled(setting_name(part, "", "", None), "turns_mean", "", samples, games, (0, math.inf))
