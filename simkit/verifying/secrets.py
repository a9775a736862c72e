"""Checks on hidden information: what `resample` keeps, what it redeals, and whether strategies peek."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from simkit.compiler.primitives.memory import copy_record, local_like
from simkit.contract.complaints import Check, Violation
from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Dice, Pile, Stream, Zone
from simkit.contract.views import Records, restore, view
from simkit.engine.line_tracing import Line, line_that_causes, steps_of, where_they_part
from simkit.engine.stepping import Playthrough
from simkit.failing_lines import at_line
from simkit.kit.narration import cards_in
from simkit.kit.randomness import new_stream
from simkit.players.resampling.cards import CardPools
from simkit.players.resampling.fields import hidden_fields
from simkit.players.resampling.worlds import can_be_guessed, make_redeal, why_no_resample

_CHANCES_TO_REDEAL = 40  # a fair redeal leaves a field as it was this often in a row only by a miracle
_UNUSUAL_VALUES = 10  # of those chances, for a number, must be at other values than its commonest
_WORLDS_FOR_A_SUSPECT, _WORLDS_FOR_ALL_SUSPECTS = 12, 600

Entries = dict[tuple[FieldInfo, int | None], Any]
_READERS: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys((Zone, Pile), lambda place: tuple(cards_in(place))),
    Dice: lambda dice: tuple(dice.showing),
}


@dataclass(frozen=True)
class _Decision:
    """One seat's decision in the real game."""

    state: Records
    players: Records
    seat: int
    entries: Entries
    cards: list[int]
    hidden: set[tuple[FieldInfo, int | None]]


