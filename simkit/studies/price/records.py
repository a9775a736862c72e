"""What a stored pricing says of each run, and of itself."""

from pydantic import Field

from simkit.runs.storage.study_manifest import Notes, Role

SEARCH, CHECK = "search", "check"  # the parts
SUGGESTED = "suggested.toml"

Value = int | float


class PriceRole(Role):
    card: str = ""  # that has another value than its own
    value: Value | None = None
    ban: list[str] = Field(default_factory=list)
    training: int = 0


class PriceNotes(Notes):
    attribute: str = ""
    numeric_attributes: list[str] = Field(default_factory=list)
    cards: list[str] = Field(default_factory=list)
    fixed: list[str] = Field(default_factory=list)
    ladders: dict[str, list[Value]] = Field(default_factory=dict)
    # By kind of move: which detail is the card, unless it has just one.
    gaining: dict[str, int | None] = Field(default_factory=dict)
    trainings: int = 0
    effort: float = 0
    flags: list[str] = Field(default_factory=list)  # that choose the same cards again
    pairs: list[list[str]] = Field(default_factory=list)
    suggested: dict[str, Value] = Field(default_factory=dict)
    crowded_out: dict[str, str] = Field(default_factory=dict)  # an ignored card, and the one to blame
