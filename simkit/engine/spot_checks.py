"""What the play loop checks in some of the games of a designer's code, traced or not."""

from typing import Literal

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import require
from simkit.compiler.primitives.memory import local_like
from simkit.compiler.primitives.rows import RUN_LENGTH, bits_of_run, run_holds
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import ILLEGAL_MOVE, UNNAMED_KIND
from simkit.contract.limits import MAX_LEGAL_MOVES, MAX_MOVE_KINDS
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves
from simkit.engine.results import Job
from simkit.kit.moves import kind_of
from simkit.kit.zones import clear, copy_cards
from simkit.source_tree import is_trusted

Checked = Literal["none", "some", "all"]
CHECKED_FIRST = 50_000
CHECKED_ONE_IN = 67  # a prime above the most seats, so that every rotation of the players gets its share


@rule
def is_checked(job: Job, game: int) -> bool:
    return game < job.check_below or (job.check_one_in > 0 and game % job.check_one_in == 0)


@rule
def check_choice(legal: Moves, move: int, kinds: int) -> int:
    """Returns a bit for each kind of move on offer, where there are fewer than 64 kinds."""
    is_legal, offered, size = False, 0, min(legal.size, MAX_LEGAL_MOVES)
    # Whole runs are read and the leftovers masked, which spares the processor a guess at how many there are.
    for first in range(0, size, RUN_LENGTH):
        is_legal |= run_holds(legal.move, first, size, move)
        offered |= bits_of_run(legal.move, first, size, MAX_MOVE_KINDS - 1)
    if kinds < 64:
        require(offered >> kinds == 0, UNNAMED_KIND)
    else:
        for index in range(size):
            require(kind_of(legal.move[index]) < kinds, UNNAMED_KIND)
    require(is_legal, ILLEGAL_MOVE)
    return offered


def card_checker(book: Rulebook) -> Function:
    """check_cards(state, rules), at the end of a game."""
    if not book.tracks_cards or is_trusted(book.game.apply):
        return generated_rule("check_cards", "state, rules", [])
    lines = ["held = local_like(state.scratch)", "clear(held)"]
    for info in book.places:
        place = f"state.{info.name}"
        lines.append(
            f"for k in range(len({place})): add({place}[k], held)" if info.row else f"add({place}, held)"
        )
    lines.append("for card in range(len(held.count)): require(held.count[card] == rules.copies[card], '')")
    names = {"local_like": local_like, "clear": clear, "add": copy_cards, "require": require}
    return generated_rule("check_cards", "state, rules", lines, large_rule, **names)
