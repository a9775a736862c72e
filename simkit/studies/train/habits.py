"""What the learned player does differently: both it and the game's own bot are put to the same decisions."""

from collections import Counter

from pydantic import BaseModel

from simkit.contract.rulebook import Rulebook
from simkit.engine.results import GAME, MOVE, OPTIONS
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import run_uncompiled
from simkit.errors import RuleError
from simkit.failing_lines import describe_failure
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario

_MOST_GAMES, _MOST_MOVES = 1000, 12_000
_MOST_KEPT = 12


class Habit(BaseModel):
    """Where the bot would make a move of the kind `usual`, the learned player did something else."""

    usual: str
    instead: str  # another kind of move; or the same, with a `change`
    change: str = ""  # such as "a later card"
    times: int
    chances: int  # decisions at which the bot would have made a move of that kind


def compare_habits(trained: Scenario) -> tuple[int, list[Habit]]:
    """The decisions compared, in the learned player's own games, and the commonest differences."""
    book = trained.book
    if not book.strategies:
        return 0, []
    simulator, table = (
        Simulator(trained.table, trained.seed),
        vary(trained, {"strategies": book.own_strategy}).table,
    )
    chances, differences, moves = Counter[int](), Counter[tuple[int, int, str]](), 0

    def follow(game: int, made: list[list[int]]) -> None:
        play = Playthrough(table, trained.seed, game)
        for move, options in made:
            if options > 1:
                chances[kind_of(usual := play.choose())] += 1
                if usual != move:
                    differences[kind_of(usual), kind_of(move), _change(book, usual, move)] += 1
            play.apply(move)

    for game in range(_MOST_GAMES):
        if moves < _MOST_MOVES:
            trace = simulator.play_traced(game, 1)[1].moves
            made = trace[trace[:, GAME] == game][: _MOST_MOVES - moves, [MOVE, OPTIONS]].tolist()
            try:
                run_uncompiled(lambda: follow(game, made))  # noqa: B023 (it is called at once)
            except Exception as error:
                heading = (
                    f"`{book.own_strategy}` failed in a position that `learned` reached, in game {game:,}."
                )
                raise RuleError(f"{heading}\n{describe_failure(error)}", multiline=True) from None
            moves += len(made)
    names = book.move_names
    habits = [
        Habit(usual=names[usual], instead=names[instead], change=change, times=times, chances=chances[usual])
        for (usual, instead, change), times in differences.most_common()
    ]
    return chances.total(), habits[:_MOST_KEPT] + _the_rest(habits[_MOST_KEPT:])


def _the_rest(habits: list[Habit]) -> list[Habit]:
    """As one entry with no names, so that the times still add up."""
    return (
        [Habit(usual="", instead="", times=sum(habit.times for habit in habits), chances=0)] if habits else []
    )


def _change(book: Rulebook, usual: int, move: int) -> str:
    if kind_of(usual) != kind_of(move):
        return ""
    place = int(detail_of(usual) == detail_of(move))
    read = (detail_of, extra_of)[place]
    declared, before, after = book.moves[kind_of(move)], read(usual), read(move)
    meaning = [*declared.details, "", ""][place]
    if meaning == "n":
        return "a larger amount" if after > before else "a smaller amount"
    if meaning == "card" and len(book.cards) <= _MOST_KEPT * 2:
        return f"{book.card_labels[after]} in place of {book.card_labels[before]}"
    if meaning == "card":
        return f"a card that comes {'later' if after > before else 'earlier'} in the game's list"
    if meaning == "word" and len(declared.words) <= _MOST_KEPT * 2:
        return f"{declared.words[after]} in place of {declared.words[before]}"
    return "another target" if meaning == "seat" else "other details"
