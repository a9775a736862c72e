"""The rows of a game's two networks: the player's, and that of the critic which trains it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.primitives.neurons import NEURONS
from simkit.contract.views import Records
from simkit.learning.attention import Truths, choose_attention, split_bit_sets
from simkit.learning.course import Course, Legacy
from simkit.learning.features import (
    Features,
    amounts,
    card_traits,
    identities,
    of_entries,
    ramps,
    under,
    word_traits,
)
from simkit.learning.situations import add_setting_rows
from simkit.learning.survey import AFTER, BEFORE, ONE, REAL, take_survey
from simkit.learning.wiring import Wiring, WiringBuilder
from simkit.players.learned.senses import DETAILS, NO_ROW, senses_dtype
from simkit.players.learned.slots import Slot, slots_of, standing_slots
from simkit.players.resampling.worlds import why_no_resample

ACTOR, CRITIC = range(2)
# The first rows of the critic's part of the table. There is a value for each seat, from the mover on.
FIRST_BIAS, SECOND_BIAS, SECOND = range(3)
VALUES = SECOND + NEURONS

_MOST_SEEN, _MOST_OUTCOMES, _MOST_CHANGES = 256, 128, 64  # rows for one slot
_MOST_IDENTITIES = 16  # of a detail that was not declared
# Of the parameters' random first values.
_VIEW_SPREAD, _MOVE_SPREAD, _EFFECT_SPREAD, _DENSE_SPREAD, _GAIN_SPREAD = 0.8, 0.1, 0.03, 0.12, 0.05


@dataclass(frozen=True)
class Encoding:
    wiring: Wiring
    senses: Records  # the actor's, then the critic's. The actor's rows and parameters come first.
    actor_parameters: int
    usual: dict[str, int]  # each heeded slot's usual value
    scales: dict[str, float]  # of the "score" and the "margin"
    decisions_a_game: float
    decisions_a_turn: float
    setting_rows: tuple[int, int]  # the first of the actor's and of the critic's, each in its own part

    @property
    def actor_rows(self) -> int:
        return int(self.senses["first_row"][CRITIC])


@dataclass(frozen=True)
class _Range:
    low: int
    shift: int
    top: int

    @property
    def values(self) -> NDArray[np.int64]:
        return self.low + (np.arange(self.top + 1) << self.shift)

    def rows_of(self, numbers: Any) -> Any:
        return np.clip((numbers - self.low) >> self.shift, 0, self.top)

    def lookup(self, first: int) -> tuple[int, int, int, int]:
        return first, self.low, self.shift, self.top


def encode(course: Course, legacy: Legacy) -> Encoding:
    """The legacy's usual values and scales are kept, so that its parameters mean what they did."""
    return _Encoder(course, legacy).encoding


