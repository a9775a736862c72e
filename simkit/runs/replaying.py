"""Tell one game of a stored run, and prove that it is the game that was stored."""

from collections.abc import Sequence
from pathlib import Path

from simkit.contract.rulebook import Rulebook
from simkit.engine.results import Results
from simkit.engine.simulator import Simulator
from simkit.errors import InputError, suggest
from simkit.kit import randomness
from simkit.loading.finder import GameSource, find_rulebook, installed_games
from simkit.runs.narrating import tell_game
from simkit.runs.storage.manifest import OTHER_RANDOMNESS, OTHER_VALUES, TALLIES, Chunk, Story
from simkit.runs.storage.players import stored_weights
from simkit.runs.storage.stored import StoredRun
from simkit.runs.workers.threads import Threads
from simkit.scenario.model import Scenario
from simkit.scenario.restore import book_as_played, restore_scenario

EXAMPLES = ("longest", "shortest", "typical", "unfinished")


def replay_game(
    run: StoredRun, which: int | str, source: GameSource | None = None, strategies: Sequence[Path] = ()
) -> Story:
    game, stored = stored_game(run, which)
    scenario = scenario_as_played(run, source, strategies)
    simulator = Simulator(scenario.table, scenario.seed, games=1)
    simulator.prepare(lanes=False)
    with Threads(simulator, 1) as threads:
        story, replayed = threads.call(tell_game, game)
    require_same_ending(run, stored, replayed)
    return story


def stored_game(run: StoredRun, which: int | str) -> tuple[int, Results | None]:
    """Its number, and how it ended if the run has rows."""
    game = _game_number(run, which)
    chunk = _chunk_of(run, game)
    return game, None if TALLIES in chunk.parts else run.results_of(chunk).of_games(game, 1)


def require_same_ending(run: StoredRun, stored: Results | None, replayed: Results) -> None:
    if stored and replayed != stored:
        raise InputError(
            f"game {stored.first:,} no longer ends as it is stored in {run.folder}: the rules have changed"
        )


def scenario_as_played(run: StoredRun, source: GameSource | None, strategies: Sequence[Path]) -> Scenario:
    settings = run.manifest.scenario.model_dump()
    book = book_as_played(settings, _rulebook(run, source))
    weights = stored_weights(run.folder, run.manifest, book)
    scenario = restore_scenario(settings, book, strategies, weights)
    for player in scenario.lineup:
        if not player.weights and player.digest != run.manifest.game.strategy_digests.get(player.label, ""):
            raise InputError(f"{player.file} or its data has been edited since it played {run.folder}")
        if player.agent.version != run.manifest.game.player_versions.get(player.name, 1):
            raise InputError(
                f"{run.folder} was played by another version of `{player.name}`; its report still opens"
            )
    if run.manifest.randomness != randomness.EDITION:
        raise InputError(f"{run.folder} was played by {OTHER_RANDOMNESS}; its report still opens")
    facts = run.manifest.game
    # An installed game may be updated, and then answers for itself with its `version`.
    if scenario.book.digest == facts.digest and facts.had_other_values(scenario.values_digest):
        raise InputError(f"{run.folder} was played from other data: {OTHER_VALUES} now")
    return scenario


def _game_number(run: StoredRun, which: int | str) -> int:
    if isinstance(which, int):
        return which
    if (digits := which.replace(",", "").replace("_", "")).isdecimal() and len(digits) < 20:
        return int(digits)
    if which not in EXAMPLES:
        raise InputError(f"`{which}` is not a game's number, nor a kind of game; {suggest(which, EXAMPLES)}")
    stories = run.manifest.stories
    examples = {name: story.game for name, story in stories.items()} or run.tally.examples()
    if which not in examples:
        reason = "every game finished" if which == "unfinished" else "no game finished"
        raise InputError(f"{run.folder} has no {which} game: {reason}")
    return examples[which]


def _chunk_of(run: StoredRun, game: int) -> Chunk:
    for chunk in run.manifest.chunks:
        if chunk.first <= game < chunk.first + chunk.count:
            return chunk
    held = f"its {run.manifest.games_stored:,} games are numbered from 0"
    raise InputError(f"{run.folder} has no game {game:,}; {held}")


def _rulebook(run: StoredRun, game: GameSource | None) -> Rulebook:
    facts = run.manifest.game
    if game is not None:
        book = find_rulebook(game)
        if book.digest != facts.digest:
            raise InputError(
                f"that is not the code that played {run.folder}: the game or its data has been edited since"
            )
        return book
    if not facts.installed:
        # The manifest might be anyone's, so a file that it names is never run.
        raise InputError(
            f"{run.folder} was played from a designer's own code, which replaying runs; "
            f"name its file with `--game {facts.file or 'FILE'}`"
        )
    if facts.name not in installed_games():
        raise InputError(f"{run.folder} was played by the game `{facts.name}`, which is not installed here")
    book = find_rulebook(facts.name)
    if book.game.version != facts.version:
        raise InputError(
            f"{run.folder} was played by version {facts.version} of {facts.title}, and this is version "
            f"{book.game.version}, which plays other games from the same seed; its report still opens"
        )
    return book
