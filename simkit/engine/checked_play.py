"""One game played uncompiled with every check on. Each failure names a line of the game's code."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function
from simkit.contract.complaints import (
    ENDLESS_TURN,
    ILLEGAL_MOVE,
    NO_LEGAL_MOVE,
    NO_SUCH_SEAT,
    NO_SUCH_WINNER,
    TOO_LARGE_TO_STORE,
    Check,
    Violation,
)
from simkit.contract.names import Names
from simkit.contract.state import KINDS_IN_MASK, Zone
from simkit.contract.views import Records, copy_of, restore
from simkit.engine.line_tracing import last_line, line_that_causes
from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.errors import RuleError
from simkit.failing_lines import at_line
from simkit.kit.moves import kind_of
from simkit.kit.narration import move_in_words
from simkit.kit.turns import past_the_cap

Problem = Callable[[], str | None]


class CheckedPlay(Playthrough):
    """With `checking` off it is as quick as any other, for a long way to a move that is known to fail."""

    def __init__(self, table: Table, seed: int = 0, game: int = 0) -> None:
        self.checking, self._settings = True, copy_of(table.rules)
        self._too_large: str | None = None  # at the line that made it so
        super().__init__(table, seed, game)

    def checked_legal_moves(self) -> None:
        legal = self._changing_nothing("legal_moves", self.legal_moves)
        if len(set(legal)) < len(legal):
            twice = self.table.book.move_names[kind_of(max(legal, key=legal.count))]
            self._legal.size = 0
            line = line_that_causes(
                self.legal_moves, lambda: self._legal.size > len(set(self._legal.move[: self._legal.size]))
            )
            complaint = f"A `{twice}` move is offered twice, so random players would favour it."
            raise Violation(Check.LEGAL_MOVES, at_line(line, complaint))
        if self._misread_move():
            self._legal.size = 0
            line = line_that_causes(self.legal_moves, self._misread_move)
            raise Violation(Check.LEGAL_MOVES, at_line(line, str(self._misread_move())))
        if standing := self.game.standing:
            seats = range(self.rules.players)
            self._changing_nothing("standing", lambda: [float(self.call(standing, seat)) for seat in seats])

    def choose(self) -> int:
        if not self.checking:
            return super().choose()
        self.checked_legal_moves()
        players = self.players.copy()

        def choose_again() -> int:
            self.players[:] = players
            return Playthrough.choose(self)

        advice = " A strategy's random numbers are `player.random`."
        return int(self._changing_nothing(self.strategy_name(), choose_again, advice))

    def apply(self, move: int) -> list[str]:
        before = copy_of(self.state.records)
        try:
            return super().apply(move)
        except RuleError as error:
            if str(error) != ENDLESS_TURN:
                raise
            restore(self.state.records, before)
            raise Violation(
                Check.ENDS, at_line(last_line(partial(self.call, self.game.apply, move)), ENDLESS_TURN)
            ) from None

    def _changing_nothing(self, culprit: str, action: Callable[[], Any], advice: str = "") -> Any:
        before = copy_of(self.state.records)
        try:
            answer = action()
        except RuleError as error:
            if not str(error).startswith((NO_LEGAL_MOVE, ILLEGAL_MOVE)):
                raise
            check, complaint = Check.STRATEGIES, str(error)
            if complaint == NO_LEGAL_MOVE:
                check = Check.LEGAL_MOVES
                complaint += (
                    f". `legal_moves` ended here with nothing for seat {self.state.seat + 1}; "
                    "to let it pass, offer a move when `moves.size == 0`."
                )
            restore(self.state.records, before)
            raise Violation(check, at_line(last_line(action), complaint)) from None

        def changed() -> str | None:
            same = self.state.records.tobytes() == before.tobytes()
            return self._changed_rules() if same else f"`{culprit}` changed the state.{advice}"

        if changed():
            raise Violation(Check.READ_ONLY, self._located(changed, before, action))
        return answer

    def _change(self, rule: Function, *arguments: Any) -> list[str]:
        if not self.checking:
            return super()._change(rule, *arguments)
        before, again = copy_of(self.state.records), partial(Playthrough._change, self, rule, *arguments)
        sentences = again()
        problems: list[tuple[Check, Problem]] = [
            (Check.READ_ONLY, self._changed_rules),
            (Check.CARDS, self._miscounted_zone),
            (Check.CARDS, self._wrong_cards),
            (Check.RUNS, self._absent_seat),
            (Check.RUNS, self._no_such_word),
        ]
        for check, problem in problems:
            if problem():
                raise Violation(check, self._located(problem, before, again))
        # A number may be too large for a while, so long as it fits when it is stored.
        self._too_large = self._unstorable() and (
            self._too_large or self._located(self._unstorable, before, again)
        )
        if self._too_large and (self.state.over or past_the_cap(self.state, self.rules)):
            raise Violation(Check.OVERFLOW, self._too_large)
        return sentences

    def _located(self, problem: Problem, before: Records, action: Callable[[], object]) -> str:
        complaint = str(problem())
        restore(self.state.records, before)
        restore(self.table.rules, self._settings)
        line = line_that_causes(action, problem)
        restore(self.table.rules, self._settings)
        return at_line(line, complaint)

    def _misread_move(self) -> str | None:
        try:
            for move in self._legal.move[: self._legal.size]:
                if self.table.book.moves[kind_of(move)].reads:
                    move_in_words(self.table.book, move)
        except RuleError as error:
            return str(error)
        return None

    def _no_such_word(self) -> str | None:
        for info in self.table.book.state.fields:
            if info.declared.description is not None and isinstance(names := info.declared.means, Names):
                values = self.state.records[info.name]
                if values.min() < 0 or values.max() >= len(names):
                    return f"`{info.name}` must hold one of its {len(names)} names: {', '.join(names.words)}."
        return None

    def _changed_rules(self) -> str | None:
        same = self.table.rules.tobytes() == self._settings.tobytes()
        return None if same else "A rule changed `rules`; keep what changes in the state."

    def _absent_seat(self) -> str | None:
        state, players = self.state, self.rules.players
        if state.over or past_the_cap(state, self.rules):
            return NO_SUCH_WINNER if state.over and state.winners >> players else None
        return None if 0 <= state.seat < players and 0 <= state.turn_seat < players else NO_SUCH_SEAT

    def _unstorable(self) -> str | None:
        book = self.table.book
        names = ("score", *(info.name for info in (*book.game_columns, *book.seat_columns)))
        fits = all(np.abs(self.state.records[name], dtype=float).max() < 1 << 31 for name in names)
        return None if fits else TOO_LARGE_TO_STORE

    def _wrong_cards(self) -> str | None:
        book = self.table.book
        try:
            counts = self.card_counts() if book.tracks_cards else []
        except RuleError as error:
            return str(error)
        wrong = [
            f"{found} of `{name}`, but the deck has {copies}"
            for name, found, copies in zip(book.card_names, counts, self.rules.copies, strict=False)
            if found != copies
        ]
        advice = "Every card must lie somewhere, and only once; give spent ones a zone of their own."
        return f"The state's zones and piles hold {'; and '.join(wrong[:2])}. {advice}" if wrong else None

    def _miscounted_zone(self) -> str | None:
        book = self.table.book
        bits = (
            1 << np.arange(book.sizes.kinds)
            if book.sizes.kinds <= KINDS_IN_MASK
            else np.zeros(book.sizes.kinds)
        )
        for info in book.places if book.tracks_cards else ():
            zones = self.state.records[info.name]
            if info.item is Zone and (
                (zones["count"].sum(axis=-1) != zones["size"]).any()
                or (zones["kinds"] != (zones["count"] > 0) @ bits).any()
            ):
                return f"`{info.name}` was changed directly; use `add`, `remove` and the like."
        return None
