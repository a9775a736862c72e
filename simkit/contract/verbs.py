"""Verbs: the rules that a card sheet may compose into effects."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.contract.attributes import attribute_name
from simkit.contract.blanks import BLANK, blanks_in
from simkit.contract.complaints import WrongDeclaration
from simkit.contract.names import Names

# The columns of the table of steps into which a scenario's effects are laid out. Step 0 stands for the end.
STEP_FIELDS = ("_verb", "_amount", "_operand", "_count", "_counted", "_next")
STEPS_A_KIND = 16  # of card, on average, that the table has room for
CHOICE, NO_COUNT = -1, -1
# One branch of a choice is a step too: `_amount` numbers its text, and `_operand` is the next branch.

_GRAMMAR = re.compile(r"""[;,()"]|\b(?:or|per|for each)\b|^(?:nothing$|same as\b)""", re.IGNORECASE)


@dataclass(frozen=True)
class Verb:
    """Something that an effect can do, or can count.

    Args:
        reads: How a sheet writes it, such as "draw {n}" or "others gain {card}". It may have an amount
            `{n}`, and a `{card}` or a `{word}`. Its other words are its name: `Verb.OTHERS_GAIN`.
        rule: A rule of (state, rules), and then one parameter for each blank. None makes it a trait, such as
            "goes on anything", which other rules look up in `Effect.amount`.
        description: What it does, for `simkit games`.
        min, max: The bounds of its amount.
        default: The amount where a sheet gives none. Without it, one must be given.
        words: What a `{word}` may be: `Names`, or a list of text.
        asks: Its rule may leave a player to decide something, and returns True if it did. The effect then
            waits until the game calls `resolve` again.
    """

    reads: str
    rule: Callable[..., Any] | None
    description: str = ""
    min: int = 1
    max: int = 99
    default: int | None = None
    words: Sequence[str] = ()
    asks: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(getattr(self.words, "words", self.words)))
        blanks = self.blanks
        if set(blanks) - {"n", "card", "word"} or blanks.count("n") > 1 or len(blanks) - ("n" in blanks) > 1:
            raise WrongDeclaration("a verb may have one {n}, and one {card} or {word}")
        if ("word" in blanks) != bool(self.words):
            raise WrongDeclaration("a {word} in `reads` and a list of `words` go together")
        if found := _GRAMMAR.search(self.reads):
            raise WrongDeclaration(f"`{found[0]}` has a meaning in every effect, so a verb cannot use it")
        if not self.name:
            raise WrongDeclaration("a verb needs a word of its own beside its blanks")
        if self.min > self.max or not (self.default is None or self.min <= self.default <= self.max):
            raise WrongDeclaration("a verb's `min`, `default` and `max` must be in that order")

    @property
    def blanks(self) -> list[str]:
        """In order: "n", "card" or "word"."""
        return blanks_in(self.reads)

    @property
    def name(self) -> str:
        """Its words without the blanks, joined by `_`."""
        return attribute_name(BLANK.sub(" ", self.reads))

    @property
    def usage(self) -> str:
        """As the manual writes it: `draw N`."""
        return BLANK.sub(lambda blank: blank[1].upper(), self.reads)


class Vocabulary(Names):
    """A game's verbs, and what they may be done `per`."""

    def __init__(self, verbs: Sequence[Verb], counts: Sequence[Verb]) -> None:
        if not verbs or not all(isinstance(verb, Verb) for verb in (*verbs, *counts)):
            raise WrongDeclaration(
                '`Verbs` takes one or more of kit.Verb("draw {n}", draw), and so does `per`'
            )
        if any(count.rule is None or "n" in count.blanks or count.asks for count in counts):
            raise WrongDeclaration("each of `per` needs a rule that returns a number, and takes no {n}")
        super().__init__(*verbs)
        self.per = tuple(counts)
