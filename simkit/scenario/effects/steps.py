"""Laying a scenario's effects out as the table of steps that `kit.Verbs` carries out."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from simkit.contract.verbs import CHOICE, NO_COUNT, Vocabulary
from simkit.errors import InputError
from simkit.scenario.effects.syntax import NOTHING, SAME_AS, Choice, Phrase, SameAs, Steps
from simkit.scenario.reading.written import clipped

MOST_PARTS = 64  # of one effect, with all that it borrows
_MOST_CHOICES = 1024  # as many as a move's detail can number


class Step(NamedTuple):
    """In the order of `STEP_FIELDS`."""

    verb: int = 0
    amount: int = 0
    operand: int = 0
    counts: int = NO_COUNT
    counted: int = 0
    next: int = 0


class LaidOut(NamedTuple):
    first_step: int
    amounts: Counter[int]  # by verb


class StepTable:
    """Steps that are alike, and lead on alike, are stored once."""

    def __init__(self, verbs: Vocabulary, cards: list[str], offers_choices: bool) -> None:
        self._verbs, self._offers_choices = verbs, offers_choices
        self._cards = {card: number for number, card in enumerate(cards)}
        self._numbers: dict[Step, int] = {}
        self.choices: dict[str, int] = {}
        self._parts_left = 0

    @property
    def steps(self) -> list[Step]:
        return [Step(), *self._numbers]

    def add(self, card: str, effects: Mapping[str, Steps]) -> LaidOut:
        """`effects` has every card's, for `same as`. The caller says where the card is, before a message."""
        self._parts_left = MOST_PARTS
        whole = self._spelt_out(effects[card], effects, (card,))
        amounts = Counter[int]()
        for part in whole.parts:
            if isinstance(part, Phrase) and not part.per:
                amounts[self._verbs.index(part.verb)] += part.amount
        return LaidOut(self._lay_out(whole, 0), amounts)

    def _spelt_out(self, steps: Steps, effects: Mapping[str, Steps], chain: tuple[str, ...]) -> Steps:
        parts: list[Phrase | SameAs | Choice] = []
        for part in steps.parts:
            self._parts_left -= 1
            if self._parts_left < 0:
                raise InputError(
                    f"an effect may have at most {MOST_PARTS} parts, those of `{SAME_AS}` included."
                )
            if isinstance(part, SameAs):
                if part.card in chain:
                    links = ", which does the same as ".join(
                        f"`{clipped(card)}`" for card in (*chain[1:], part.card)
                    )
                    raise InputError(
                        f"this chain never ends: `{clipped(chain[0])}` does the same as {links}."
                    )
                parts += self._spelt_out(effects[part.card], effects, (*chain, part.card)).parts
            elif isinstance(part, Choice):
                parts.append(Choice(tuple(self._spelt_out(each, effects, chain) for each in part.branches)))
            else:
                parts.append(part)
        return Steps(tuple(parts))

    def _lay_out(self, steps: Steps, then: int) -> int:
        """From the last step back, so that each knows the number of the next."""
        for part in reversed(steps.parts):
            if isinstance(part, Choice):
                then = self._branches(part, then)
            elif isinstance(part, Phrase) and part.verb.rule:
                step = Step(self._verbs.index(part.verb), part.amount, self._operand(part), next=then)
                if part.per:
                    step = step._replace(
                        counts=self._verbs.per.index(part.per.verb), counted=self._operand(part.per)
                    )
                then = self._number(step)
        return then

    def _branches(self, choice: Choice, then: int) -> int:
        if not self._offers_choices:
            raise InputError("this game has no move for choosing an effect, so its effects cannot use `or`.")
        texts = [str(branch) or NOTHING for branch in choice.branches]
        if twice := next((text for text in texts if texts.count(text) > 1), None):
            raise InputError(f"a choice offers `{clipped(twice)}` twice.")
        for phrase in Steps((choice,)).phrases():
            if phrase.verb.rule is None:
                raise InputError(
                    f"`{phrase.verb.usage}` is always true of a card, so it cannot be part of a choice."
                )
        labels = [self.choices.setdefault(text, len(self.choices)) for text in texts]
        if len(self.choices) > _MOST_CHOICES:
            raise InputError(
                f"the cards may offer at most {_MOST_CHOICES:,} different effects to choose from."
            )
        other = 0
        for branch, label in reversed(list(zip(choice.branches, labels, strict=True))):
            other = self._number(Step(CHOICE, label, other, next=self._lay_out(branch, then)))
        return other

    def _operand(self, phrase: Phrase) -> int:
        if "card" in phrase.verb.blanks:
            return self._cards[phrase.operand]
        return phrase.verb.words.index(phrase.operand) if phrase.operand else 0

    def _number(self, step: Step) -> int:
        return self._numbers.setdefault(step, len(self._numbers) + 1)
