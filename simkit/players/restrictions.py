"""`ban` and `without`: which moves a restricted player has left, and how its strategy finds the next best.

A strategy that ignores the list of moves is asked again in the nearest world in which its favourite is not
on offer: one that lacks the card, or has less of one number, such as coins. So the move is still its own.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.memory import copy_record
from simkit.compiler.rule import large_rule, rule
from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Array, Moves, PerCard, Rules, State, Zone
from simkit.contract.views import Records
from simkit.kit.moves import kind_of, offer
from simkit.kit.zones import NO_CARD, count, remove
from simkit.players.agent import Seating
from simkit.players.card_use import card_namer

_MOST_STEPS = 8  # by which a number is lowered one at a time, before it is made 0
_LONGEST_ARRAY = 64
_STILL_LEGAL = -1


def bans_dtype(book: Rulebook) -> np.dtype[Any]:
    """The kinds of move that gain a card, and the cards that may not be gained by them."""
    fields = [("gains", "i1", (len(book.moves),)), ("banned", "i1", (book.sizes.kinds,))]
    return np.dtype([("bans", "i8"), ("adapted", "i8"), *fields], align=True)


def bans_of(table: Seating) -> Records:
    """For each player in the lineup. One that has `adapted` was trained never to be offered those moves."""
    records = np.zeros(len(table.lineup), bans_dtype(table.book))
    for record, player in zip(records, table.lineup, strict=True):
        if player.ban:
            record["bans"], record["adapted"] = True, bool(player.weights and player.weights.facts.ban)
            record["gains"][list(table.gaining_kinds)] = True
            record["banned"][[table.book.card_names.index(card) for card in player.ban]] = True
    return records


@lru_cache(maxsize=64)
def make_ban_filter(book: Rulebook) -> Function:
    """without_banned(bans, legal, allowed), which is all of them where every move is banned."""
    card_named = card_namer(book)

    @rule
    def without_banned(bans: Any, legal: Moves, allowed: Moves) -> Moves:
        allowed.size = 0
        for index in range(legal.size):
            move = legal.move[index]
            card = card_named(move)
            if not (0 <= card < len(bans.banned) and bans.gains[kind_of(move)] and bans.banned[card]):
                offer(allowed, move)
        return allowed if allowed.size else legal

    return without_banned


@rule
def is_among(move: int, moves: Moves) -> bool:
    found = False
    for index in range(moves.size):
        found |= moves.move[index] == move
    return found


def make_pretence(book: Rulebook) -> Function:
    """put_out_of_reach(work, rules, move, allowed): make `move` illegal in `work.world` by one change.

    Of the changes that do, it makes the one that leaves the most of `allowed`. False if there is none.
    """
    legal_moves, card_named = book.game.legal_moves, card_namer(book)
    (take_out, zones), (exchange, numbers) = _zone_editor(book), _number_editor(book)

    @large_rule
    def moves_left(work: Any, rules: Rules, move: int, allowed: Moves) -> int:
        work.options.size = 0
        legal_moves(work.trial, rules, work.options)
        if is_among(move, work.options):
            return _STILL_LEGAL
        left = 0
        for index in range(allowed.size):
            left += is_among(allowed.move[index], work.options)
        return left

    @large_rule
    def put_out_of_reach(work: Any, rules: Rules, move: int, allowed: Moves) -> bool:
        card, most = card_named(move), 0
        for place in range(zones + numbers):
            copy_record(work.world, work.trial)
            had = (
                take_out(work.trial, place, card)
                if place < zones
                else exchange(work.trial, place - zones, card, 0)
            )
            for step in range(1, min(had, _MOST_STEPS + 1) + 1):
                if place >= zones:
                    exchange(work.trial, place - zones, card, had - step if step <= _MOST_STEPS else 0)
                left = moves_left(work, rules, move, allowed)
                if left > most:
                    most = left
                    copy_record(work.trial, work.nearest)
                if left != _STILL_LEGAL:
                    break
            if most == allowed.size:
                break
        if most:
            copy_record(work.nearest, work.world)
        return most > 0

    return put_out_of_reach


def _entries(book: Rulebook, info: FieldInfo) -> list[str]:
    """As code, those of a field that the mover can see and that are its own or shared."""
    field = f"state.{info.name}"
    if info.declared.seen_by not in ("all", "owner", "side"):
        return []
    if info.row is None:
        return [field]
    if info.per_seat:
        return [f"{field}[state.seat]"]
    if info.row is Array and (length := book.state.dtype[info.name].shape[0]) <= _LONGEST_ARRAY:
        return [f"{field}[{index}]" for index in range(length)]
    return [f"{field}[card]"] * (info.row is PerCard)


def _zone_editor(book: Rulebook) -> tuple[Function, int]:
    """take_out(state, place, card) is 1 if it took every copy out. It empties no zone."""
    zones = [zone for info in book.places if info.item is Zone for zone in _entries(book, info)]
    lines = [f"if card == {NO_CARD}: return 0"]
    for place, zone in enumerate(zones):
        lines += [
            f"if place == {place} and 0 < count({zone}, card) < {zone}.size:",
            f"    for _ in range(count({zone}, card)): remove({zone}, card)",
            "    return 1",
        ]
    lines.append("return 0")
    take_out = generated_rule("take_out", "state, place, card", lines, large_rule, count=count, remove=remove)
    return take_out, len(zones)


def _number_editor(book: Rulebook) -> tuple[Function, int]:
    """exchange(state, place, card, value) sets an amount, and returns what it was."""
    amounts = [
        entry
        for info in book.state.fields
        if info.item is int
        and (info.name == "score" or info.name not in State.__annotations__)
        and not (info.name[0] == "_" or info.declared.means or info.declared.purpose or info.declared.labels)
        for entry in _entries(book, info)
    ]
    lines = ["had = 0"]
    for place, entry in enumerate(amounts):
        exists = f" and card != {NO_CARD}" * entry.endswith("[card]")
        lines.append(f"if place == {place}{exists}: had = {entry} + 0; {entry} = value")
    lines.append("return had")
    return generated_rule("exchange", "state, place, card, value", lines, large_rule), len(amounts)
