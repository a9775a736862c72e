"""Play a game's variants with every check on, and stop at the first failure."""

import contextlib
import hashlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simkit.compiler.kernel_cache import cache_folder
from simkit.engine.faults import GameFault
from simkit.engine.results import MOVE, End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.tracing import TRACING_CHANGES_GAMES
from simkit.errors import InputError, RuleError
from simkit.failing_lines import describe_failure
from simkit.players.resampling import why_no_resample
from simkit.scenario.model import Scenario
from simkit.scenario.values import constants_at
from simkit.source_tree import PACKAGE, folder_digest, is_trusted
from simkit.verifying.left_out import left_out
from simkit.verifying.secrets import SecretKeeper
from simkit.verifying.variants import variants
from simkit.verifying.verdict import Check, Failure, Violation
from simkit.verifying.watching import WatchedGame, check_broken_by, tracks_cards

_QUICK_GAMES = 8
_MOST_MOVES_WATCHED = 400  # of one game; the compiled games go on to the end
_COMPILED_GAMES_EACH = 200


@dataclass
class Findings:
    games: int = 0
    moves: int = 0
    compiled_games: int = 0
    unfinished: int = 0
    failure: Failure | None = None
    skipped: dict[Check, str] = field(default_factory=dict)


def examine(scenario: Scenario, games: int, house_rules: bool = True) -> Findings:
    """Raises InputError for rules that run as Python but cannot be compiled."""
    found = Findings(skipped=_checks_that_cannot_apply(scenario))
    keeper = None if Check.NO_PEEKING in found.skipped else SecretKeeper(scenario.book, scenario.seed)
    watched: list[tuple[WatchedGame, Playthrough, dict[str, Any]]] = []
    game, changes = WatchedGame(scenario.table, scenario.seed, 0), dict[str, Any]()
    try:
        # Uncompiled first: it finds most mistakes at once, and says the most about them.
        for number, (variant, changes) in enumerate(variants(scenario, games, house_rules)):
            game = WatchedGame(variant.table, scenario.seed, number * _COMPILED_GAMES_EACH)
            play = game.watch(_MOST_MOVES_WATCHED, keeper)
            game.repeat(play)
            watched.append((game, play, changes))
            found.games, found.moves = found.games + 1, found.moves + len(game.moves)
        if keeper:
            keeper.check_everything_was_redealt()
        for game, play, changes in watched:  # noqa: B007 (`changes` describes a failure)
            try:
                _check_compiled(game, play, found)
            except GameFault as fault:
                game = WatchedGame(game.table, scenario.seed, fault.game)
                game.run_to_its_fault()
                raise Violation(Check.COMPILED, str(fault)) from None
    except InputError:
        raise
    except Exception as error:
        problem = str(error) if isinstance(error, Violation) else describe_failure(error)
        unused = left_out(scenario.book.game)
        problem += "".join(f"\n{advice}." for advice in unused.values())
        if not game.move_number and "from an empty" in problem and "prepare" not in unused:
            problem += "\nFor settings that cannot be dealt, raise `kit.DealError` in the game's `prepare`."
        changes = {"players": game.table.players, **changes}
        where = (scenario.seed, game.game, game.move_number)
        found.failure = Failure(check_broken_by(error), problem, *where, changes, game.narrator.lines)
    return found


def verify_before_running(scenario: Scenario) -> None:
    """The quick form, once for each version of a designer's code and data. Tests verify simkit's own."""
    functions = [*scenario.book.rule_functions().values(), *(p.agent.script for p in scenario.lineup)]
    if all(map(is_trusted, filter(None, functions))):
        return
    code = scenario.book.digest, sorted({c.digest for c in scenario.lineup}), constants_at(scenario.table)
    identity = ascii((folder_digest(PACKAGE), code))
    record = cache_folder() / "verified" / hashlib.sha256(identity.encode()).hexdigest()[:24]
    with contextlib.suppress(OSError):
        if record.exists():
            return
    if failure := examine(scenario, _QUICK_GAMES, house_rules=False).failure:
        heading = f"{scenario.book.title} was not played, because it breaks the game contract."
        raise RuleError("\n".join([heading, *failure.lines()]), multiline=True)
    with contextlib.suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def _checks_that_cannot_apply(scenario: Scenario) -> dict[Check, str]:
    skipped = {}
    if not tracks_cards(scenario.table):
        skipped[Check.CARDS] = "the game keeps no cards in a Zone or Pile"
    if reason := why_no_resample(scenario.book):
        reason = left_out(scenario.book.game).get("resample", reason)
        skipped |= dict.fromkeys((Check.RESAMPLE_KEEPS, Check.RESAMPLE_REDEALS, Check.NO_PEEKING), reason)
    return skipped


def _check_compiled(game: WatchedGame, play: Playthrough, found: Findings) -> None:
    simulator = Simulator(game.table, game.seed)
    alone, trace = simulator.play_traced(game.game, 1)
    moves = trace.moves[: len(game.moves), MOVE].tolist()
    if moves != game.moves or (play.state.over and not play.ended_as(alone)):
        same = [one == other for one, other in zip(moves, game.moves, strict=False)]
        game.move_number = min([*same, False].index(False) + 1, len(game.moves))
        raise Violation(
            Check.COMPILED,
            "The compiled game went differently. Compiled whole numbers wrap round at 64 bits, and a global "
            "keeps the value that it had when it was compiled.",
        )
    results, _ = simulator.play_traced(game.game, _COMPILED_GAMES_EACH)
    if simulator.play(game.game, results.count) != results:
        raise Violation(Check.COMPILED, TRACING_CHANGES_GAMES)
    if game.table.why_not_lanes() is None and simulator.play_in_lanes(game.game, results.count) != results:
        raise Violation(
            Check.COMPILED, f"Lanes gave other rows for the {results.count} games from this one on."
        )
    found.compiled_games += results.count
    found.unfinished += int(np.sum(results.end == End.TURN_CAP))
    if not game.game and np.all(results.end == End.TURN_CAP) and game.table.rules["max_turns"][0] >= 2000:
        raise Violation(
            Check.ENDS, f"None of {results.count} games ended before the turn cap: is `win` ever called?"
        )
