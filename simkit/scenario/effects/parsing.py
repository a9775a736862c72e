"""Reading an effect. It is data: nothing in it is ever run as code.

effect = step, step, ...           parted by `;`, `,` or a new line
step   = branch or branch ...
branch = ( effect ) | nothing | same as CARD | VERB | VERB per COUNT
"""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simkit.contract.blanks import BLANK
from simkit.contract.verbs import Verb, Vocabulary
from simkit.errors import InputError
from simkit.scenario.card_names import CardNames, folded
from simkit.scenario.effects.syntax import NOTHING, OR, PER, SAME_AS, Choice, Phrase, SameAs, Steps
from simkit.scenario.reading.written import clipped, quoted
from simkit.scenario.sheets.numbers import number_in

_LONGEST, _DEEPEST = 2_000, 8
_TOKEN = re.compile(
    r'"(?P<straight>(?:[^"]|"")*+)"|[\u201c\u201e](?P<curly>[^\u201c\u201d]*+)[\u201c\u201d]'
    r'|(?P<mark>[;,()\n"])|(?P<word>(?:[^\s;,()"]|(?<=\d),(?=\d))+)'
)
_IGNORED_IN_VERBS = re.compile(r"[\s_:.\-\u2010-\u2015]")
_SAME_AS = Verb("as {card}", None)  # a game's own verb cannot start with both words


class Token(NamedTuple):
    text: str
    kind: str = "word"  # or "name", in quotes, or "mark"

    def is_word(self, word: str) -> bool:
        return self.kind == "word" and self.text.casefold() == word


def parse_effect(text: str, verbs: Vocabulary, cards: CardNames) -> Steps:
    """The caller says where the text is, before an InputError's message."""
    steps = _parsed(text, verbs, cards)
    # A run stores the printed form, which may have more brackets, so that must be within the limits too.
    if (printed := str(steps)) != text:
        _parsed(printed, verbs, cards)
    return steps


def _parsed(text: str, verbs: Vocabulary, cards: CardNames) -> Steps:
    if len(text) > _LONGEST:
        raise InputError(f"an effect may be at most {_LONGEST:,} characters long.")
    parser = _Parser(_tokens(text), verbs, cards)
    steps = parser.steps(0)
    if parser.waiting:
        raise InputError("a `)` closes nothing.")
    return steps


def checked_amount(text: str, verb: Verb) -> int:
    number = number_in(text, ".,")
    if (
        number is None
        or number != int(number)
        or not verb.min <= number <= verb.max
        or re.search(r"[.,]\d{3}", text)
    ):
        found = f"not {quoted(text)}" if text else f"as in `{BLANK.sub(_example, verb.reads)}`"
        raise InputError(f"`{verb.usage}` takes a whole number from {verb.min:,} to {verb.max:,}, {found}.")
    return int(number)


def _example(blank: re.Match[str]) -> str:
    return "2" if blank[1] == "n" else blank[1].upper()


def _tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text.replace("\r", "\n")):
        if found["mark"] == '"':
            raise InputError("a quotation mark is not closed.")
        if found["mark"]:
            tokens.append(Token(found["mark"], "mark"))
        elif not found["word"]:
            tokens.append(Token((found["straight"] or found["curly"] or "").replace('""', '"'), "name"))
        elif found["word"].casefold() == "each" and tokens and tokens[-1].is_word("for"):
            tokens[-1] = Token(PER)
        else:
            tokens.append(Token(found["word"]))
    return tokens


