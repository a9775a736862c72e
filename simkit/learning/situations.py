"""Training one player for many settings: other values of a card, and bans.

A setting is one more input to the first layer, and is the same all through a game. So adding its row to that
layer's bias gives an ordinary player for that setting, which plays at no extra cost.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from simkit.compiler.rule import rule
from simkit.contract.limits import MAX_BANS
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records
from simkit.engine.table import Table
from simkit.learning.features import ramps, under
from simkit.learning.wiring import WiringBuilder
from simkit.players.learned.senses import NO_ROW, VIEW_BIAS
from simkit.players.learned.slots import from_seat
from simkit.players.learned.weights import Weights
from simkit.players.restrictions import bans_dtype
from simkit.scenario.model import Scenario
from simkit.scenario.variations import Ban, Variations

# Shares of the games, where there are such situations. Half of those with another value ban that card too.
_PLAIN, _ONE_BAN, _SEVERAL_BANS, _OTHER_VALUE = 0.12, 0.24, 0.08, 0.56
_ROTA = 4093  # games before the situations repeat. It is prime, so that the shards are out of step.

SITUATION = np.dtype(
    [
        *((name, "i8") for name in ("rules", "ban", "bans_everyone", "cards_banned", "value_row")),
        ("ban_rows", "i8", (MAX_BANS,)),  # this and `value_row` count from the first row of the settings
    ],
    align=True,
)


class Situations(NamedTuple):
    rota: Records
    rules: Records
    bans: Records


class _Case(NamedTuple):
    ban: Ban = ()
    card: str = ""  # that has another value
    value: float = 0


def _inputs(variations: Variations) -> list[tuple[str, float] | str]:
    """What each row stands for: a card's value, or a card that is banned."""
    values = [(card, value) for card, ladder in variations.ladders.items() for value in ladder]
    return [*values, *variations.bannable]


def add_setting_rows(rows: WiringBuilder, part: str, variations: Variations | None, seats: int) -> int:
    """Returns the first. The inputs are repeated for each of the `seats` at which a ban may be seen."""
    first = rows.rows
    for seat in range(seats if variations else 0):
        assert variations is not None
        for card, ladder in variations.ladders.items():
            rungs = np.arange(len(ladder)) - list(ladder).index(variations.own_value(card))
            rows.add(under(f"{part}/{variations.attribute} of {card}", ramps(rungs)), len(ladder), 0.0)
        for card in variations.bannable:
            rows.add_own(f"{part}/seat+{seat} bans {card}", 1, 0.0)
    return first


def rows_a_seat(variations: Variations | None) -> int:
    return len(_inputs(variations)) if variations else 0


def specialised(weights: Weights, variations: Variations, scenario: Scenario, ban: Ban) -> Weights:
    """The player for this one of the variations."""
    inputs, values = _inputs(variations), scenario.mix.values if scenario.mix else {}
    first = len(weights.table) - len(inputs)
    priced = ((card, values[card][variations.attribute]) for card in variations.ladders)
    active: list[tuple[str, float] | str] = [*priced, *ban]
    table = weights.table[:first].copy()
    bias = weights.table[[VIEW_BIAS, *(first + inputs.index(each) for each in active)]].sum(axis=0, dtype=int)
    table[VIEW_BIAS] = np.clip(bias, -32767, 32767)
    return Weights(weights.facts.model_copy(update={"ban": list(ban)}), table, weights.senses)


def situations_for(table: Table, variations: Variations | None, seed: int) -> Situations:
    book = table.book
    if variations is None:
        rota = np.zeros(1, SITUATION)
        rota["value_row"] = NO_ROW
        return Situations(rota, table.rules, np.zeros(1, bans_dtype(book)))

    cases, shares = zip(*_cases(variations), strict=True)
    inputs = {meaning: row for row, meaning in enumerate(_inputs(variations))}
    values = [(card, value) for card, ladder in variations.ladders.items() for value in ladder]
    rules = np.zeros(1 + len(values), table.rules.dtype)
    for index, own in enumerate([table, *(variations.ladders[card][value].table for card, value in values)]):
        rules[index : index + 1].view(np.uint8)[:] = own.rules.view(np.uint8)
    records, bans = np.zeros(len(cases), SITUATION), _ban_records(book, table, [case.ban for case in cases])
    for index, (record, case) in enumerate(zip(records, cases, strict=True)):
        record["value_row"] = inputs[case.card, case.value] if case.card else NO_ROW
        record["rules"], record["ban"] = 1 + record["value_row"], index
        record["bans_everyone"], record["cards_banned"] = book.game.cooperative, len(case.ban)
        record["ban_rows"][: len(case.ban)] = [inputs[card] for card in case.ban]
    ends = np.round(np.cumsum([0, *shares]) / sum(shares) * max(_ROTA, 8 * len(cases) + 1)).astype(int)
    order = np.repeat(np.arange(len(cases)), [stop - start for start, stop in pairwise(ends)])
    return Situations(records[np.random.default_rng(seed).permutation(order)], rules, bans)


def _ban_records(book: Rulebook, table: Table, bans: list[Ban]) -> Records:
    records = np.zeros(len(bans), bans_dtype(book))
    records["gains"][:, list(table.gaining_kinds)] = True
    for record, ban in zip(records, bans, strict=True):
        record["banned"][[book.card_names.index(card) for card in ban]] = True
    return records


def _cases(variations: Variations) -> Iterator[tuple[_Case, float]]:
    """Each with its share of the games. Values near a card's own get the most."""
    yield _Case(), _PLAIN
    single = [ban for ban in variations.bans if len(ban) == 1]
    several = [ban for ban in variations.bans if len(ban) > 1]
    for bans, share in ((single, _ONE_BAN), (several, _SEVERAL_BANS if single else _ONE_BAN)):
        yield from ((_Case(ban), share / len(bans)) for ban in bans)
    for card, ladder in variations.ladders.items():
        own = list(ladder).index(variations.own_value(card))
        nearness = {value: 1 / (2 + abs(rung - own)) for rung, value in enumerate(ladder) if rung != own}
        for value, weight in nearness.items():
            share = _OTHER_VALUE / len(variations.ladders) * weight / sum(nearness.values()) / 2
            yield from ((_Case(ban, card, value), share) for ban in ((), (card,)))


@rule
def is_banned(situation: Any, game: int, seat: int, players: int) -> bool:
    return situation.cards_banned > 0 and (situation.bans_everyone != 0 or seat == game % players)


@rule
def list_actors_settings(
    situation: Any, game: int, seat: int, players: int, first: int, rows: Any, end: int
) -> int:
    """A player knows its own ban, and not another's."""
    rows[end] = first + situation.value_row
    end += situation.value_row != NO_ROW
    for index in range(situation.cards_banned * is_banned(situation, game, seat, players)):
        rows[end], end = first + situation.ban_rows[index], end + 1
    return end


@rule
def list_critics_settings(
    situation: Any, game: int, seat: int, players: int, lesson: Any, rows: Any, end: int
) -> int:
    rows[end] = lesson.critic_settings + situation.value_row
    end += situation.value_row != NO_ROW
    offset = 0 if situation.bans_everyone else from_seat(game % players, seat, players)
    for index in range(situation.cards_banned):
        rows[end] = lesson.critic_settings + offset * lesson.settings_a_seat + situation.ban_rows[index]
        end += 1
    return end
