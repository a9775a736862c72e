"""Play a game's variants with every check on, and stop at the first failure."""

import contextlib
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simkit.contract.complaints import Check, Violation
from simkit.engine.faults import GameFault, check_broken_by, ran_out_of_cards
from simkit.engine.results import MOVE, End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.table import Table
from simkit.engine.tracing import TRACING_CHANGES_GAMES
from simkit.engine.watchdog import run_uncompiled
from simkit.errors import InputError, RuleError
from simkit.failing_lines import describe_failure
from simkit.players.resampling.worlds import why_no_resample
from simkit.scenario.model import Scenario
from simkit.source_tree import PACKAGE, folder_digest
from simkit.verifying.compiling_ahead import compiling_ahead
from simkit.verifying.helper_process import verified_folder
from simkit.verifying.left_out import left_out
from simkit.verifying.secrets import SecretKeeper
from simkit.verifying.variants import variants
from simkit.verifying.verdict import Failure
from simkit.verifying.watching import WatchedGame

_QUICK_GAMES = 8
_MOST_MOVES_WATCHED = 400  # of one game; the compiled games go on to the end
_COMPILED_GAMES_EACH = 200
_DECIDING_PLAY = ("rules", "cards", "decks", "players", "strategies", "roles")
_FEWEST_MOVES, _MOST_EXTRA_GAMES = 200, 100
_WRITE_A_RESAMPLE = (
    "simkit's guesses at hidden cards may go against it: {}. Only the `search` player uses them; "
    "to mend it, make the place a `Zone` with `remembered=True` and move its cards with `kit.move_card`, "
    "or give the game a `resample` of its own"
)

_passed: set[str] = set()  # for where the cache cannot be written


@dataclass
class Findings:
    games: int = 0
    moves: int = 0
    compiled_games: int = 0
    unfinished: int = 0
    failure: Failure | None = None
    skipped: dict[Check, str] = field(default_factory=dict)
    unsure: dict[Check, str] = field(default_factory=dict)


def examine(scenario: Scenario, games: int, await_kernel: Callable[[], None] | None = None) -> Findings:
    """Raises InputError for rules that run as Python but cannot be compiled.

    With `await_kernel` it is the check before a run: of these house rules alone, and of that run's kernel.
    """
    house_rules, run_games = not await_kernel, scenario.games if await_kernel else None
    found, keeper = (
        Findings(skipped=_checks_that_cannot_apply(scenario)),
        SecretKeeper(scenario.book, scenario.seed),
    )
    watched: list[tuple[WatchedGame, Playthrough, dict[str, Any]]] = []
    game, changes = WatchedGame(scenario.table, scenario.seed, 0), dict[str, Any]()

    # Settings under which no game ends are a finding for the report, and no fault of the rules.
    is_changed = any(key.partition(".")[0] in _DECIDING_PLAY for key in scenario.written)
    must_end = (house_rules or not is_changed) and scenario.rules["max_turns"] >= 2000

    def watch(table: Table, number: int) -> Playthrough:
        nonlocal game
        game = WatchedGame(table, scenario.seed, number)
        play = run_uncompiled(lambda: game.watch(_MOST_MOVES_WATCHED, keeper))
        found.games, found.moves = found.games + 1, found.moves + len(game.moves)
        return play

    try:
        # Uncompiled first: it finds most mistakes at once, and says the most about them.
        for number, (variant, changes) in enumerate(variants(scenario, games, house_rules)):
            play = watch(variant.table, number * _COMPILED_GAMES_EACH)
            watched.append((game, play, changes))
        # A very short game shows too few decisions in so few games.
        for number in range(1, _MOST_EXTRA_GAMES):
            if found.moves < _FEWEST_MOVES:
                first, _, changes = watched[0]
                watch(first.table, number)
        keeper.check_everything_was_redealt()
        if (
            house_rules
            and Check.RESAMPLE_KEEPS not in found.skipped
            and (doubt := scenario.table.card_pools.doubt)
        ):
            found.unsure[Check.RESAMPLE_KEEPS] = _WRITE_A_RESAMPLE.format(doubt)
        if await_kernel:
            await_kernel()
        for game, play, changes in watched:  # noqa: B007 (they describe a failure)
            _check_compiled(Simulator(game.table, game.seed, run_games), game, play, found, must_end)
    except InputError:
        raise
    except Exception as error:
        changes = {"players": game.table.players, **changes}
        if isinstance(error, GameFault):
            check, problem, where, story = error.check, error.cause, (error.game, error.move), error.story
        else:
            check, problem = check_broken_by(error), describe_failure(error)
            where, story = (game.game, game.move_number), game.narrator.lines
        unused = left_out(scenario.book.game)
        problem += "".join(f"\n{advice}." for advice in unused.values())
        if ran_out_of_cards(where[1], problem) and "prepare" not in unused:
            problem += "\nFor settings that cannot be dealt, raise `kit.DealError` in the game's `prepare`."
        found.failure = Failure(check, problem, scenario.seed, *where, changes, story)
    return found


def verify_before_running(scenario: Scenario, meanwhile: Callable[[], None] = lambda: None) -> None:
    """The quick form, once for each version and setting of a designer's code. Tests verify simkit's own.

    `meanwhile` is other work to get on with, should the check have to wait for its kernel.
    """
    if scenario.table.is_trusted:
        return
    # Variations are played by many learned players, all of whom have the same stand-in here.
    incidental = ("name", "games", "detail", *("seed", "strategies") * bool(scenario.variations))
    played = {key: value for key, value in scenario.to_dict().items() if key not in incidental}
    code = scenario.book.digest, [player.digest for player in scenario.lineup], scenario.values_digest
    identity = ascii((folder_digest(PACKAGE), code, played))
    record = verified_folder() / hashlib.sha256(identity.encode()).hexdigest()[:24]
    with contextlib.suppress(OSError):
        if identity in _passed or record.exists():
            return
    with compiling_ahead(scenario, meanwhile) as await_kernel:
        failure = examine(scenario, _QUICK_GAMES, await_kernel).failure
    if failure:
        heading = f"{scenario.book.title} was not played, because it breaks the game contract."
        refusal = RuleError("\n".join([heading, *failure.lines()]), multiline=True)
        refusal.in_the_deal = ran_out_of_cards(failure.move, failure.problem)
        raise refusal
    _passed.add(identity)
    with contextlib.suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def _checks_that_cannot_apply(scenario: Scenario) -> dict[Check, str]:
    skipped = {}
    if not scenario.book.tracks_cards:
        skipped[Check.CARDS] = "the game keeps no cards in a Zone or Pile"
    if reason := why_no_resample(scenario.book):
        reason = left_out(scenario.book.game).get("resample", reason)
        skipped |= dict.fromkeys((Check.RESAMPLE_KEEPS, Check.RESAMPLE_REDEALS), reason)
    return skipped


def _check_compiled(
    simulator: Simulator, game: WatchedGame, play: Playthrough, found: Findings, must_end: bool
) -> None:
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
    if simulator.play(game.game, results.count, checked="none") != results:
        raise Violation(Check.COMPILED, TRACING_CHANGES_GAMES)
    if game.table.why_not_lanes() is None and simulator.play_in_lanes(game.game, results.count) != results:
        raise Violation(
            Check.COMPILED, f"Lanes gave other rows for the {results.count} games from this one on."
        )
    found.compiled_games += results.count
    found.unfinished += int(np.sum(results.end == End.TURN_CAP))
    if must_end and not game.game and np.all(results.end == End.TURN_CAP):
        raise Violation(
            Check.ENDS, f"None of {results.count} games ended before the turn cap: is `win` ever called?"
        )
