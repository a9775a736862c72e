from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simkit
from simkit import InputError, RuleError, kit
from simkit.engine.simulator import Simulator
from simkit.testing import StackedGame
from tests.rulebooks.tables import seeded
from tests.sheets import market
from tests.sheets.market import Verb, with_effects


def earned(told):
    return [int(sentence[6:-1]) for sentence in told]


def effect_as_stored(text):
    return simkit.show(with_effects(a=text, b="earn 5", **{"Do or Die": ""})).scenario.attributes["a"][
        "effect"
    ]


def test_a_sequence_goes_in_order_and_a_card_that_is_set_off_interrupts_it():
    game = StackedGame(with_effects(a="earn 1; set b off; earn 4", b="earn 2; same as c", c="earn 3"))
    assert earned(game.play("take a")) == [1, 2, 3, 4]
    assert game.state.turns == 2


def test_a_choice_waits_for_the_player_and_the_rest_follows():
    game = StackedGame(with_effects(a="earn 1; (earn 2; earn 3 or earn 4) or nothing; earn 5"))
    assert earned(game.play("take a")) == [1]
    assert game.legal_moves() == ["choose earn 2; (earn 3 or earn 4)", "choose nothing"]
    assert earned(game.play("choose earn 2; (earn 3 or earn 4)")) == [2]
    assert (game.legal_moves(), game.state.turns) == (["choose earn 3", "choose earn 4"], 1)
    assert earned(game.play("choose earn 4")) == [4, 5]
    assert earned(game.play("take a", "choose nothing")) == [1, 5]


def test_an_amount_for_each_is_skipped_at_none_and_held_to_the_verbs_limit():
    game = StackedGame(with_effects(a="earn 8 for each b taken", b=""))
    turns = ["take a", "take b", "take b", "take a", "take b", "take a"]
    assert earned(game.play(*turns)) == [16, 20]


def test_rules_see_what_a_card_surely_does():
    rules = StackedGame(
        with_effects(a="shiny; earn 2; same as b; earn 1 or earn 9", b="earn 3; earn 1 per a taken")
    ).rules
    assert [rules.cards.effect[0].amount[verb] for verb in (Verb.EARN, Verb.SET_OFF, Verb.SHINY)] == [5, 0, 1]


