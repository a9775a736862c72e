"""Any text as an effect gives an InputError, or steps that print as text which reads back as the same steps.

python fuzz/effects.py -max_total_time=600 [CORPUS_FOLDER]
"""

import sys

import atheris

with atheris.instrument_imports(include=["simkit.scenario.effects", "simkit.scenario.sheets.numbers"]):
    from simkit.contract.verbs import CHOICE
    from simkit.errors import InputError
    from simkit.loading.finder import find_rulebook
    from simkit.scenario.card_names import CardNames
    from simkit.scenario.effects.parsing import parse_effect
    from simkit.scenario.effects.steps import StepTable
    from simkit.scenario.effects.syntax import Steps

CARDS = ["penny", "2", "Do or Die", 'say "no"', "up to 3", "a;b (c)", "nothing", "St. George", "per", "龍"]
NAMES = CardNames.of("Fuzz", CARDS)
VOCABULARIES = [find_rulebook(game).game.verbs for game in ("deck-builder", "palace")]
GRAMMAR = [
    "; ",
    ", ",
    " or ",
    " per ",
    " for each ",
    "(",
    ")",
    '"',
    "same as ",
    "nothing",
    "1 ",
    "+2 ",
    "land ",
]
# The bytes from 0x80 up stand for whole words, which mutation would seldom spell.
WORDS = [
    [
        *GRAMMAR,
        *(f'"{card}"' for card in CARDS),
        *(verb.usage.replace("N", "2").replace("CARD", "penny").replace("WORD", "land") for verb in listed),
        *(f"{verb.name} " for verb in listed),
    ]
    for listed in ([*verbs, *verbs.per] for verbs in VOCABULARIES)
]


def read_anything(data: bytes) -> None:
    mode, data = int.from_bytes(data[:1]), data[1:]
    verbs, words = VOCABULARIES[mode & 1], WORDS[mode & 1]
    text = data.decode(errors="replace")
    if mode & 6:
        text = "".join(words[byte % len(words)] if byte >= 0x80 else chr(byte) for byte in data)
    effects = dict.fromkeys(CARDS, Steps())
    table = StepTable(verbs, CARDS, offers_choices=True)
    try:
        # Several cards' effects at once, so that they can borrow from each other.
        for card, effect in zip(CARDS, text.split("\0"), strict=False):
            effects[card] = parse_effect(effect, verbs, NAMES)
        for card in CARDS:
            table.add(card, effects)
    except InputError:
        return
    for steps in effects.values():
        assert parse_effect(str(steps), verbs, NAMES) == steps, str(steps)
    for number, step in enumerate(table.steps[1:], 1):
        # Each leads only to earlier ones, so the table has no loop.
        assert step.next < number and (step.verb != CHOICE or step.operand < number)
        assert step.verb == CHOICE or verbs[step.verb].min <= step.amount <= verbs[step.verb].max


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_anything)
    atheris.Fuzz()
