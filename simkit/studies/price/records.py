"""What a stored pricing says of each run, and of itself."""

from simkit.runs.storage.study_manifest import Notes, Role

SEARCH, CHECK = "search", "check"  # the parts
SUGGESTED = "suggested.toml"

Value = int | float


class PriceRole(Role):
    card: str = ""  # that has another value than its own
    value: Value | None = None
    ban: list[str] = []
    training: int = 0


class PriceNotes(Notes):
    attribute: str = ""
    numeric_attributes: list[str] = []
    cards: list[str] = []
    fixed: list[str] = []
    ladders: dict[str, list[Value]] = {}
    gaining: dict[str, int | None] = {}  # kind of move: which detail is the card, unless it has just one
    trainings: int = 0
    effort: float = 0
    flags: list[str] = []  # that choose the same cards again
    pairs: list[list[str]] = []
    suggested: dict[str, Value] = {}
