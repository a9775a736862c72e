"""A game in words: the kernel supplies its moves, and the uncompiled rules tell what each one did."""

from collections.abc import Mapping

from simkit.contract.rulebook import Rulebook
from simkit.engine.narrator import Narrator
from simkit.engine.results import MOVE, Results
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import run_uncompiled
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure
from simkit.plurals import counted
from simkit.runs.storage.manifest import Story

_OPENING_LINES, _CLOSING_LINES = 110, 50


def tell_game(simulator: Simulator, game: int) -> tuple[Story, Results]:
    results, trace = simulator.play_traced(game, 1)
    narrator = Narrator()

    def narrate() -> Playthrough:
        play = Playthrough(simulator.table, simulator.seed, game)
        narrator.begin(play)
        for move in trace.moves[:, MOVE].tolist():
            narrator.apply(play, move)
        return play

    try:
        play = run_uncompiled(narrate)
    except Exception as error:  # what `tell` is given runs only here
        raise RuleError(
            f"game {game:,} cannot be narrated.\n{describe_failure(error)}", multiline=True
        ) from None
    if not play.ended_as(results):
        raise RuleError(
            f"game {game:,} of {simulator.table.book.title} goes differently compiled and uncompiled"
        )
    return Story(
        game=game,
        turns=play.state.turns,
        lines=narrator.lines,
        result=_result(play, simulator.table.book, results),
    ), results


def example_stories(simulator: Simulator, examples: Mapping[str, int]) -> dict[str, Story]:
    stories = {game: _abridged(tell_game(simulator, game)[0]) for game in set(examples.values())}
    return {name: stories[game] for name, game in examples.items()}


def _abridged(story: Story) -> Story:
    left_out = len(story.lines) - _OPENING_LINES - _CLOSING_LINES
    if left_out > 1:
        story.lines[_OPENING_LINES:-_CLOSING_LINES] = [f"… {left_out:,} more lines …"]
    return story


def _result(playthrough: Playthrough, book: Rulebook, results: Results) -> str:
    scores = list(playthrough.state.score[: playthrough.rules.players])
    turns = playthrough.state.turns
    after = f"after {counted(turns, 'turn')}"
    if playthrough.was_cut_off:
        return f"The turn cap cuts the game off {after}, with no winner."
    scored = f" Scores by seat: {', '.join(map(str, scores))}." if any(scores) else ""
    return f"{_who_wins(playthrough.winners, book, results)} {after}.{scored}"


def _who_wins(winners: list[int], book: Rulebook, results: Results) -> str:
    if book.game.cooperative:
        return "The table wins" if winners else "The table loses"
    if not winners:
        return "Nobody wins"
    seats = _listed([str(seat + 1) for seat in winners])
    if not book.sides:
        return f"Seats {seats} share the win" if len(winners) > 1 else f"Seat {seats} wins"
    sides = [f"“{book.side_names[side]}”" for side in sorted(set(results.seat_values["side"][winners, 0]))]
    members = f"(seat{'s' * (len(winners) > 1)} {seats})"
    if len(sides) > 1:
        return f"The sides {_listed(sides)} {members} share the win"
    return f"The side {sides[0]} {members} wins"


def _listed(words: list[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
