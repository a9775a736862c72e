"""A wrong declaration gets one message: the file, the line quoted, and the cause."""

import runpy

import pytest

import simkit
from simkit.errors import InputError
from simkit.scenario.loading import load_scenario

SOURCE = """from simkit import kit
from simkit.kit import Move, Names, PerSeat, Zone, field, option, rule

Card = Names("key", "lamp")
Do = Names(
    Move("look", reads="look at {seat}"),
    Move("unlock", card="key"),
)
DECK = {
    "key": 4,
    "lamp": 4,
}


class Options(kit.Options):
    size: int = option(3, "Cards in a hand", max=5)


class State(kit.State):
    hand: PerSeat[Zone] = field(seen_by="owner", remembered=True)
    deck: Zone = field(seen_by="nobody")
    looks: int


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, Do.LOOK)


@rule
def never_reached(state, rules, move):
    cards = state.hand[0]
    kit.show_cards(cards, 1)
    for card in range(Card.size):
        state.looks += card == Card.LAMP
    kit.win(state, 1)


@rule
def apply(state, rules, move):
    if move == Do.UNLOCK:
        never_reached(state, rules, move)
    kit.win(state, 0)


GAME = kit.Game(
    name="slips",
    max_players=4,
    goal="win",
    cards=Card,
    decks={"all": DECK},
    options=Options,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
"""

# What is replaced, by what, the cause, and a part of the line to be quoted if that is not the one changed.
SLIPS = [
    ('"key", "lamp")', '"key", "Key")', "would both be `KEY`"),
    ("look at {seat}", "look at {player}", "but not {player}"),
    ("look at {seat}", "look at {word}", "a list of `words` go together"),
    ('card="key"', 'card="kee"', "did you mean `key`?"),
    ('card="key"', 'reward="sise"', "did you mean `size`?"),
    ('"lamp": 4', '"lamb": 4', "did you mean `lamp`?"),
    ("option(3,", "option(9,", "must be a whole number from 0 to 5."),
    ('seen_by="nobody"', 'seen_by="noone"', "`seen_by` must be one of"),
    ('seen_by="nobody"', 'seen_by="owner"', "`State.deck` has no owner"),
    ('seen_by="nobody"', "seen_by=1", "speaks of a side that the game does not have"),
    ("looks: int", "looks: int = 3", "cannot have a starting value"),
    ("looks: int", "looks: list", "must be an int, bool"),
    ("looks: int", 'looks: "Whole"', "name 'Whole' is not defined"),
    ("looks: int", "turns: float", "its own use for `State.turns`"),
    ("looks: int", 'margin: int = kit.column("Lead")', "its own use for the name `margin`"),
    ("looks: int", "team: PerSeat[int] = kit.sides(Card)", "must be declared as `side: PerSeat[int]`"),
    ("looks: int", 'role: PerSeat[int] = kit.roles(["cook"])', "`roles` takes `Names`"),
    ("looks: int", "looks: int = field(means=Card.LAMB)", "did you mean `LAMP`?"),
    ("max_players=4", "max_players=40", "from 1 to 30"),
    ('goal="win"', 'goal="scores"', "did you mean `score`?"),
    ("cards=Card", "cards=Do", "each of `cards` must be a word or a `Card`"),
    ("state=State", "state=Options", "extends `kit.State`"),
    ("apply=apply", "apply=3", "`apply` must be a function"),
    ("def setup(state, rules)", "def setup(state)", "must take (state, rules)"),
    ("@rule\ndef setup", "def setup", "needs @rule above it"),
    ("Card.LAMP", "Card.LAMB", "did you mean `LAMP`?"),
    ("range(Card.size)", "range(len(Card))", "use `Card.size`"),
    ("range(Card.size)", "Card", "`range(Card.size)`"),
    ("kit.win(state, 1)", "kit.side_wins(state, 1)", "declare `side: PerSeat[int] = kit.sides(...)`"),
    ("kit.win(state, 1)", "kit.all_have_chosen(state, rules, move)", "`chosen: PerSeat[int] = kit.sealed()`"),
    ("kit.win(state, 1)", "kit.show_entry(state.score, 0, 1)", "everyone sees `state.score` already"),
    ("kit.win(state, 1)", "kit.show_entry(state.hand, 0, 1)", "is for a PerSeat[int]"),
    (", remembered=True", "", "needs `state.hand` to have `remembered=True`", "kit.show_cards"),
]


def refusal(game):
    with pytest.raises(InputError) as refused:
        load_scenario(game)
    assert refused.value.multiline
    return str(refused.value).splitlines()


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: slip[1])
def test_a_slip_is_refused_at_its_line(slip, write):
    right, wrong, cause, *elsewhere = slip
    assert SOURCE.count(right) == 1
    source = SOURCE.replace(right, wrong)
    position = source.index(*elsewhere) if elsewhere else SOURCE.index(right)
    number = source.count("\n", 0, position) + 1
    place, quoted, message = refusal(write("slips.py", source))
    assert (place, quoted.strip()) == (f"slips.py, line {number}:", source.splitlines()[number - 1].strip())
    assert cause in message and "Error" not in message and not message.endswith(("?.", ".."))


def test_without_a_slip_it_loads(write):
    assert load_scenario(write("slips.py", SOURCE)).book.name == "slips"


def test_a_game_given_as_an_object_is_placed_too(write):
    game = runpy.run_path(write("slips.py", SOURCE.replace('"lamp": 4', '"lamb": 4')))["GAME"]
    assert refusal(game)[:2] == ["slips.py, line 11:", '    "lamb": 4,']


def test_a_game_with_no_source_is_named():
    names = {}
    exec(SOURCE.replace('goal="win"', 'goal="fun"'), names)
    with pytest.raises(InputError, match="the game `slips`: `goal` cannot be 'fun'"):
        simkit.games(names["GAME"])


def test_names_read_from_elsewhere_count_among_the_values_of_a_game(write, monkeypatch):
    source = SOURCE.replace("Card = ", 'import os\nPhase = Names(*os.environ["PHASES"].split())\nCard = ')
    digests = set()
    for folder, phases in enumerate(["day night", "night day"]):
        monkeypatch.setenv("PHASES", phases)
        digests.add(
            load_scenario(write(f"{folder}/slips.py", source.replace("Card.LAMP", "Phase.DAY"))).values_digest
        )
    assert len(digests) == 2