class SecretKeeper:
    def __init__(self, book: Rulebook, seed: int) -> None:
        self._book, self._hidden = book, hidden_fields(book)
        self._redeal, self._stream, self._chance = make_redeal(book), new_stream(seed), random.Random(seed)
        # With no `resample` for its numbers, they borrow their values from other moments of play.
        self._borrows, self._earlier = bool(why_no_resample(book)), list[Records]()
        self._values_kept: dict[FieldInfo, Counter[Any]] = defaultdict(Counter)
        self._redealt: set[FieldInfo] = set()
        self._moves = view(np.zeros(1, book.legal.dtype))
        self._extra_worlds = _WORLDS_FOR_ALL_SUSPECTS

    def check(self, twin: Playthrough, state: Records, players: Records) -> None:
        """Whether the decision that is due in this state goes the same way in other worlds."""
        restore(twin.state.records, state)
        restore(twin.players, players)
        seat, entries = twin.state.seat, self._entries(twin)
        hidden = {(info, index) for info, index in entries if info.hidden_from(twin.state, seat, index)}
        real = _Decision(state, players, seat, entries, twin.card_counts(), hidden)
        self._earlier.append(state)
        legal, moves = sorted(twin.legal_moves()), list[int]()
        steps = steps_of(lambda: moves.append(twin.choose()))
        # Mixing all hidden cards is the harder test, and spares most games the work of finding their pools.
        for world in range(_WORLDS_FOR_A_SUSPECT):
            self._imagine(twin, real, twin.table.card_pools if world else CardPools.all_in_one(self._book))
            try:
                same_moves = sorted(twin.legal_moves()) == legal
                line = where_they_part(steps, steps_of(lambda: moves.append(twin.choose())))
            except Exception:
                if self._book.game.resample or (world and not self._borrows):
                    raise
                continue  # a world that cannot come about
            if same_moves and moves[-1] == moves[0]:
                self._extra_worlds -= bool(line)
                if not (world or line) or self._extra_worlds < 0:
                    return
            elif (world or self._book.game.resample) and (same_moves or not self._borrows):
                raise self._peeking(twin, real, line, same_moves)

    def _peeking(self, twin: Playthrough, real: _Decision, line: Line | None, same_moves: bool) -> Violation:
        if not same_moves:
            complaint = (
                f"Resampling for seat {real.seat + 1} changed its legal moves, so they depend on something "
                "that is declared hidden from it, or that `resample` redeals."
            )
            return Violation(Check.RESAMPLE_KEEPS, at_line(line, complaint))
        changed = {
            info.name
            for (info, index), now in self._entries(twin).items()
            if now != real.entries[info, index]
        }
        complaint = (
            f"`{twin.strategy_name()}` chose another move when only what seat {real.seat + 1} cannot see was "
            f"changed: {', '.join(f'`{name}`' for name in sorted(changed)) or 'the luck to come'}."
        )
        return Violation(Check.NO_PEEKING, at_line(line, complaint))

    def _imagine(self, twin: Playthrough, real: _Decision, pools: CardPools) -> None:
        def redeal() -> None:
            restore(twin.state.records, real.state)
            restore(twin.players, real.players)
            copy_record(luck, self._stream)
            twin.call(self._redeal, real.seat, self._stream, pools.plan.copy(), self._moves)

        luck = local_like(self._stream)
        redeal()
        if self._book.game.resample:
            if complaint := self._not_kept(twin, real):
                raise Violation(
                    Check.RESAMPLE_KEEPS,
                    at_line(line_that_causes(redeal, lambda: self._not_kept(twin, real)), complaint),
                )
            self._note_redeals(real, self._entries(twin))
        for info, index in real.entries if self._borrows else ():
            if not can_be_guessed(info) and (info, index) in real.hidden:
                lender = self._chance.choice(self._earlier)
                if index is None:
                    twin.state.records[info.name] = lender[info.name]
                else:
                    entries = lender["_players"][0] if info.per_seat else lender[info.name].shape[1]
                    twin.state.records[info.name][0, index] = lender[info.name][
                        0, self._chance.randrange(entries)
                    ]

    def _not_kept(self, twin: Playthrough, real: _Decision) -> str | None:
        if twin.card_counts() != real.cards:
            return "Resampling changed which cards are in the game."
        for (info, index), now in self._entries(twin).items():
            name, before = info.name if index is None else f"{info.name}[{index}]", real.entries[info, index]
            if (info, index) not in real.hidden and now != before:
                return f"Resampling for seat {real.seat + 1} changed `{name}`, which it can see."
            if info.holds_cards and len(now) != len(before):
                return f"Resampling changed how many cards `{name}` holds."
        return None

    def _entries(self, play: Playthrough) -> Entries:
        return dict(_entries_of(self._book, play.state))

    def _note_redeals(self, real: _Decision, imagined: Entries) -> None:
        secrets = {key: value for key, value in real.entries.items() if key in real.hidden}
        cards_could_change = (
            len({card for key, held in secrets.items() if key[0].holds_cards for card in held}) > 1
        )
        self._redealt.update(key[0] for key, value in secrets.items() if imagined[key] != value)
        for info in self._hidden:
            values = [value for key, value in secrets.items() if key[0] is info]
            if not info.lists_cards:
                self._values_kept[info].update(values)
            elif info.holds_cards and any(values) and cards_could_change:
                self._values_kept[info][None] += 1

    def check_everything_was_redealt(self) -> None:
        for info, kept in self._values_kept.items():
            unusual = kept.total() - max(kept.values(), default=0)
            if (
                info not in self._redealt
                and kept.total() >= _CHANCES_TO_REDEAL
                and (info.holds_cards or unusual >= _UNUSUAL_VALUES)
            ):
                assert self._book.game.resample
                code = self._book.game.resample.__code__
                complaint = (
                    f"`{info.name}` is declared hidden, but `resample` left it as it was in all of "
                    f"{kept.total():,} tries, so a search player would see it. Draw it afresh there, or, if "
                    "every seat can work it out, take away its `seen_by`."
                )
                raise Violation(
                    Check.RESAMPLE_REDEALS, at_line((code.co_filename, code.co_firstlineno + 1), complaint)
                )


def _entries_of(book: Rulebook, state: Any) -> Iterator[tuple[tuple[FieldInfo, int | None], Any]]:
    for info in book.state.fields:
        if info.item is Stream:
            continue
        read, held = _READERS.get(info.item, repr), getattr(state, info.name)
        if info.per_seat or (info.row and info.item in _READERS):
            yield from (((info, index), read(entry)) for index, entry in enumerate(held))
        else:
            yield (info, None), read(held)
