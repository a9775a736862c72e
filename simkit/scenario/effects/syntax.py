"""What an effect is made of. Each part prints as the text that would be read as it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from simkit.contract.blanks import BLANK
from simkit.contract.verbs import Verb

NOTHING, SAME_AS, OR, PER = "nothing", "same as", "or", "per"
_NEEDS_NO_QUOTES = re.compile(r"(?!.*\b(?:or|per|for each)\b)\w(?:[\w'-]| (?! ))*(?<! )", re.IGNORECASE)


def in_quotes_if_needed(name: str, always: bool = False) -> str:
    return name if _NEEDS_NO_QUOTES.fullmatch(name) and not always else '"' + name.replace('"', '""') + '"'


@dataclass(frozen=True)
class Phrase:
    """A verb with its blanks filled, and perhaps what its amount is multiplied by."""

    verb: Verb
    amount: int = 1
    operand: str = ""  # a card's name, or a word
    per: "Phrase | None" = None
    sounds_like_verb: bool = False  # as a card called `up to 3` would, after `gain`

    def __str__(self) -> str:
        operand = in_quotes_if_needed(self.operand, self.sounds_like_verb)
        text = BLANK.sub(lambda blank: str(self.amount) if blank[1] == "n" else operand, self.verb.reads)
        return f"{text} {PER} {self.per}" if self.per else text


@dataclass(frozen=True)
class SameAs:
    """Whatever another card does."""

    card: str

    def __str__(self) -> str:
        return f"{SAME_AS} {in_quotes_if_needed(self.card)}"


@dataclass(frozen=True)
class Choice:
    branches: tuple["Steps", ...]

    def __str__(self) -> str:
        return f" {OR} ".join(
            f"({each})" if len(each.parts) > 1 else str(each) or NOTHING for each in self.branches
        )


@dataclass(frozen=True)
class Steps:
    """A whole effect, or one branch of a choice."""

    parts: tuple[Phrase | SameAs | Choice, ...] = ()

    def __str__(self) -> str:
        several = len(self.parts) > 1
        return "; ".join(
            f"({part})" if several and isinstance(part, Choice) else str(part) for part in self.parts
        )

    def phrases(self) -> Iterator[Phrase]:
        """In the order written, those within choices too."""
        for part in self.parts:
            if isinstance(part, Phrase):
                yield part
            elif isinstance(part, Choice):
                yield from (phrase for branch in part.branches for phrase in branch.phrases())

    def amounts(self) -> dict[str, Phrase]:
        """Those that take an amount, by the key that sets it: `draw`, and for a second `draw`, `draw_2`."""
        found: dict[str, Phrase] = {}
        for phrase in (phrase for phrase in self.phrases() if "n" in phrase.verb.blanks):
            earlier = sum(other.verb == phrase.verb for other in found.values())
            found[phrase.verb.name + f"_{earlier + 1}" * bool(earlier)] = phrase
        return found

    def with_amount(self, phrase: Phrase, amount: int) -> "Steps":
        """The same, but for that very phrase."""

        def changed(part: Phrase | SameAs | Choice) -> Phrase | SameAs | Choice:
            if isinstance(part, Choice):
                return Choice(tuple(branch.with_amount(phrase, amount) for branch in part.branches))
            return replace(phrase, amount=amount) if part is phrase else part

        return Steps(tuple(map(changed, self.parts)))
