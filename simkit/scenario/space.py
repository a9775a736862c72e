"""`[tune]`: what may change, and how large a change each candidate is."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from simkit.contract.attributes import COPIES
from simkit.errors import DealError, InputError
from simkit.loading.names import name_meant
from simkit.scenario.axes import MAX_CELLS, Axis, read_axis
from simkit.scenario.card_keys import CardKey, known_key
from simkit.scenario.card_names import CardNames
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import Setting, clipped, under
from simkit.scenario.resolve import Draft
from simkit.scenario.roles import DEALT

Choice = tuple[int, ...]  # for each knob, the index of its value

_BOUNDS = ("min", "max", "step")
_STEPS_IN_A_FRACTIONAL_RANGE = 20
NOT_THE_GAME = ("game", "games", "seed", "detail", "name", "rotate", "targets", "tune", "sweep", "extends")


@dataclass(frozen=True)
class Knob:
    """One setting, the values that it may take, and the designer's own."""

    axis: Axis
    own: Any
    ordered: bool
    counts_copies: bool = False

    @property
    def key(self) -> str:
        return self.axis.key

    @property
    def home(self) -> int:
        """The designer's own value, or the nearest that is allowed."""
        values = self.axis.values
        if self.own in values or not (self.ordered and _is_number(self.own)):
            return values.index(self.own) if self.own in values else 0
        return min(range(len(values)), key=lambda index: abs(values[index] - self.own))

    def distance(self, index: int) -> float:
        """Any change counts a half, since players must learn it; its size, within the range, is the rest."""
        value = self.axis.values[index]
        if value == self.own:
            return 0.0
        if not (self.ordered and _is_number(self.own)):
            return 1.0
        span = [*self.axis.values, self.own]
        return 0.5 + 0.5 * float(abs(value - self.own) / (max(span) - min(span)))


@dataclass(frozen=True)
class Space:
    draft: Draft
    knobs: Sequence[Knob]
    deck_size: int | None  # that every candidate must keep
    fixed_cards: int  # in the designer's deck, of the kinds that are not tuned

    @property
    def size(self) -> int:
        return math.prod(len(knob.axis.settings) for knob in self.knobs)

    @property
    def home(self) -> Choice:
        return tuple(knob.home for knob in self.knobs)

    def changes(self, choice: Choice) -> dict[str, Any]:
        values = ((knob, knob.axis.values[index]) for knob, index in zip(self.knobs, choice, strict=True))
        return {knob.key: value for knob, value in values if value != knob.own}

    def distance(self, choice: Choice) -> float:
        return sum(knob.distance(index) for knob, index in zip(self.knobs, choice, strict=True))

    def draft_of(self, choice: Choice) -> Draft:
        changed = self.changes(choice)
        settings = zip(self.knobs, choice, strict=True)
        return self.draft.changed(
            {k.key: k.axis.settings[index] for k, index in settings if k.key in changed}
        )

    def moved(self, choice: Choice, knob: int, index: int) -> Choice:
        return self.balanced((*choice[:knob], index, *choice[knob + 1 :]), held=knob)

    def balanced(self, choice: Choice, held: int | None = None) -> Choice:
        """The choice with its card counts moved to the fixed deck size, as near home as that allows."""
        indexes = list(choice)
        cards = [n for n, knob in enumerate(self.knobs) if knob.counts_copies]
        while self.deck_size is not None:
            copies = {n: self.knobs[n].axis.values for n in cards}
            excess = self.fixed_cards + sum(copies[n][indexes[n]] for n in cards) - self.deck_size
            step = -1 if excess > 0 else 1
            steps = {
                n: self.knobs[n].distance(indexes[n] + step) - self.knobs[n].distance(indexes[n])
                for n in cards
                if n != held
                and 0 <= indexes[n] + step < len(copies[n])
                and abs(copies[n][indexes[n] + step] - copies[n][indexes[n]]) <= abs(excess)
            }
            if not steps:
                break
            indexes[min(steps, key=steps.__getitem__)] += step
        return tuple(indexes)


def read_space(draft: Draft, own: Scenario) -> Space:
    table = under("tune", draft.written)
    size = table.pop("deck_size", None)
    knobs = [_knob(key, fields, draft, own) for key, fields in _grouped(table, own).items()]
    tuned = [knob for knob in knobs if knob.counts_copies]
    total = sum(own.cards.values())
    space = Space(
        draft, knobs, _deck_size(size, total) if size else None, total - sum(knob.own for knob in tuned)
    )
    if size and space.deck_size is not None and not any(knob.key in ("decks", "players") for knob in knobs):
        fewest, most = (space.fixed_cards + sum(pick(k.axis.values) for k in tuned) for pick in (min, max))
        if not fewest <= space.deck_size <= most:
            raise size.fault(
                f"`tune.deck_size` is {space.deck_size}, but the ranges give decks of {fewest} to {most}."
            )
    return space


