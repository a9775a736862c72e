"""What is said of a game that breaks the contract, wherever it is being played."""

from enum import StrEnum

from simkit.errors import RuleError, SimkitError

NO_LEGAL_MOVE = "there is no legal move, but the game is not over"
NO_SUCH_SEAT = "the next decision belongs to a seat that does not exist"
NO_SUCH_WINNER = "the game was won by a seat that does not exist"
ENDLESS_TURN = "one turn has gone on for 100,000 moves: is `end_turn` or `begin_turn` never called?"
ILLEGAL_MOVE = "a strategy chose a move that is not legal"
UNNAMED_KIND = "a legal move is of a kind that the game's `moves` does not name"
TOO_LARGE_TO_STORE = "a score or column overflowed: it must stay within 2,147,483,647"
NOT_WHOLE = "a fraction, NaN or infinity was stored in a whole number"
NO_CARD_AS_INDEX = (
    "`NO_CARD` (-1) is used as an index, which would give the last entry. Test for it first; "
    "to count from the end on purpose, write the minus sign in the index"
)
NEVER_RETURNS = (
    "a rule never returns: it was still running here when its time ran out. Can its loop always end?"
)


class Check(StrEnum):
    RUNS = "the rules run without errors"
    BOUNDS = "no index is out of bounds"
    OVERFLOW = "no counter or pile overflows"
    REPEATABLE = "the same seed gives the same game"
    COMPILED = "compiled and uncompiled rules agree"
    CARDS = "cards are conserved"
    LEGAL_MOVES = "there is always a legal move, each listed once"
    READ_ONLY = "only `setup` and `apply` change the game"
    STRATEGIES = "strategies pick legal moves"
    RESAMPLE_KEEPS = "`resample` keeps all that the seat knows"
    RESAMPLE_REDEALS = "`resample` redeals what the seat cannot know"
    NO_PEEKING = "no strategy peeks"
    ENDS = "turns and games come to an end"


class Violation(RuleError):
    def __init__(self, check: Check, problem: str) -> None:
        super().__init__(problem, multiline=True)
        self.check = check


class WrongDeclaration(SimkitError, TypeError):
    """One that is noticed after its line has run says where to look.

    It lies `within` a rule, a class or a keyword of `Game`, at the field or quoted word `name`.
    """

    def __init__(self, problem: str, within: object = None, name: str = "") -> None:
        super().__init__(problem if problem.endswith((".", "?")) else f"{problem}.")
        self.within, self.name = within, name
