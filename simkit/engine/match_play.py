"""One game whose moves come from outside, and can be taken back. A move that fails changes nothing."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from simkit.contract.views import Records, copy_of, restore, view
from simkit.engine.checked_play import CheckedPlay
from simkit.engine.hearing import HeardPlay
from simkit.engine.simulator import Simulator
from simkit.engine.table import Table
from simkit.engine.watchdog import run_uncompiled
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure
from simkit.kit.narration import move_in_numbers, move_in_words
from simkit.players.agent import Arrays

T = TypeVar("T")


class MatchPlay:
    """`history` holds the game after its set-up, and after each move."""

    def __init__(self, table: Table, seed: int, game: int) -> None:
        self.table, self.seed, self.game = table, seed, game
        self.history: list[HeardPlay] = []
        self._simulators: dict[Table, Simulator] = {}
        self.history.append(self.guarded(lambda: HeardPlay(table, seed, game)))

    @property
    def now(self) -> HeardPlay:
        return self.history[-1]

    def legal_moves(self) -> dict[str, int]:
        """By their words. Those that would read alike also show their kind and details."""

        def worded() -> dict[str, int]:
            words = {move: move_in_words(self.table.book, move) for move in self.now.legal_moves()}
            uses = Counter(words.values())
            return {
                text if uses[text] == 1 else f"{text} ({move_in_numbers(self.table.book, move)})": move
                for move, text in words.items()
            }

        return {} if self.now.state.over else self.guarded(worded)

    def apply(self, move: int, players: Records | None = None) -> None:
        """`players` are as the decision left them, if a strategy made it."""
        after = self.now.copy()
        if players is not None:
            after.players = players
        self.guarded(lambda: after.apply(move))
        self.history.append(after)

    def decide(self, guests: Table | None = None) -> tuple[int, Records]:
        """The move of the seat's strategy, or of the one at a table of `guests`, and the players after it.

        A guest draws on the seat's own random numbers.
        """
        table, players = guests or self.table, copy_of(self.now.players)
        seated = players if guests is None else copy_of(guests.player_records)
        seated["random"] = players["random"]
        if table not in self._simulators:
            simulator = Simulator(table, self.seed, games=1)
            simulator.prepare(lanes=False)
            self._simulators[table] = simulator
        simulator, arrays = self._simulators[table], table.new_arrays()
        try:
            move = simulator.decide(self.now.state.records, seated, arrays)
        except Exception as error:
            self.guarded(lambda: self._decide_uncompiled(table, seated, arrays))
            raise self._fault(f"{type(error).__name__}: {error} (only when compiled)") from None
        players["random"] = seated["random"]
        return move, players

    def guarded(self, action: Callable[[], T]) -> T:
        """Whatever goes wrong in the game's rules becomes a RuleError that names the line."""
        try:
            return run_uncompiled(action)
        except Exception as error:
            raise self._fault(describe_failure(error)) from None

    def _decide_uncompiled(self, table: Table, seated: Records, arrays: tuple[Arrays, ...]) -> None:
        """A kernel can say little of why it failed."""
        twin = CheckedPlay(table, self.seed, self.game)
        restore(twin.state.records, self.now.state.records)
        restore(twin.players, seated)
        agent, player = twin.player().agent, view(twin.players, twin.state.seat)
        if agent.slowdown == 1:
            twin.choose()
        else:
            twin.call(agent.retrace(table.book), player, arrays[player.strategy])

    def _fault(self, cause: str) -> RuleError:
        when = f"at move {len(self.history):,}" if self.history else "in the set-up"
        return RuleError(
            f"{self.table.book.title} failed {when} of game {self.game:,}, seed {self.seed}.\n{cause}",
            multiline=True,
        )