def _deck_size(setting: Setting, total: int) -> int:
    if setting.value == "same":
        return total
    if type(setting.value) is not int or setting.value < 1:
        raise setting.must_be('a number of cards, or "same"')
    return setting.value


def _grouped(table: Mapping[str, Setting], own: Scenario) -> dict[str, dict[str, Setting]]:
    """By the key to tune: its `min`, `max` and `step`, or its list of values under ""."""
    grouped: dict[str, dict[str, Setting]] = defaultdict(dict)
    names = CardNames(own.book)
    for written_key, setting in table.items():
        key, _, bound = written_key.rpartition(".")
        if bound not in _BOUNDS or isinstance(setting.value, list) or key in ("", "rules", "cards"):
            key, bound = written_key, ""
        if key.partition(".")[0] in NOT_THE_GAME:
            raise setting.fault(f"`tune`: `{clipped(key)}` is no part of the game, so it cannot be tuned.")
        if key.startswith("cards.") and (found := known_key(key.removeprefix("cards."), own.book, names)):
            key = str(found)
        if bound in grouped[key] or (grouped[key] and "" in (bound, *grouped[key])):
            raise setting.fault(f"`tune`: `{clipped(key)}` is given twice.")
        grouped[key][bound] = setting
    return grouped


def _knob(key: str, fields: Mapping[str, Setting], draft: Draft, own: Scenario) -> Knob:
    setting = replace(next(iter(fields.values())), key=key)
    if "" in fields and not isinstance(setting.value, list | str):
        raise fields[""].must_be('a range such as { min = 0, max = 10 }, or a list such as ["lowest", "any"]')
    axis = read_axis(setting if "" in fields else replace(setting, value=_range(key, fields)))
    if ordered := all(map(_is_number, axis.values)):
        axis = Axis(key, tuple(sorted(axis.settings, key=lambda each: each.value)))
    for each in (axis.settings[0], axis.settings[-1]) if "" not in fields else axis.settings:
        with suppress(DealError):
            draft.changed({key: each}).resolved()
    value = _own_value(key, own)
    if isinstance(value, str):  # as the axis spells it, so that it counts as no change
        value = name_meant(value, [each for each in axis.values if isinstance(each, str)]) or value
    card_key = _card_key(key, own)
    return Knob(axis, value, ordered, card_key is not None and card_key.attribute == COPIES)


def _range(key: str, fields: Mapping[str, Setting]) -> list[float]:
    first = next(iter(fields.values()))
    for setting in fields.values():
        if not _is_number(setting.value) or not -1e9 < setting.value < 1e9:
            raise setting.must_be("a number")
    if not {"min", "max"} <= fields.keys():
        raise first.fault(f"`tune`: `{clipped(key)}` needs both a `min` and a `max`.")
    least, most = (Decimal(str(fields[name].value)) for name in ("min", "max"))
    if least > most:
        raise first.fault(
            f"`tune`: the range of `{clipped(key)}` is empty: `min` {least} is above `max` {most}."
        )
    whole = all(isinstance(fields[name].value, int) for name in ("min", "max")) or least == most
    usual_step = Decimal(1) if whole else (most - least) / _STEPS_IN_A_FRACTIONAL_RANGE
    step = Decimal(str(fields["step"].value)) if "step" in fields else usual_step
    if step <= 0 or (most - least) / step >= MAX_CELLS:
        raise first.fault(
            f"`tune`: `{clipped(key)}` needs a `step` above 0 that gives under {MAX_CELLS:,} values."
        )
    return [float(least + step * n) for n in range(int((most - least) / step) + 1)]


def _card_key(key: str, own: Scenario) -> CardKey | None:
    table, _, name = key.partition(".")
    return known_key(name, own.book, CardNames(own.book)) if table == "cards" else None


def _own_value_of_card(key: CardKey, own: Scenario) -> Any:
    if key.attribute == COPIES or not own.mix:
        return own.cards[key.card]
    if key.verb:
        return own.mix.effects[key.attribute][key.card].amounts()[key.verb].amount
    value = own.mix.values[key.card][key.attribute]
    return "+".join(value) if isinstance(value, list) else value


def _own_value(key: str, own: Scenario) -> Any:
    table, _, name = key.partition(".")
    if card_key := _card_key(key, own):
        return _own_value_of_card(card_key, own)
    if table == "cards":
        raise InputError(
            f"`tune`: `{clipped(key)}` is not in the scenario; add it under [cards], with 0 copies."
        )
    if name:
        return own.rules[name]
    if key == "strategies" and len(set(own.strategies)) == 1:
        return own.strategies[0]
    if key == "roles" and len(set(own.roles)) < 2:
        return own.roles[0] if own.roles else DEALT
    if key not in (settings := own.to_dict()):
        raise InputError(f"`tune`: `{clipped(key)}` cannot be tuned.")
    return "+".join(settings[key]) if isinstance(settings[key], list) else settings[key]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
