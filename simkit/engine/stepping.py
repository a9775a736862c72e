"""One game, played a move at a time by the uncompiled rules: for replays, tests and debuggers."""

import copy
from typing import Any

import numpy as np

from simkit.engine.glue import narrowed, takes_legal_moves
from simkit.engine.limits import MAX_MOVES_A_TURN
from simkit.engine.loop import (
    ENDLESS_TURN,
    ILLEGAL_MOVE,
    NO_LEGAL_MOVE,
    NO_SUCH_SEAT,
    NO_SUCH_WINNER,
    cut_off,
    past_the_cap,
    seat_players,
    start_game,
)
from simkit.engine.plain import view
from simkit.engine.primitives import require
from simkit.engine.table import Table
from simkit.engine.telling import cards_in, listening


class Playthrough:
    """Game number `game` of a seed, dealt. `state` may be changed freely, to stack the deck."""

    def __init__(self, table: Table, seed: int = 0, game: int = 0) -> None:
        self.table, self.game = table, table.book.game
        self.rules = view(table.rules)
        self.state = view(np.zeros(1, table.book.state.dtype))
        self.players = np.zeros_like(table.lineup)
        self.was_cut_off = False
        self._legal = view(np.zeros(1, table.book.legal.dtype))
        self._moves_this_turn = 0
        start_game(self.state, seed, game)
        seat_players(self.players, table.lineup, seed, game, table.rotate)
        with listening(table.book.card_labels) as self.opening:
            self.game.setup(self.state, self.rules)
        self._apply_cap()

    def legal_moves(self) -> list[int]:
        require(0 <= self.state.seat < self.rules.players, NO_SUCH_SEAT)
        self._legal.size = 0
        self.game.legal_moves(self.state, self.rules, self._legal)
        require(self._legal.size > 0, NO_LEGAL_MOVE)
        return list(self._legal.move[: self._legal.size])

    def choose(self) -> int:
        """The move of the strategy whose decision it is."""
        legal_moves = self.legal_moves()
        player = view(self.players, self.state.seat)
        strategy = self.table.strategies[player.strategy]
        legal = [self._legal] if takes_legal_moves(strategy) else []
        move = strategy.choose(self.state, self.rules, player, *legal)
        require(move in legal_moves, f"{ILLEGAL_MOVE}: `{strategy.choose.__name__}` gave {move}")
        return move

    def apply(self, move: int) -> list[str]:
        """Make a move, and return what the rules told of it."""
        turn = self.state.turns
        with listening(self.table.book.card_labels) as sentences:
            self.game.apply(self.state, self.rules, move)
        self._moves_this_turn = self._moves_this_turn + 1 if self.state.turns == turn else 0
        require(self._moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
        self._apply_cap()
        return sentences

    def check_result(self) -> None:
        """What the play loop requires of a game that is over."""
        require(self.state.winners >> self.rules.players == 0, NO_SUCH_WINNER)
        book = self.table.book
        for info in book.game_columns:
            narrowed(getattr(self.state, info.name))
        for name in ("score", *(info.name for info in book.seat_columns)):
            for value in getattr(self.state, name):
                narrowed(value)

    def copy(self) -> "Playthrough":
        twin = copy.copy(self)
        twin.state, twin.players = view(self.state.records.copy()), self.players.copy()
        return twin

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self.rules.players) if self.state.winners >> seat & 1]

    def card_counts(self) -> list[int]:
        """The copies of each card in all the state's zones and piles together."""
        counts = [0] * len(self.table.book.cards)
        for info in self.table.book.places:
            places: Any = getattr(self.state, info.name)
            for place in places if info.row else [places]:
                for card in cards_in(place):
                    require(card < len(counts), f"`{info.name}` holds a card that does not exist")
                    counts[card] += 1
        return counts

    def _apply_cap(self) -> None:
        if past_the_cap(self.state, self.rules):
            self.was_cut_off = True
            cut_off(self.state, self.rules)
