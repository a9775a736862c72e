"""Stepping through one game."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from simkit.contract.limits import MAX_GAMES
from simkit.contract.views import Records
from simkit.engine.match_play import MatchPlay
from simkit.engine.seat_views import seat_view
from simkit.engine.table import Table
from simkit.errors import InputError, suggest
from simkit.runs.execution import DEFAULT_EXECUTION
from simkit.scenario.loading import Source, load_scenario, vary
from simkit.scenario.reading.overrides import Overrides
from simkit.scenario.reading.written import quoted
from simkit.scenario.strategies import split_strategies


@dataclass(frozen=True)
class Outcome:
    """How a game ended.

    Attributes:
        winners: The seats that won, from 1.
        sides: The sides that won, in a game that has sides.
        scores: Each seat's, in order.
        cut_off: Whether the turn cap ended it.
    """

    winners: list[int]
    sides: list[str]
    scores: list[int]
    cut_off: bool


class Match:
    """One game, a move at a time. Seats count from 1.

    Args:
        scenario, set, seed: As for `simkit.run`.
        game: Which game of that run to deal, from 0.
    """

    def __init__(
        self, scenario: Source, *, set: Overrides = (), seed: int | None = None, game: int = 0
    ) -> None:
        if not _is_within(game, 0, MAX_GAMES - 1):
            raise InputError(
                f"`game` must be a whole number from 0 to {MAX_GAMES - 1:,}, not {quoted(game)}."
            )
        self._scenario = DEFAULT_EXECUTION.coach.seated(load_scenario(scenario, set=set, seed=seed))
        self._play = MatchPlay(self._scenario.table, self._scenario.seed, int(game))
        self._guests: dict[str, Table] = {}

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._scenario.players

    @property
    def to_move(self) -> int | None:
        """The seat whose decision it is, or None once the game is over."""
        state = self._play.now.state
        return None if state.over else state.seat + 1

    @property
    def result(self) -> Outcome | None:
        """How the game ended, or None until it has."""
        now, names = self._play.now, self._scenario.book.side_names
        if not now.state.over:
            return None
        sides = sorted({now.state.side[seat] for seat in now.winners}) if names else []
        winners = [seat + 1 for seat in now.winners]
        return Outcome(winners, [names[side] for side in sides], list(now.state.score), now.was_cut_off)

    def view(self, seat: int | None) -> dict[str, Any]:
        """What `seat` can see and remembers, as plain data in words. With None, everything is open."""
        viewer = self._index_of(seat)
        return self._play.guarded(lambda: seat_view(self._scenario.book, self._play.now.state, viewer))

    def log(self, seat: int | None) -> list[str]:
        """The game so far as `seat` heard it, in sentences. With None, everything is open."""
        hearer = self._index_of(seat)
        steps = (play.told if hearer is None else play.heard[hearer] for play in self._play.history)
        return [sentence for step in steps for sentence in step]

    def legal_moves(self) -> list[str]:
        """Those of the seat to move, in words. There are none once the game is over."""
        return list(self._play.legal_moves())

    def play(self, move: str) -> None:
        """Make one of the legal moves."""
        if not isinstance(move, str):
            raise InputError(f"give `play` one of `legal_moves()`, as text, not {quoted(move)}.")
        if not (legal := self._play.legal_moves()):
            raise InputError(f"{quoted(move)} cannot be played: the game is over.")
        if move not in legal:
            raise InputError(f"seat {self.to_move} cannot play {quoted(move)}; {suggest(move, legal)}")
        self._play.apply(legal[move])

    def suggest(self, strategy: str | None = None) -> str:
        """The move that `step` would make, with the same `strategy`. Nothing changes."""
        return self._decide(strategy)[0]

    def step(self, strategy: str | None = None) -> str:
        """Let the seat's own strategy move, or a `strategy` such as "search:worlds=128". Returns the move."""
        words, move, players = self._decide(strategy)
        self._play.apply(move, players)
        return words

    def undo(self) -> None:
        """Take back the last move. The luck goes back too, so the same move has the same outcome again."""
        if len(self._play.history) == 1:
            raise InputError("no move has been made, so there is none to undo.")
        self._play.history.pop()

    def _decide(self, strategy: str | None) -> tuple[str, int, Records]:
        guests = None if strategy is None else self._table_of(strategy)
        if not (words := {move: text for text, move in self._play.legal_moves().items()}):
            raise InputError("the game is over, so there is no move to choose.")
        move, players = self._play.decide(guests)
        return words[move], move, players

    def _table_of(self, strategy: str) -> Table:
        if not isinstance(strategy, str) or len(split_strategies(strategy)) != 1:
            raise InputError(f'name one strategy, such as "search:worlds=128", not {quoted(strategy)}.')
        if strategy not in self._guests:
            seated = vary(self._scenario, {"strategies": strategy, "players": self.players})
            self._guests[strategy] = DEFAULT_EXECUTION.coach.seated(seated).table
        return self._guests[strategy]

    def _index_of(self, seat: int | None) -> int | None:
        if seat is not None and not _is_within(seat, 1, self.players):
            raise InputError(f"there is no seat {quoted(seat)}; seats are numbered from 1 to {self.players}.")
        return None if seat is None else int(seat) - 1


def _is_within(number: Any, first: int, last: int) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool) and first <= int(number) <= last
