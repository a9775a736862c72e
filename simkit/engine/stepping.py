"""One game, played a move at a time by the uncompiled rules: for replays, tests and debuggers."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.guards import cards_of_the_game
from simkit.compiler.primitives.integers import require
from simkit.contract.complaints import (
    ENDLESS_TURN,
    ILLEGAL_MOVE,
    NO_LEGAL_MOVE,
    NO_SUCH_SEAT,
    UNNAMED_KIND,
)
from simkit.contract.limits import MAX_LEGAL_MOVES, MAX_MOVES_A_TURN
from simkit.contract.state import Zone
from simkit.contract.views import RecordView, copy_of, view
from simkit.engine.refereeing import cut_off, game_opener, leave_shared_deal, seat_players, start_game
from simkit.engine.results import JOB, Results
from simkit.errors import InputError, RuleError, suggest
from simkit.kit.moves import kind_of
from simkit.kit.narration import cards_in, listening
from simkit.kit.turns import past_the_cap
from simkit.kit.zones import add, clear
from simkit.players.agent import Arrays, PlayerSpec
from simkit.players.goals import win_settler

if TYPE_CHECKING:
    from simkit.engine.table import Table


class Playthrough:
    """Game number `game` of a seed, dealt. `state` may be changed freely, to stack the deck."""

    # can_see(place, seat). A subclass that has it also gets each sentence as every seat hears it.
    can_see: Callable[..., bool] | None = None

    def __init__(self, table: "Table", seed: int = 0, game: int = 0) -> None:
        self.table, self.game = table, table.book.game
        self.rules = view(table.rules)
        self.state = view(np.zeros(1, table.book.state.dtype))
        self.players = np.zeros_like(table.player_records)
        self.was_cut_off = False
        self._legal = view(np.zeros(1, table.book.legal.dtype))
        self._moves_this_turn = 0
        self._job = view(np.zeros(1, JOB))
        self._sharing_deal_as = game if table.replays > 1 else None
        start_game(self.state, table.players, seed, game, table.replays)
        game_opener(table.book)(self.state, self.rules, seed, game, table.rotate)
        seat_players(self.players, table.player_records, seed, game, table.rotate)
        self.opening = self._change(self.game.setup)
        self._referee()

    @cached_property
    def arrays(self) -> tuple[Arrays, ...]:
        return self.table.new_arrays()

    def call(self, rule: Function, *arguments: Any) -> Any:
        """`rule(state, rules, *arguments)`"""
        with cards_of_the_game(self.table.book.room_for_kinds):
            return rule(self.state, self.rules, *arguments)

    def _change(self, rule: Function, *arguments: Any) -> list[str]:
        with listening(self.table.book, self.state, self.can_see) as sentences:
            self.call(rule, *arguments)
        return sentences

    def legal_moves(self) -> list[int]:
        require(0 <= self.state.seat < self.rules.players, NO_SUCH_SEAT)
        self._legal.size = 0
        self.call(self.game.legal_moves, self._legal)
        require(self._legal.size > 0, NO_LEGAL_MOVE)
        moves = list(self._legal.move[: self._legal.size])
        if max(map(kind_of, moves)) >= len(names := self.table.book.moves):
            # Offered again, so that the error passes through the line at fault.
            self.call(self.game.legal_moves, _CheckedMoves(len(names)))
            raise RuleError(UNNAMED_KIND)
        return moves

    def put(self, place: Any, names: Sequence[str]) -> None:
        """Replace the cards in a zone or pile. A pile's top card comes last."""
        known = self.table.book.card_names
        for name in names:
            if name not in known:
                raise InputError(f"there is no card {name!r}; {suggest(str(name), known)}")
        clear(_as_place(place))
        for name in names:
            add(place, known.index(name))

    def names_in(self, place: Any) -> list[str]:
        return [self.table.book.card_names[card] for card in cards_in(_as_place(place))]

    def player(self) -> PlayerSpec:
        """Whose decision it is."""
        return self.table.lineup[int(self.players["lineup_index"][self.state.seat])]

    def strategy_name(self) -> str:
        """For a message: the name of the rule that a designer would have to mend."""
        player = self.player()
        return player.agent.script.__name__ if player.agent.script else player.name

    def choose(self) -> int:
        """The move of the strategy whose decision it is."""
        legal_moves = self.legal_moves()
        player, name = view(self.players, self.state.seat), self.strategy_name()
        move: int = self.call(self.table.decide, player, self._legal, self.arrays, self._job)
        require(move in legal_moves, f"{ILLEGAL_MOVE}: `{name}` gave {move}")
        return move

    def apply(self, move: int) -> list[str]:
        """Make a move, and return what the rules told of it."""
        turn = self.state.turns
        sentences = self._change(self.game.apply, move)
        self._moves_this_turn = self._moves_this_turn + 1 if self.state.turns == turn else 0
        require(self._moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
        self._referee()
        return sentences

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state, twin.players = view(copy_of(self.state.records)), self.players.copy()
        return twin

    def ended_as(self, results: Results) -> bool:
        """Whether the game is over, with the same rows as the first of these results."""
        state = self.state
        return bool(
            state.over
            and state.winners == results.winners[0]
            and all(getattr(state, name) == values[0] for name, values in results.game_values.items())
            and all(
                list(getattr(state, name)[: results.players]) == values[:, 0].tolist()
                for name, values in results.seat_values.items()
            )
        )

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self.rules.players) if self.state.winners >> seat & 1]

    def cards_by_place(self) -> NDArray[np.int64]:
        """The copies of each kind, with a row for each zone and pile of `book.places`."""
        kinds, rows = self.table.book.sizes.kinds, []
        for info in self.table.book.places:
            places = self.state.records[info.name].ravel()
            if info.item is Zone:
                rows += list(places["count"])
                continue
            for size, cards in zip(places["size"], places["cards"], strict=True):
                known = not size or 0 <= cards[:size].min() <= cards[:size].max() < kinds
                require(bool(known), f"`{info.name}` holds a card that does not exist")
                rows.append(np.bincount(cards[:size], minlength=kinds))
        return np.array(rows, np.int64)

    def card_counts(self) -> list[int]:
        """The copies of each card in all the state's zones and piles together."""
        return self.cards_by_place().sum(axis=0)[: len(self.table.book.cards)].tolist()

    def _referee(self) -> None:
        if self._sharing_deal_as is not None and self.state.turns:
            leave_shared_deal(self.state, self._sharing_deal_as)
            self._sharing_deal_as = None
        if past_the_cap(self.state, self.rules):
            self.was_cut_off = True
            cut_off(self.state, self.rules)
        if self.state.over:
            win_settler(self.table.book)(self.state)


def _as_place(place: Any) -> Any:
    if not (isinstance(place, RecordView) and (hasattr(place, "kinds") or hasattr(place, "cards"))):
        raise InputError("a place is one zone or pile of the state, such as `state.deck` or `state.hand[0]`.")
    return place


class _CheckedMoves:
    """Stands in for the legal moves, and refuses one of an unnamed kind as it is offered."""

    def __init__(self, kinds: int) -> None:
        self.move, self._kinds, self._size = np.zeros(MAX_LEGAL_MOVES, np.int64), kinds, 0

    @property
    def size(self) -> int:
        return self._size

    @size.setter
    def size(self, size: int) -> None:
        for move in self.move[self._size : size].tolist():
            if kind_of(move) >= self._kinds:
                raise RuleError(
                    f"{UNNAMED_KIND}: the move {move} is of kind {kind_of(move)}, and the last kind is "
                    f"{self._kinds - 1}. To offer a card or a number, write `kit.make_move(KIND, card)`, "
                    "and read it back with `kit.detail_of(move)`."
                )
        self._size = size
