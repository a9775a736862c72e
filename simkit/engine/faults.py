"""Why a kernel failed."""

from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure


class GameFault(RuleError):
    def __init__(self, message: str, game: int = 0) -> None:
        super().__init__(message, multiline=True)
        self.game = game


def explain_fault(table: Table, seed: int, game: int, error: Exception) -> GameFault:
    """A kernel can say little of why it failed, so the game is played again uncompiled."""
    if slow := [player.name for player in table.lineup if player.agent.slowdown > 1]:
        # Uncompiled, such a player would take hours.
        return GameFault(
            f"{table.book.title} failed in game {game:,}, seed {seed}, or in one that `{slow[0]}` imagined "
            f"({error}).\nTo find the line, try `simkit verify` with more --games, or a run of `random`.",
            game,
        )
    cause, moves = f"{type(error).__name__}: {error} (only when compiled)", 0
    try:
        playthrough = Playthrough(table, seed, game)
        while not playthrough.state.over:
            moves += 1
            playthrough.apply(playthrough.choose())
        playthrough.check_result()
    except Exception as found:
        cause = describe_failure(found)
    when = f"at move {moves:,}" if moves else "in the set-up"
    return GameFault(f"{table.book.title} failed {when} of game {game:,}, seed {seed}.\n{cause}", game)
