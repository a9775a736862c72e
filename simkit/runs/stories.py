"""A game in words: the kernel supplies its moves, and the uncompiled rules tell what each one did."""

from collections.abc import Mapping

from simkit.engine.machine import Machine
from simkit.engine.moves import kind_of
from simkit.engine.results import MOVE, Results
from simkit.engine.stepping import Playthrough
from simkit.errors import RunError
from simkit.runs.manifest import Story

_OPENING_LINES, _CLOSING_LINES = 110, 50


def tell_game(machine: Machine, game: int) -> tuple[Story, Results]:
    results, trace = machine.play_traced(game, 1)
    book = machine.table.book
    playthrough = Playthrough(machine.table, machine.seed, game)
    state = playthrough.state
    lines = list(playthrough.opening)
    told_turn = 0
    for move in trace.moves[:, MOVE].tolist():
        turn, seat = state.turns, state.seat
        told = playthrough.apply(move) or [f"Seat {seat + 1}: {book.move_names[kind_of(move)]}."]
        if turn > told_turn:
            lines.append(f"Turn {turn}: {' '.join(told)}")
        elif lines:
            lines[-1] = " ".join([lines[-1], *told])
        else:
            lines += told
        told_turn = turn

    scores = list(state.score[: results.players])
    compiled = (
        results.winners[0],
        results.game_values["turns"][0],
        results.seat_values["score"][:, 0].tolist(),
    )
    if not state.over or (state.winners, state.turns, scores) != compiled:
        raise RunError(f"game {game:,} of {book.title} goes differently compiled and uncompiled")
    return Story(game=game, turns=state.turns, lines=lines, result=_result(playthrough, scores)), results


def example_stories(machine: Machine, examples: Mapping[str, int]) -> dict[str, Story]:
    stories = {game: _abridged(tell_game(machine, game)[0]) for game in set(examples.values())}
    return {name: stories[game] for name, game in examples.items()}


def _abridged(story: Story) -> Story:
    left_out = len(story.lines) - _OPENING_LINES - _CLOSING_LINES
    if left_out > 1:
        story.lines[_OPENING_LINES:-_CLOSING_LINES] = [f"… {left_out:,} more lines …"]
    return story


def _result(playthrough: Playthrough, scores: list[int]) -> str:
    turns = playthrough.state.turns
    after = f"after {turns:,} turn{'' if turns == 1 else 's'}"
    if playthrough.was_cut_off:
        return f"The turn cap cuts the game off {after}, with no winner."
    *others, last = [str(seat + 1) for seat in playthrough.winners] or [""]
    who = f"Seats {', '.join(others)} and {last} share the win" if others else f"Seat {last} wins"
    scored = f" Scores by seat: {', '.join(map(str, scores))}." if any(scores) else ""
    return f"{who if last else 'Nobody wins'} {after}.{scored}"
