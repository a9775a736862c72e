"""One game played uncompiled, with every move checked."""

import numpy as np

from simkit.contract.complaints import ENDLESS_TURN, ILLEGAL_MOVE, NO_LEGAL_MOVE
from simkit.contract.state import KINDS_IN_MASK, Zone
from simkit.engine.stepping import Narrator, Playthrough
from simkit.engine.table import Table
from simkit.errors import RuleError
from simkit.kit.moves import kind_of
from simkit.verifying.secrets import SecretKeeper
from simkit.verifying.verdict import Check, Violation

_MOVES_BETWEEN_RESAMPLES = 3
_KNOWN_COMPLAINTS = {
    NO_LEGAL_MOVE: Check.LEGAL_MOVES,
    ILLEGAL_MOVE: Check.STRATEGIES,
    ENDLESS_TURN: Check.ENDS,
    "overflowed": Check.OVERFLOW,
}


def check_broken_by(error: Exception) -> Check:
    if isinstance(error, Violation):
        return error.check
    if isinstance(error, IndexError):
        return Check.BOUNDS
    broken = (check for words, check in _KNOWN_COMPLAINTS.items() if words in str(error))
    return next(broken, Check.RUNS) if isinstance(error, RuleError) else Check.RUNS


class WatchedGame:
    """Whatever goes wrong, `move_number` and `narrator` say how far the game had come."""

    def __init__(self, table: Table, seed: int, game: int) -> None:
        self.table, self.seed, self.game = table, seed, game
        self.moves: list[int] = []
        self.move_number = 0
        self.narrator = Narrator()

    def watch(self, most_moves: int, keeper: SecretKeeper | None) -> Playthrough:
        settings = self.table.rules.tobytes()
        play = Playthrough(self.table, self.seed, self.game)
        self.narrator.begin(play)
        twin = play.copy()
        self._check_cards(play)
        while not play.state.over and len(self.moves) < most_moves:
            self.move_number += 1
            twin.become(play)
            move = self._checked_choice(play)
            if keeper and self.move_number % _MOVES_BETWEEN_RESAMPLES == self.game % _MOVES_BETWEEN_RESAMPLES:
                keeper.check(play, twin, move)
            self.narrator.apply(play, move)
            self.moves.append(move)
            self._check_cards(play)
        if self.table.rules.tobytes() != settings:
            raise Violation(Check.READ_ONLY, "A rule changed `rules`; keep what changes in the state.")
        play.check_result()
        return play

    def repeat(self, first_time: Playthrough) -> None:
        play = Playthrough(self.table, self.seed, self.game)
        for number, move in enumerate(self.moves, 1):
            if play.state.over or play.choose() != move:
                self.move_number = number
                break
            play.apply(move)
        else:
            if play.state.records.tobytes() == first_time.state.records.tobytes():
                return
        raise Violation(
            Check.REPEATABLE,
            "The game went differently when it was played again. Draw random numbers only from `state.deal`, "
            "`state.chance` and `player.random`, and keep all that changes in the state.",
        )

    def run_to_its_fault(self) -> None:
        """Without the slow checks, for a game that is known to fail but perhaps very late."""
        play = Playthrough(self.table, self.seed, self.game)
        self.narrator.begin(play)
        while not play.state.over:
            self.move_number += 1
            self.narrator.apply(play, play.choose())
        play.check_result()

    def _checked_choice(self, play: Playthrough) -> int:
        book, before = self.table.book, play.state.records.tobytes()

        def require_unchanged(culprit: str, advice: str = "") -> None:
            if play.state.records.tobytes() != before:
                raise Violation(Check.READ_ONLY, f"`{culprit}` changed the state.{advice}")

        legal = play.legal_moves()
        require_unchanged("legal_moves")
        if len(set(legal)) < len(legal):
            twice = book.move_names[kind_of(max(legal, key=legal.count))]
            raise Violation(
                Check.LEGAL_MOVES, f"A `{twice}` move is offered twice, so random players would favour it."
            )
        move = play.choose()
        require_unchanged(play.strategy_name(), " A strategy's random numbers are `player.random`.")
        if book.game.standing:
            for seat in range(play.rules.players):
                float(book.game.standing(play.state, play.rules, seat))
            require_unchanged("standing")
        return move

    def _check_cards(self, play: Playthrough) -> None:
        book = self.table.book
        if not tracks_cards(self.table):
            return
        for name, found, copies in zip(book.card_names, play.card_counts(), play.rules.copies, strict=True):
            if found != copies:
                raise Violation(
                    Check.CARDS,
                    f"The state's zones and piles hold {found} of `{name}`, but the deck has {copies}. "
                    "Every card must lie somewhere; give spent ones a zone of their own.",
                )
        for info in book.places:
            if info.item is Zone:
                zones = play.state.records[info.name]
                held = (
                    (zones["count"] > 0) @ (1 << np.arange(len(book.cards)))
                    if len(book.cards) <= KINDS_IN_MASK
                    else 0
                )
                if (zones["count"].sum(axis=-1) != zones["size"]).any() or (zones["kinds"] != held).any():
                    raise Violation(
                        Check.CARDS, f"`{info.name}` was changed directly; use `add`, `remove` and the like."
                    )


def tracks_cards(table: Table) -> bool:
    """Whether the game keeps its cards in the kit's zones and piles, where they can be counted."""
    return bool(table.book.cards) and any(info.name != "scratch" for info in table.book.places)