def test_rules_read_every_type_of_attribute():
    given = {"copies": 1, "cost": -2, "weight": 1.5, "rare": True, "colour": "blue", "tags": ["fish", "fish"]}
    cards = StackedGame(
        {"game": market.GAME, "cards": {"a": given, "b": {"copies": 1, "cost": 1}}}
    ).rules.cards
    assert (cards.cost[0], cards.weight[0], cards.rare[0], cards.colour[0]) == (
        -2,
        1.5,
        1,
        market.Colour.BLUE,
    )
    assert (cards.tags[0].size, list(cards.tags[0].count)) == (2, [0, 2, 0])
    assert (cards.weight[1], cards.colour[1], cards.tags[1].size) == (kit.NO_VALUE, market.Colour.RED, 0)


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("Earn: $2\nSHINY;", "earn 2; shiny"),
        ("earn 1; earn 2 or earn 3", "earn 1; (earn 2 or earn 3)"),
        ("(earn 1 or earn 2) or ((earn 3))", "earn 1 or earn 2 or earn 3"),
        ("set \u201cdo or die\u201d off", 'set "Do or Die" off'),
        ("Same as B", "same as b"),
        ("nothing", ""),
    ],
)
def test_an_effect_is_stored_in_one_spelling(text, stored):
    assert effect_as_stored(text) == stored == effect_as_stored(stored)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("__import__('os')", "not a verb; choose from `earn N`, `set CARD off`, `shiny`"),
        ("earn", "from 1 to 20, as in `earn 2`"),
        ("earn 2,5", 'not "2,5"'),
        ("earn 1.000", 'not "1.000"'),
        ("earn 1 earn 2", 'not "1 earn 2"'),
        ("shiny 2", "not a verb"),
        ("set z off", "no card `z`"),
        ("earn 1 per cloud", "not something to count; .*`CARD taken`"),
        ("shiny per b taken", "cannot be multiplied"),
        ("earn 1, earn 2 or earn 3", "comma"),
        ("earn 1 or", "each side"),
        ("earn 1 or earn 1", "twice"),
        ("shiny or earn 1", "cannot be part of a choice"),
        ("(earn 1", "not closed"),
        ("earn 1)", "closes nothing"),
        ("(earn 1) earn 2", "beside a bracket"),
        ('set "b off', "quotation mark"),
        ("(" * 50 + "earn 1" + ")" * 50, "8 deep"),
        ("earn 1 or (earn 2; " * 6 + "earn 3" + ")" * 6, "8 deep"),
        ("earn 1;" * 65, "64 parts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_effect_says_what_would_work(text, words):
    with pytest.raises(InputError, match=f"`cards.a.effect`: .*{words}"):
        effect_as_stored(text)


PIECES = [
    "earn",
    "2",
    "0",
    "set",
    "off",
    "b",
    '"',
    "(",
    ")",
    ";",
    ",",
    "or",
    "per",
    "taken",
    "same as",
    "a",
    "shiny",
]


@seeded(80)
@given(
    st.lists(st.sampled_from([*PIECES, "earn 1", "earn 2 or", "nothing"]) | st.text(max_size=2), max_size=8)
)
def test_any_text_is_an_effect_or_is_refused(pieces):
    try:
        stored = effect_as_stored(" ".join(pieces))
    except InputError as fault:
        assert "cards.a.effect" in str(fault)
    else:
        assert effect_as_stored(stored) == stored


def test_a_chain_that_is_plain_to_see_is_refused_before_play():
    with pytest.raises(InputError, match="never ends: `a` does the same as `b`, which does the same as `a`"):
        simkit.show(with_effects(a="earn 1; same as b", b="earn 1 or same as a"))


@pytest.mark.parametrize("effect", ["set a off", "set a off; earn 1"])
def test_a_chain_that_verbs_make_stops_the_game_compiled_or_not(effect):
    scenario = with_effects(a=effect)
    with pytest.raises(RuleError, match="chain of them never ends"):
        StackedGame(scenario).play("take a")
    with pytest.raises(RuleError, match="chain of them never ends"):
        Simulator(simkit.show(scenario).scenario.table, 0).play(0, 1)


def test_a_game_with_no_move_for_choosing_refuses_a_choice():
    game = replace(market.GAME, moves=[market.Do[0], "other"])
    with pytest.raises(InputError, match="cannot use `or`"):
        simkit.show(with_effects(a="earn 1 or earn 2") | {"game": game})


def declared(hint, *default, **facts):
    value = kit.attribute(*default, "About it", **facts) if default else None
    return type("Cards", (kit.Attributes,), {"__annotations__": {"x": hint}, "x": value})


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"attributes": declared(int, 0)}, r"write `x: PerCard\[int\]"),
        ({"attributes": declared(kit.PerCard[int])}, "kit.attribute"),
        (
            {"attributes": declared(kit.PerCard[int], 11, max=10)},
            "default that is a whole number from 0 to 10",
        ),
        ({"attributes": declared(kit.PerCard[kit.Words], [])}, "needs them"),
        ({"attributes": declared(kit.PerCard[int], 0, name="Copies")}, "own use"),
        ({"attributes": declared(kit.PerCard[int], 0)}, "go together"),
        ({"verbs": None}, "go together"),
        ({"state": kit.State}, "EffectState"),
        ({"max_cards": 5001}, "5,000"),
    ],
)
def test_a_wrong_declaration_is_refused(changes, words):
    with pytest.raises(InputError, match=words):
        simkit.games(replace(market.GAME, **changes))


@pytest.mark.parametrize(
    ("reads", "words"),
    [("win or lose {n}", "`or` has a meaning"), ("pay {seat}", "may have one"), ("earn", "must take")],
)
def test_a_wrong_verb_is_refused(reads, words):
    with pytest.raises(simkit.SimkitError, match=words):
        kit.Verbs(kit.Verb(reads, market.earn))