class _Encoder:
    def __init__(self, course: Course, legacy: Legacy) -> None:
        table, advised, recipe, attributes = course.table, course.is_advised, course.recipe, course.attributes
        self.book, self.players, self.usual = table.book, table.players, dict(legacy.usual)
        self.survey, self.slots = (
            take_survey(table, advised, recipe.outlook),
            slots_of(table.book, table.players),
        )
        by_card = [attributes.get(name, {}) for name in self.book.card_names]
        self.traits, self.rows = card_traits(self.book.card_labels, by_card), WiringBuilder()
        senses = np.zeros(2, senses_dtype(self.book))
        senses["first_nibble"] = len(self.slots)
        nibbles = split_bit_sets(self.survey, self.slots)
        self.group_sizes = Counter(slot.group for slot in self.slots)
        senses["nibbles"], senses["blocks"] = len(nibbles), -(-len(self.slots) // NEURONS)
        for index, (slot, shift) in enumerate(nibbles):
            senses["nibble_slot"][:, index], senses["nibble_shift"][:, index] = slot, shift
        attention = choose_attention(self.survey, self.slots, not why_no_resample(self.book), recipe)

        actor, critic = senses
        secrets = any(slot.secret and seen for slot, seen in zip(self.slots, attention.seen, strict=True))
        actor["imagines"], actor["advised"] = secrets or attention.tried.any(), advised
        senses["outlook"] = recipe.outlook * attention.looks_ahead
        for name, spread in (("view bias", 0.1), ("context bias", 0.1), ("gains bias", _GAIN_SPREAD)):
            self.rows.add_own(name, 1, spread)
        self.rows.add_own("context", NEURONS, _DENSE_SPREAD)
        self.rows.add_own("gains", NEURONS, _GAIN_SPREAD / 8)
        self._add_moves(actor)
        self._add_view("seen", actor, attention.seen, self.survey.views[ONE, BEFORE])
        self._add_effects(actor, np.asarray(attention.effects.any(axis=0)))
        actor["tried"] = attention.tried
        effects = np.array([_bits(heeded) for heeded in attention.effects]).T.ravel()
        actor["effects"][: len(effects)] = effects
        actors_settings = add_setting_rows(self.rows, "setting", course.variations, 1)

        critic["first_row"], actor_parameters = self.rows.rows, len(self.rows.spreads)
        self.rows.add_own("critic bias", 2, 0.1)
        self.rows.add_own("critic", NEURONS, _DENSE_SPREAD)
        self.rows.add_own("value", self.players, 0.01)
        self.rows.add_own("margin", self.players, 0.01)
        self._add_view("appraised", critic, attention.appraised, self.survey.views[REAL, AFTER])
        critics_settings = add_setting_rows(self.rows, "critic's setting", course.variations, self.players)
        settings = actors_settings, critics_settings - int(critic["first_row"])
        scales = {"score": self.survey.score_scale, "margin": self._margin_scale()} | legacy.scales
        facts = self.usual, scales, self.survey.decisions_a_game, self.survey.decisions_a_turn
        self.encoding = Encoding(self.rows.finished(), senses, actor_parameters, *facts, settings)

    def _margin_scale(self) -> float:
        first, step = standing_slots(self.book)
        standings = self.survey.views[REAL, AFTER, :, first::step][:, : self.players].astype(float)
        if self.players > 1 and not self.book.game.cooperative:
            standings -= standings.mean(axis=1, keepdims=True)
        return float(standings.std()) if standings.size else 0.0

    def _add_view(self, part: str, senses: Any, heeded: Truths, samples: NDArray[np.int32]) -> None:
        first_parameter, energy = len(self.rows.spreads), 0.0
        senses["heeded"][: senses["blocks"]] = _bits(heeded)
        for index in np.flatnonzero(heeded):
            slot, values = self.slots[index], samples[:, index].astype(np.int64)
            usual = senses["usual"][index] = self.usual.setdefault(f"{part}/{slot.name}", _usual(values))
            span = self._range_of(slot, np.append(values, usual), _MOST_SEEN)
            features = self._features(part, slot, span.values, values.std())
            features = {name: column - column[span.rows_of(usual)] for name, column in features.items()}
            energy += np.sum([column**2 for column in features.values()], axis=0)[span.rows_of(values)].mean()
            first = self.rows.add(features, span.top + 1, 1.0)
            senses["seen"][index] = span.lookup(first - senses["first_row"])
        added = len(self.rows.spreads) - first_parameter
        self.rows.spreads[first_parameter:] = [_VIEW_SPREAD / np.sqrt(energy + 1)] * added

    def _add_effects(self, senses: Any, heeded: Truths) -> None:
        senses["change"]["first"] = NO_ROW
        for index in np.flatnonzero(heeded):
            slot, (before, after) = self.slots[index], self.survey.views[ONE, :, :, index].astype(np.int64)
            changes, outcomes = (after - before)[after != before], after[after != before]
            span = self._range_of(slot, np.append(before, after), _MOST_OUTCOMES)
            features = self._features("outcome", slot, span.values, after.std())
            usual = self.usual.setdefault(f"outcome/{slot.name}", _usual(outcomes))
            features = {name: column - column[span.rows_of(usual)] for name, column in features.items()}
            features |= self._shared("changed", slot, {"": np.ones(span.top + 1)}, np.ones(span.top + 1))
            senses["outcome"][index] = span.lookup(self.rows.add(features, span.top + 1, _EFFECT_SPREAD))
            if slot.sort in ("amount", "number", "bits") and np.ptp(np.append(before, after)) > 1:
                span = self._range_of(slot, np.append(changes, 0), _MOST_CHANGES, both_ways=True)
                own = identities(span.values) if slot.sort == "bits" else amounts(span.values, changes.std())
                features = self._shared("change", slot, own, span.values)
                senses["change"][index] = span.lookup(self.rows.add(features, span.top + 1, _EFFECT_SPREAD))

    def _range_of(self, slot: Slot, samples: NDArray[np.int64], most: int, both_ways: bool = False) -> _Range:
        """With room beyond what was surveyed, since good players go further than those did."""
        low, high = int(samples.min()), int(samples.max())
        if slot.sort == "card" and low >= -1 and high < len(self.book.cards):
            return _Range(-1, 0, len(self.book.cards))
        if slot.sort in ("amount", "number") and high - low > 1:
            if high - low >= most:
                low, high = (int(end) for end in np.quantile(samples, [0.002, 0.998]))
            spare = max(min(high - low, most - 1 - (high - low)), 0) // (1 if slot.sort == "number" else 2)
            below = spare // 2 if low < 0 or both_ways else min(spare // 2, low)
            low, high = low - below, high + spare - below
        shift = ((high - low) // most).bit_length()
        return _Range(low, shift, max((high - low) >> shift, 1))

    def _features(self, part: str, slot: Slot, values: NDArray[np.int64], spread: float) -> Features:
        if slot.sort in ("amount", "number"):
            return self._shared(part, slot, amounts(values, spread), np.minimum(values, 8))
        own = identities(values, self.book.card_names if slot.sort == "card" else ())
        if slot.sort == "card":
            own |= of_entries(self.traits, values)
        elif slot.sort == "bits":
            own |= {f"bit {bit}": 1.0 * (values >> bit & 1) for bit in range(4)}
        return under(f"{part}/{slot.name}", own)

    def _shared(self, part: str, slot: Slot, own: Features, size: NDArray[Any]) -> Features:
        """A slot's own features, those that it shares with its group, and its card's traits by `size`."""
        features = under(f"{part}/{slot.name}", own)
        if self.group_sizes[slot.group] > 1 and slot.sort != "bits":
            features |= under(f"{part}/{slot.group}", {name: column / 2 for name, column in own.items()})
        if slot.card is not None:
            traits = {
                name: column[slot.card] * np.clip(size, -8, 8) / 2 for name, column in self.traits.items()
            }
            features |= under(f"{part}/{slot.group}", traits)
        return features

    def _add_moves(self, senses: Any) -> None:
        book, both, if_advised = self.book, np.array([1.0, 0.0]), np.array([0.0, 1.0])
        for move in book.moves:
            features = {f"kind/{move.name}": both, f"advised/{move.name}": if_advised, "advised": if_advised}
            if move.card:
                card = book.card_names.index(move.card)
                features |= {f"kind/{name}": both * column[card] for name, column in self.traits.items()}
            self.rows.add(features, 2, _MOVE_SPREAD)
        senses["details"]["first"] = NO_ROW
        for kind, move in enumerate(book.moves):
            for place, most in enumerate(self.survey.most[kind]):
                meaning = [*move.details, "", ""][place]
                if meaning == "seat" or (not meaning and 0 < most < self.players):
                    self._add_detail(senses, kind, 2 + place, identities(np.arange(self.players)), "seat")
                if meaning != "seat" and (meaning or most):
                    self._add_detail(senses, kind, place, self._detail_features(kind, meaning, most), meaning)

    def _detail_features(self, kind: int, meaning: str, most: int) -> Features:
        if meaning == "word":
            words = self.book.moves[kind].words
            return identities(np.arange(len(words)), words) | word_traits(words)
        # A detail that was not declared is often a card.
        if meaning == "card" or (not meaning and len(self.book.cards) / 2 < most < len(self.book.cards)):
            return identities(np.arange(len(self.book.cards)), self.book.card_names) | self.traits
        values = np.arange(min(2 * most + 2, 1024))
        named = identities(values[: max(most + 1, _MOST_IDENTITIES)]) if not meaning else {}
        return ramps(values) | {
            name: np.pad(column, (0, len(values) - len(column))) for name, column in named.items()
        }

    def _add_detail(self, senses: Any, kind: int, place: int, features: Features, meaning: str) -> None:
        rows = len(next(iter(features.values())))
        named = under(f"detail/{self.book.move_names[kind]}/{place}", features)
        named |= under(f"detail/any {meaning}", features) if meaning in ("card", "n") else {}
        senses["details"][kind * DETAILS + place] = self.rows.add(named, rows, _MOVE_SPREAD), 0, 0, rows - 1


def _usual(values: NDArray[np.int64]) -> int:
    """The commonest, if it is common, since then most views leave the slot out."""
    distinct, counts = np.unique(values, return_counts=True)
    return int(
        distinct[counts.argmax()] if counts.max() > 0.3 * len(values) else np.sort(values)[len(values) // 2]
    )


def _bits(truths: Truths) -> NDArray[np.int64]:
    return np.packbits(np.pad(truths, (0, -len(truths) % NEURONS)), bitorder="little").view("<i8")
