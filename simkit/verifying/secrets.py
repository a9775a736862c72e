"""Checks on hidden information: what `resample` keeps, what it redeals, and whether strategies peek."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Stream
from simkit.engine.stepping import Playthrough
from simkit.kit.narration import cards_in
from simkit.kit.randomness import new_stream
from simkit.players.resampling import make_redeal
from simkit.verifying.verdict import Check, Violation

_CHANCES_TO_REDEAL = 40  # a fair redeal leaves a place as it was this often in a row only by a miracle


class SecretKeeper:
    def __init__(self, book: Rulebook, seed: int) -> None:
        self._book = book
        self._redeal = make_redeal(book)
        self._stream = new_stream(seed)
        self._unchanged = Counter[str]()
        self._redealt: set[str] = set()

    def check(self, play: Playthrough, twin: Playthrough, move: int) -> None:
        """`twin` is `play` as it was before its strategy chose `move`."""
        seat = play.state.seat
        self._redeal(twin.state, twin.rules, seat, self._stream)
        if twin.card_counts() != play.card_counts():
            raise Violation(Check.RESAMPLE_KEEPS, "Resampling changed which cards are in the game.")
        self._compare(play, twin, seat)
        if sorted(twin.legal_moves()) != sorted(play.legal_moves()):
            raise Violation(
                Check.RESAMPLE_KEEPS,
                f"Resampling for seat {seat + 1} changed its legal moves, so they depend on something that "
                "is declared hidden from it, or that `resample` redeals.",
            )
        if twin.choose() != move:
            raise Violation(
                Check.NO_PEEKING,
                f"`{play.strategy_name()}` chose another move when only what seat {seat + 1} "
                "cannot see was changed.",
            )

    def _compare(self, play: Playthrough, twin: Playthrough, seat: int) -> None:
        hidden_kinds: set[int] = set()
        secrets: dict[str, bool] = {}
        for info, owner, before, after in self._entries(play, twin):
            name = info.name if owner is None else f"{info.name}[{owner}]"
            if not info.hidden_from(seat, owner):
                if before != after:
                    raise Violation(
                        Check.RESAMPLE_KEEPS,
                        f"Resampling for seat {seat + 1} changed `{name}`, which it can see.",
                    )
            elif info.holds_cards and len(before) != len(after):
                raise Violation(Check.RESAMPLE_KEEPS, f"Resampling changed how many cards `{name}` holds.")
            elif info.holds_cards and before:
                hidden_kinds.update(before)
                secrets[info.name] = secrets.get(info.name, False) or before != after
        self._note_redeals(secrets, could_change=len(hidden_kinds) > 1)

    def _entries(
        self, play: Playthrough, twin: Playthrough
    ) -> Iterator[tuple[FieldInfo, int | None, Any, Any]]:
        for info in self._book.state.fields:
            if info.item is Stream:
                continue
            read = cards_in if info.lists_cards else lambda number: number
            before, after = getattr(play.state, info.name), getattr(twin.state, info.name)
            if info.row is None:
                yield info, None, read(before), read(after)
            elif info.per_seat or info.lists_cards:
                for index in range(play.rules.players if info.per_seat else len(before)):
                    yield info, index, read(before[index]), read(after[index])
            else:
                yield info, None, list(before), list(after)

    def _note_redeals(self, secrets: dict[str, bool], could_change: bool) -> None:
        self._redealt.update(name for name, changed in secrets.items() if changed)
        self._unchanged.update(name for name in secrets if could_change)

    def check_everything_was_redealt(self) -> None:
        """The default `resample` leaves a place alone only where its cards can be deduced."""
        for name, chances in self._unchanged.items():
            if self._book.game.resample and name not in self._redealt and chances >= _CHANCES_TO_REDEAL:
                raise Violation(
                    Check.RESAMPLE_REDEALS,
                    f"`{name}` is declared hidden, but `resample` left it as it was in all of {chances:,} "
                    "tries, so a search player would see it.",
                )
