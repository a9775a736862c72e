"""One game of those that are verified: played uncompiled, and then played again."""

from simkit.contract.complaints import Check, Violation
from simkit.contract.views import copy_of
from simkit.engine.checked_play import CheckedPlay
from simkit.engine.narrator import Narrator
from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.verifying.secrets import SecretKeeper

_MOVES_ALL_RESAMPLED, _MOVES_BETWEEN_RESAMPLES = 12, 3


class WatchedGame:
    """Whatever goes wrong, `move_number` and `narrator` say how far the game had come."""

    def __init__(self, table: Table, seed: int, game: int) -> None:
        self.table, self.seed, self.game = table, seed, game
        self.moves: list[int] = []
        self.move_number = 0
        self.narrator = Narrator()

    def watch(self, most_moves: int, keeper: SecretKeeper) -> Playthrough:
        play = CheckedPlay(self.table, self.seed, self.game)
        self.narrator.begin(play)
        twin = play.copy()
        twin.checking = False
        while not play.state.over and len(self.moves) < most_moves:
            self.move_number += 1
            if (
                self.move_number <= _MOVES_ALL_RESAMPLED
                or not (self.move_number - self.game) % _MOVES_BETWEEN_RESAMPLES
            ):
                before = copy_of(play.state.records), play.players.copy()
                move = play.choose()
                keeper.check(twin, *before)
            else:
                move = play.choose()
            self.narrator.apply(play, move)
            self.moves.append(move)
        self._repeat(play)
        return play

    def _repeat(self, first_time: Playthrough) -> None:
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