class _Parser:
    def __init__(self, tokens: list[Token], verbs: Vocabulary, cards: CardNames) -> None:
        self.waiting, self._verbs, self._cards = tokens[::-1], verbs, cards

    def _take(self, marks: str) -> str:
        is_there = self.waiting and self.waiting[-1].kind == "mark" and self.waiting[-1].text in marks
        return self.waiting.pop().text if is_there else ""

    def _at_the_end(self) -> bool:
        return not self.waiting or self.waiting[-1] == Token(")", "mark")

    def steps(self, depth: int) -> Steps:
        if depth > _DEEPEST:
            raise InputError(f"brackets may be at most {_DEEPEST} deep.")
        parts: list[Phrase | SameAs | Choice] = []
        has_commas = has_or = False
        while not self._at_the_end():
            if mark := self._take(";,\n"):
                has_commas |= mark == ","
                continue
            branches = [self._branch(depth)]
            while self.waiting and self.waiting[-1].is_word(OR):
                self.waiting.pop()
                branches.append(self._branch(depth))
            has_or |= len(branches) > 1
            parts += [_choice(branches)] if len(branches) > 1 else branches[0].parts
            if not self._at_the_end() and self.waiting[-1] not in (Token(mark, "mark") for mark in ";,\n"):
                raise InputError(
                    "put `;` or `or` beside a bracket. A card's name with brackets needs quotes."
                )
        if has_commas and has_or:
            raise InputError(
                "beside `or`, a comma could mean either `or` or `and then`; write `or` or `;` in its place."
            )
        return Steps(tuple(parts))

    def _branch(self, depth: int) -> Steps:
        if self._take("("):
            inner = self.steps(depth + 1)
            if not self._take(")"):
                raise InputError("a `(` is not closed.")
            return inner
        tokens = []
        while self.waiting and self.waiting[-1].kind != "mark" and not self.waiting[-1].is_word(OR):
            tokens.append(self.waiting.pop())
        if not tokens:
            raise InputError(f"`{OR}` needs an effect on each side; write `{NOTHING}` for none.")
        if _after(NOTHING, tokens) == []:
            return Steps()
        if _after(SAME_AS, tokens) is not None and tokens[0].is_word("same"):
            return Steps((SameAs(self._phrase(tokens[1:], [_SAME_AS], "a verb").operand),))
        return Steps((self._multiplied(tokens),))

    def _multiplied(self, tokens: list[Token]) -> Phrase:
        split = next((place for place, token in enumerate(tokens) if token.is_word(PER)), len(tokens))
        phrase = self._phrase(tokens[:split], self._verbs, "a verb")
        if split == len(tokens):
            return phrase
        if "n" not in phrase.verb.blanks or phrase.verb.rule is None:
            raise InputError(f"`{phrase.verb.usage}` cannot be multiplied, so `{PER}` cannot follow it.")
        if not self._verbs.per:
            raise InputError(f"this game has nothing to count, so its effects cannot use `{PER}`.")
        return replace(phrase, per=self._phrase(tokens[split + 1 :], self._verbs.per, "something to count"))

    def _phrase(self, tokens: list[Token], verbs: Sequence[Verb], noun: str) -> Phrase:
        """By the verb with the most words of its own, so that `gain up to 4` is not a card to gain."""
        matches = [(verb, blanks) for verb in verbs if (blanks := _match(verb, tokens)) is not None]
        matches.sort(key=lambda match: -len(match[0].name))
        faults = []
        for verb, blanks in matches:
            try:
                phrase = self._filled(verb, blanks)
            except InputError as fault:
                faults.append(fault)
            else:
                return replace(phrase, sounds_like_verb=_fits_another(phrase, verbs))
        if faults:
            raise faults[0]
        text, usages = " ".join(token.text for token in tokens), [verb.usage for verb in verbs]
        close = difflib.get_close_matches(clipped(text).casefold(), usages, n=1, cutoff=0.5)
        guess = f"did you mean `{close[0]}`? Choose" if close else "choose"
        listed = ", ".join(f"`{usage}`" for usage in usages)
        if words := dict.fromkeys(word for verb in verbs for word in verb.words):
            listed += f", where WORD is one of {clipped(', '.join(words))}"
        raise InputError(f"{quoted(text)} is not {noun}; {guess} from {listed}.")

    def _filled(self, verb: Verb, blanks: dict[str, list[Token]]) -> Phrase:
        texts = {blank: " ".join(token.text for token in tokens) for blank, tokens in blanks.items()}
        phrase = Phrase(verb)
        if "n" in texts:
            text = texts["n"].removesuffix(".")
            amount = verb.default if verb.default is not None and not text else checked_amount(text, verb)
            phrase = replace(phrase, amount=amount)
        if "card" in texts:
            if not (
                card := self._cards.find(texts["card"]) or self._cards.find(texts["card"].removesuffix("."))
            ):
                raise InputError(
                    self._cards.unknown(texts["card"]) if texts["card"] else "a card's name is missing."
                )
            phrase = replace(phrase, operand=card)
        if "word" in texts:
            spellings = {folded(word): word for word in verb.words}
            text = folded(texts["word"])
            if not (word := spellings.get(text) or spellings.get(text.removesuffix("."))):
                listed = ", ".join(f"`{word}`" for word in verb.words)
                raise InputError(f"`{verb.usage}` takes one of {listed}, not {quoted(texts['word'])}.")
            phrase = replace(phrase, operand=word)
        return phrase


def _fits_another(phrase: Phrase, verbs: Sequence[Verb]) -> bool:
    """Whether, printed without quotes, it would be tried first as another verb."""
    rivals = (verb for verb in verbs if verb is not phrase.verb and len(verb.name) >= len(phrase.verb.name))
    return bool(phrase.operand) and any(_match(verb, _tokens(str(phrase))) is not None for verb in rivals)


def _choice(branches: list[Steps]) -> Choice:
    flat: list[Steps] = []
    for branch in branches:
        only = branch.parts[0] if len(branch.parts) == 1 else None
        flat += only.branches if isinstance(only, Choice) else [branch]
    return Choice(tuple(flat))


def _after(words: str, tokens: list[Token]) -> list[Token] | None:
    """The tokens that follow these words, in any letter case and with any hyphens; None if they differ."""
    wanted, used = _IGNORED_IN_VERBS.sub("", words.casefold()), 0
    while wanted:
        if used == len(tokens) or tokens[used].kind != "word":
            return None
        found = _IGNORED_IN_VERBS.sub("", tokens[used].text.casefold())
        if not found or not wanted.startswith(found):
            return None
        wanted, used = wanted.removeprefix(found), used + 1
    return tokens[used:]


def _match(verb: Verb, tokens: list[Token]) -> dict[str, list[Token]] | None:
    """What stands in each blank, if the verb's own words are all there."""
    first, *pieces = BLANK.split(verb.reads)
    rest, blanks = _after(first, tokens), {}
    for number, (blank, following) in enumerate(zip(pieces[::3], pieces[2::3], strict=True), 1):
        if rest is None:
            return None
        is_last = number == len(verb.blanks)
        if is_last:  # it takes all that its closing words leave
            ends = [end for end in range(len(rest) + 1) if _after(following, rest[end:]) == []]
        elif following.strip():
            ends = [end for end in range(len(rest) + 1) if _after(following, rest[end:]) is not None]
        else:  # beside another blank, the amount is one token
            ends = [min(1, len(rest)) if blank == "n" else max(len(rest) - 1, 0)]
        if not ends:
            return None
        blanks[blank], rest = rest[: ends[0]], _after(following, rest[ends[0] :])
    return blanks if rest == [] else None
