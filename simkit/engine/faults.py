"""Why a kernel failed. It can say little itself, so the game is played again uncompiled."""

from dataclasses import dataclass

from simkit.contract.complaints import Check, Violation
from simkit.contract.views import view
from simkit.engine.checked_play import CheckedPlay
from simkit.engine.narrator import Narrator
from simkit.engine.table import Table
from simkit.engine.watchdog import RuleHung, run_uncompiled
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure
from simkit.kit.zones import PILE_IS_EMPTY, ZONE_IS_EMPTY
from simkit.players.agent import Arrays

_SECONDS_FOR_A_RULE = 4  # less than usual, since the compiled game has already failed
_MOVES_CHECKED = 2_000


class GameFault(RuleError):
    """Also holds what `verify` reports of it."""

    def __init__(self, message: str, multiline: bool = True) -> None:
        super().__init__(message, multiline)
        self.check, self.cause, self.game, self.move, self.story = Check.COMPILED, message, 0, 0, list[str]()


@dataclass(frozen=True)
class Wreck:
    """What a kernel left as it failed: the moves so far, and the players' arrays."""

    moves: list[int]
    arrays: tuple[Arrays, ...]


def check_broken_by(error: Exception) -> Check:
    if isinstance(error, Violation):
        return error.check
    if isinstance(error, IndexError) or "used as an index" in str(error):
        return Check.BOUNDS
    if isinstance(error, RuleHung):
        return Check.ENDS
    return Check.OVERFLOW if isinstance(error, RuleError) and "overflowed" in str(error) else Check.RUNS


def ran_out_of_cards(move: int, cause: str) -> bool:
    return not move and (ZONE_IS_EMPTY in cause or PILE_IS_EMPTY in cause)


def explain_fault(table: Table, seed: int, game: int, error: Exception, wreck: Wreck | None) -> GameFault:
    replay = _Replay(table, seed, game, wreck)
    check, cause = Check.COMPILED, f"{type(error).__name__}: {error} (only when compiled)"
    # A very long game is first played quickly, to learn which move to check closely.
    for _ in range(2):
        try:
            run_uncompiled(replay.play, _SECONDS_FOR_A_RULE)
        except Exception as found:
            check, cause = check_broken_by(found), describe_failure(found)
        if replay.move <= _MOVES_CHECKED or check is Check.ENDS:
            break
        replay.suspect = replay.move
    when = f"at move {replay.move:,}" if replay.move else "in the set-up"
    where = f", in a game that `{replay.imagined_by}` imagined" if replay.imagined_by else ""
    fault = GameFault(f"{table.book.title} failed {when} of game {game:,}, seed {seed}{where}.\n{cause}")
    fault.check, fault.cause, fault.game, fault.move, fault.story = (
        check,
        cause,
        game,
        replay.move,
        replay.narrator.lines,
    )
    fault.in_the_deal = ran_out_of_cards(replay.move, cause)
    return fault


class _Replay:
    def __init__(self, table: Table, seed: int, game: int, wreck: Wreck | None) -> None:
        self.table, self.seed, self.game, self.wreck = table, seed, game, wreck
        self.move, self.suspect, self.imagined_by, self.narrator = 0, 0, "", Narrator()

    def play(self) -> None:
        self.move, self.narrator = 0, Narrator()
        play = CheckedPlay(self.table, self.seed, self.game)
        self.narrator.begin(play)
        while not play.state.over:
            self.move += 1
            play.checking = self.move <= _MOVES_CHECKED or self.move >= self.suspect - 1 > 0
            agent = play.player().agent
            if not self.wreck or agent.slowdown == 1:
                self.narrator.apply(play, play.choose())
            elif self.move <= len(self.wreck.moves):
                self.narrator.apply(play, self.wreck.moves[self.move - 1])
            else:
                play.checked_legal_moves()
                self.imagined_by, player = play.player().name, view(play.players, play.state.seat)
                arrays = self.wreck.arrays[player.strategy]
                play.call(agent.retrace(self.table.book), player, arrays)
                return
