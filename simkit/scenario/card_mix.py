"""The cards of a game that reads sheets: its decks mixed together, and then `[cards]`.

A value comes from `[cards]`, or else a sheet in `decks`, or else the game's own card of that name, or else
it is the attribute's default.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from simkit.contract.attributes import COPIES, Values
from simkit.contract.limits import MAX_COPIES, MAX_KINDS
from simkit.contract.rulebook import Rulebook
from simkit.contract.views import Records
from simkit.errors import DealError, InputError, suggest
from simkit.plurals import counted
from simkit.scenario.card_keys import CardKey, known_key, readings_of
from simkit.scenario.card_names import CardNames, folded
from simkit.scenario.card_records import card_record
from simkit.scenario.deck_lists.selection import Selection
from simkit.scenario.decks import from_deck_file
from simkit.scenario.effects.parsing import checked_amount, parse_effect
from simkit.scenario.effects.syntax import Steps
from simkit.scenario.own_cards import OwnCards
from simkit.scenario.reading.written import Setting, Written, clipped
from simkit.scenario.sheets.card_rows import LONGEST_NAME, CardSheet, differences_between
from simkit.scenario.sheets.cells import cell_text, read_cell
from simkit.scenario.sheets.notes import notes_on
from simkit.scenario.sheets.reading import read_card_sheet
from simkit.scenario.shelving import cards_in_play


@dataclass(frozen=True)
class Mix:
    """Every kind of card in order, those with no copies included."""

    book: Rulebook  # with these cards
    copies: Mapping[str, int]
    values: Mapping[str, Values] = field(default_factory=dict)
    record: Records | None = None
    effects: Mapping[str, Mapping[str, Steps]] = field(default_factory=dict)  # by attribute, then card
    sheets: Mapping[str, CardSheet] = field(default_factory=dict)  # how each of `decks` was read
    own_decks: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # those among `decks`
    own_values: Mapping[str, Values] = field(default_factory=dict)  # as those decks have them
    notes: tuple[str, ...] = ()  # on what a reader of the report might not expect of the sheets


def mix_sheets(decks: Setting, overrides: Written, book: Rulebook, other_settings: str = "") -> Mix:
    """`other_settings` is the text of those that may name a card, such as a strategy."""
    mixer = _Mixer(book.declared)
    for deck, times in Counter(decks.texts()).items():
        mixer.add_deck(deck, times, decks)
    mixer.override(overrides)
    return mixer.mix(decks, other_settings)


def all_own_cards(book: Rulebook) -> Mix:
    """Every card that a game has of its own, with no copies, for describing the game."""
    if not book.reads_sheets:
        return Mix(book, dict.fromkeys(book.card_names, 0), own_decks=book.game.decks)
    own = OwnCards(book)
    values = {card: own.values_of(card) for card in own.names.listed[:MAX_KINDS]}
    with_cards = book.with_cards(values) if book.sheet_decides_cards else book
    decks = {deck: own.copies_in(deck) for deck in book.deck_names}
    return Mix(with_cards, dict.fromkeys(values, 0), values, own_decks=decks)


class _Mixer:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._own = book, OwnCards(book)
        self._copies = dict.fromkeys(book.card_names, 0)
        self._given: dict[str, Values] = defaultdict(dict)
        self._faults: dict[tuple[str, str], Callable[[str], InputError]] = {}  # each says where a value is
        self._overridden: set[str] = set()
        self._amounts: dict[CardKey, Setting] = {}
        self._sheets: dict[str, CardSheet] = {}
        self._own_decks: dict[str, Mapping[str, int]] = {}
        self._from_own_decks: dict[str, Values] = {}

    def _names(self, *more: str) -> CardNames:
        if not self._book.sheet_decides_cards:
            return CardNames(self._book)
        return CardNames.of(self._book.title, dict.fromkeys([*more, *self._copies]))

    def add_deck(self, deck: str, times: int, setting: Setting) -> None:
        book = self._book
        if deck in book.deck_names:
            copies = self._own_decks[deck] = self._own.copies_in(deck)
            found = self._own.sheets.get(deck)
        else:
            found = from_deck_file(deck, setting, book, self._read)
            copies = found[1].copies
        for card, count in copies.items():
            self._copies[card] = self._copies.get(card, 0) + times * count
        if not found:
            return
        file, sheet = found
        self._sheets[deck] = sheet
        for card, values in sheet.values.items():
            if differences := differences_between(self._given[card], values):
                raise DealError(
                    f"{setting.origin}: `decks`: {file}, row {sheet.rows[card]}: `{clipped(card)}` is in an "
                    f"earlier deck too, and has {differences}. Give each its own name, or list the card once "
                    "and change it under [cards]."
                )
            self._given[card] |= values
            self._faults |= {(card, name): partial(_in_sheet, file, sheet, card, name) for name in values}

    def _read(self, file: Path, selection: Selection) -> tuple[Path, CardSheet]:
        book, known = self._book, self._names(*self._own.names.listed)
        sheet = read_card_sheet(file, book.attributes, known, book.sheet_decides_cards, selection)
        if book.attributes and not sheet.attribute_columns:
            # A bare name that is nearly one of the game's is more likely a slip than a blank card.
            for card in (card for card in sheet.copies if not known.find(card) and known.resembles(card)):
                raise InputError(f"{file}, row {sheet.rows[card]}: {known.unknown(card)}")
        return file, sheet

    def override(self, overrides: Written) -> None:
        if self._own_decks.keys() >= self._sheets.keys():
            cards = {card for deck in self._own_decks.values() for card in deck}
            self._from_own_decks = {card: self._values_of(card) for card in self._copies if card in cards}
        if self._book.sheet_decides_cards:
            self._add_cards_named(overrides)
        names, chosen = self._names(), dict[CardKey, Setting]()
        for text, setting in overrides.items():
            if not (key := known_key(text, self._book, names)):
                raise setting.fault(f"`cards`: {self._unknown(text)}")
            if (earlier := chosen.get(key)) and earlier.layer is setting.layer:
                raise setting.fault(f"`{earlier.key}` and `{setting.key}` are the same setting; keep one.")
            chosen[key] = setting
        self._overridden = {key.card for key in chosen}
        for key, setting in chosen.items():
            if key.verb:
                self._amounts[key] = setting
            elif key.attribute == COPIES:
                self._copies[key.card] = setting.whole_number(0, MAX_COPIES)
            else:
                self._set(key, setting)

    def _add_cards_named(self, overrides: Written) -> None:
        """New cards, which must say how many `copies` they have, and the game's own that no deck brought."""
        names, given = self._names(), defaultdict[str, set[str]](set)
        for text in overrides:
            key = next(readings_of(text, self._book))
            given[key.card].add(key.attribute if key.card != text else "")
        spellings = {folded(card) for card in self._copies}
        for typed, attributes in given.items():
            is_whole = attributes >= {COPIES, *self._book.attributes}  # as a stored run has its cards
            if folded(typed) in spellings or names.find(typed):
                continue
            card = typed if is_whole else self._own.names.find(typed)
            if not card and COPIES in attributes:
                is_a_slip = len(attributes) == 1 and self._names(*self._own.names.listed).resembles(typed)
                card = None if is_a_slip else typed
            if card and 0 < len(card.strip()) <= LONGEST_NAME and folded(card) not in spellings:
                spellings.add(folded(card))
                self._copies[card] = 0

    def _unknown(self, text: str) -> str:
        names, key = self._names(*self._own.names.listed), next(readings_of(text, self._book))
        card, _, last = text.rpartition(".")
        if key.card == text and card:
            advice = suggest(last, [COPIES, *self._book.attributes])
            return f"a card has no attribute `{clipped(last)}`; {advice}"
        advice = " To add a card, give it `copies` and an attribute." * self._book.sheet_decides_cards
        return names.unknown(key.card) + advice

    def _set(self, key: CardKey, setting: Setting) -> None:
        fault = self._faults[key.card, key.attribute] = partial(_in_setting, setting)
        info = self._book.attributes[key.attribute]
        if isinstance(setting.value, Mapping) or (isinstance(setting.value, list) and info.type != "words"):
            raise setting.must_be(info.allowed)
        try:
            self._given[key.card][key.attribute] = read_cell(cell_text(setting.value).strip(), info, ".")
        except InputError as problem:
            raise fault(str(problem)) from None

    def _values_of(self, card: str) -> Values:
        given = self._given[card]
        values = given if given.keys() >= self._book.attributes.keys() else self._own.values_of(card) | given
        return {name: values[name] for name in self._book.attributes}

    def _blame(self, card: str, attribute: str, fault: InputError) -> InputError:
        if (card, attribute) in self._faults:
            return self._faults[card, attribute](str(fault))
        source = self._own.source_of(card, attribute)
        return _in_sheet(*source, card, attribute, str(fault)) if source else fault

    def mix(self, decks: Setting, other_settings: str) -> Mix:
        if not self._copies:
            raise DealError(
                f"{decks.origin}: there are no cards; name a sheet in `decks`, or list some under [cards]."
            )
        if len(self._copies) > MAX_KINDS:
            raise decks.fault(f"there are {len(self._copies):,} kinds of card; the limit is {MAX_KINDS:,}.")
        values = {card: self._values_of(card) for card in self._copies}
        effects = self._effects(values)
        mentioned = folded(other_settings)
        named = self._overridden | {card for card in values if folded(card) in mentioned}
        kept, kinds = cards_in_play(self._book, self._copies, values, effects, named), len(values)
        values = {card: values[card] for card in kept}
        effects = {name: {card: by_card[card] for card in kept} for name, by_card in effects.items()}
        book, record = card_record(self._book, values, effects, self._blame)
        return Mix(
            book,
            {card: self._copies[card] for card in kept},
            values,
            record,
            effects,
            self._sheets,
            self._own_decks,
            self._from_own_decks,
            self._notes() + _shelving_notes(kinds - len(kept)),
        )

    def _effects(self, values: dict[str, Values]) -> dict[str, dict[str, Steps]]:
        """It also puts each effect's text in its one spelling."""
        effects: dict[str, dict[str, Steps]] = defaultdict(dict)
        names, verbs = self._names(), self._book.game.verbs
        for name in (name for name, info in self._book.attributes.items() if info.type == "effect"):
            assert verbs
            for card, own in values.items():
                try:
                    effects[name][card] = parse_effect(own[name], verbs, names)
                except InputError as fault:
                    raise self._blame(card, name, fault) from None
                if self._from_own_decks.get(card, {}).get(name) == own[name]:
                    self._from_own_decks[card][name] = str(effects[name][card])
        for key, setting in self._amounts.items():
            effects[key.attribute][key.card] = _with_amount(effects[key.attribute][key.card], key, setting)
            self._faults[key.card, key.attribute] = partial(_in_setting, setting)
        for name, by_card in effects.items():
            for card, steps in by_card.items():
                values[card][name] = str(steps)
        return dict(effects)

    def _notes(self) -> tuple[str, ...]:
        notes: list[str] = []
        for deck, sheet in self._sheets.items():
            file = self._own.sheets[deck][0] if deck in self._own_decks else Path(deck.partition("#")[0])
            blank = [card for card in sheet.copies if not (self._given[card] or self._own.names.find(card))]
            notes += notes_on(file.name, sheet, self._book.attributes, blank)
        return tuple(notes)


def _shelving_notes(kinds: int) -> tuple[str, ...]:
    note = f"The game leaves out {counted(kinds, 'card')} with no copies, which no effect or setting names."
    return (note,) if kinds else ()


def _with_amount(steps: Steps, key: CardKey, setting: Setting) -> Steps:
    amounts = steps.amounts()
    if key.verb not in amounts:
        problem = (
            f"`{steps}` has no amount called `{clipped(key.verb)}`" if steps.parts else "it has no effect"
        )
        raise _in_setting(setting, f"{problem}; {suggest(key.verb, amounts)}")
    try:
        return steps.with_amount(
            amounts[key.verb], checked_amount(cell_text(setting.value), amounts[key.verb].verb)
        )
    except InputError as fault:
        raise _in_setting(setting, str(fault)) from None


def _in_sheet(file: Path, sheet: CardSheet, card: str, attribute: str, problem: str) -> InputError:
    return InputError(f"{file}, {sheet.place_of(card, attribute)}: {problem}")


def _in_setting(setting: Setting, problem: str) -> InputError:
    return setting.fault(f"`{clipped(setting.key)}`: {problem}")
