"""Attributes in scenarios, studies and stored runs, with the deck-builder."""

import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest

import simkit
from simkit import InputError
from simkit.compiler import kernel_cache
from simkit.engine.simulator import Simulator
from simkit.scenario.restore import book_as_played, restore_scenario

WINDFALL = {"copies": 10, "cost": 3, "effect": "coins 2 or (draw 1; buys 1)"}
SHEET = "Card,Qty,Cost,Effect\nWindfall,10,3,coins 3\n"


def scenario_with(cards=(), **keys):
    return simkit.show({"game": "deck-builder", "cards": dict(cards)}, set=keys).scenario


def test_cards_takes_copies_attributes_and_new_cards():
    scenario = scenario_with(
        {"Inn": 8, "library": {"cost": 5, "copies": 3}, "porter": 2, "windfall": WINDFALL}
    )
    assert [scenario.cards[card] for card in ("inn", "library", "porter", "windfall")] == [8, 3, 2, 10]
    values = scenario.attributes
    assert (values["library"]["cost"], values["library"]["effect"]) == (5, "draw 3")
    assert (values["porter"]["effect"], values["windfall"]["kind"]) == ("draw 2 or coins 2", ["action"])
    assert [card for card in values if values[card]["fixed"]] == ["penny", "cottage", "castle"]


def test_a_number_within_an_effect_has_a_key():
    changed = scenario_with(
        **{"cards.fair.effect": "draw 1; draw 1 or coins 1", "cards.fair.effect.draw_2": 4}
    )
    assert changed.attributes["fair"]["effect"] == "draw 1; (draw 4 or coins 1)"


def test_a_card_that_is_named_like_a_verb_keeps_its_quotes():
    scenario = scenario_with({"up to 3": WINDFALL, "inn": {"effect": 'gain "Up to 3"; gain "penny"'}})
    assert scenario.attributes["inn"]["effect"] == 'gain "up to 3"; gain penny'


def test_a_name_may_hold_a_dot():
    scenario = scenario_with({"St. Anne": WINDFALL}, **{"cards.st. anne": 4, "cards.St. Anne.cost": 1})
    assert (scenario.cards["St. Anne"], scenario.attributes["St. Anne"]["cost"]) == (4, 1)


def test_a_sheet_without_a_column_keeps_the_games_own_values_and_a_blank_is_the_default(write):
    write("few.csv", "card,count,cost\nPenny,40,\nCastle,8,7\nlibrary,1,\n")
    scenario = scenario_with(decks="few.csv")
    assert scenario.cards == {"penny": 40, "castle": 8, "library": 1}
    assert [(v["cost"], v["effect"]) for v in scenario.attributes.values()] == [
        (0, "coins 1"),
        (7, ""),
        (0, "draw 3"),
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"cards.libary.cost": 5}, "did you mean `library`"),
        ({"cards.libary.copies": 5}, "did you mean `library`"),
        ({"cards.windfall": 5}, "give it `copies`"),
        ({"cards.library.cots": 5}, "did you mean `cost`"),
        ({"cards.library.cost": 100}, "from 0 to 99"),
        ({"cards.library.cost": [1]}, "from 0 to 99"),
        ({"cards.library.cost": True}, "from 0 to 99"),
        ({"cards.library.effect.coins": 1}, "`draw 3` has no amount called `coins`"),
        ({"cards.library.effect": "coins 1 per land"}, "`WORD in hand`.*money, land, action"),
        ({"cards.library.effect.draw": 100}, "from 0 to 99"),
        ({"cards.library": 1, "cards.Library.copies": 2}, "keep one"),
        ({"cards.players": 3}, "does not belong under"),
        ({"decks": ["base", "dear.csv"]}, "dear.csv, row 2: .*`cost` both 4 and 6"),
        ({"decks": ["slip.csv"]}, "row 3: .*did you mean `library`"),
        ({"decks": ["trades", "base"], "cards.tinker.effect": "others gain peny"}, "did you mean `penny`"),
        ({"decks": []}, "there are no cards"),
        ({"strategies": "money:card=porter"}, "no card `porter`"),
    ],
)
def test_a_slip_is_refused(keys, words, write):
    write("dear.csv", "card,count,cost\nlibrary,1,6\n")
    write("slip.csv", "card,count\npenny,9\nlibary,1\n")
    with pytest.raises(InputError, match=words):
        scenario_with(**keys)


def test_a_game_without_attributes_says_so():
    with pytest.raises(InputError, match="have no attributes"):
        simkit.show("tough-luck", set={"cards.clear.cost": 1})


@pytest.fixture
def kernels(monkeypatch):
    """The names of those that are asked for."""
    names, name_of = set(), kernel_cache._kernel_name

    def noting(function, signature):
        name = name_of(function, signature)
        if function.__name__ == "play":
            names.add(name)
        return name

    monkeypatch.setattr(kernel_cache, "_kernel_name", noting)
    return names


def test_values_effects_and_a_few_new_cards_share_one_kernel(kernels):
    changes = [{}, {"library": {"cost": 5, "effect": "gain inn"}}, {"windfall": WINDFALL, "porter": 1}]
    for cards in changes:
        Simulator(scenario_with(cards).table, 0).play_traced(0, 2)
    assert len(kernels) == 1


def test_a_sweep_of_a_cost_compiles_once_and_says_what_the_players_never_met(cli, kernels, blank_charts):
    printed = cli("sweep", "deck-builder", "--vary", "cards.library.cost=2..6", "--games", 200).stdout
    assert len(kernels) == 1
    assert "the cost of “library” was not tested" in printed and "much the same" not in printed


@pytest.mark.parametrize("vary", ["cards.library.effect.draw=1..3:2", "cards.library.effect=draw 1..3:2"])
def test_an_effects_number_can_be_swept(vary, tmp_path, blank_charts):
    keys = {"players": 1, "strategies": "money:card=library"}
    report = simkit.sweep("deck-builder", vary=vary, set=keys, games=500, out=tmp_path / "sweep")
    one, three = report.estimates.query("metric == 'turns_mean'").sort_values("variant")["estimate"]
    assert one > three + 1 and "not tested" not in report.markdown.read_text(encoding="utf-8")


def test_compare_names_the_attribute_that_differs(write, blank_charts):
    for name, card in (("cheap", "crown"), ("unmet", "inn")):
        write(f"{name}.toml", f'game = "deck-builder"\ncards.{card}.cost = 5')
    report = simkit.compare("deck-builder", "cheap.toml", "unmet.toml", games=500)
    assert report.to_dict()["variants"][0]["settings"] == {"cards.crown.cost": {"base": 6, "other": 5}}
    cheap, unmet = map(str, report.to_dict()["findings"][:2])
    assert "not tested" in unmet and "not tested" not in cheap


def test_tune_finds_a_cost_and_writes_a_scenario_that_needs_no_sheet(write, blank_charts):
    write("extra.csv", SHEET)
    scenario = {
        "game": "deck-builder",
        "players": 1,
        "decks": ["base", "extra.csv"],
        "targets": {"turns_mean": {"min": 14, "max": 15.5}},
        "tune": {"cards.Castle.cost": {"min": 5, "max": 9}, "cards.inn": [9, 10], "deck_size": "same"},
    }
    report = simkit.tune(scenario, games=2000, out="tuned")
    assert report.changes == {"cards.castle.cost": 7}
    expected = simkit.show(scenario, set=report.changes).scenario
    Path("extra.csv").unlink()
    best = simkit.show(report.scenario_file).scenario
    assert (list(best.cards.items()), best.attributes) == (list(expected.cards.items()), expected.attributes)


@pytest.mark.parametrize(
    "keys",
    [
        ["decks=base,extra.csv"],
        ["cards.Windfall.copies=10", "cards.Windfall.cost=3", "cards.Windfall.effect=coins 3"],
    ],
    ids=["in a sheet", "under [cards]"],
)
def test_a_new_card_is_played_narrated_reported_and_stored(keys, cli, write, blank_charts):
    write("extra.csv", SHEET)
    keys = [word for key in (*keys, "strategies=money:card=windfall") for word in ("--set", key)]
    cli("run", "deck-builder", *keys, "--games", 100, "--out", "run")
    Path("extra.csv").unlink()
    assert "plays Windfall. That gives 3 coins." in " ".join(cli("replay", "run", 0).stdout.split())
    stored = json.loads(Path("run/manifest.json").read_text(encoding="utf-8"))["scenario"]
    assert stored["attributes"]["Windfall"]["effect"] == "coins 3"

    text = simkit.report("run").markdown.read_text(encoding="utf-8")
    assert re.search(r"\| \**Windfall\** \| 10 \| action \| 3 \| 0 \| coins 3 \|", text)
    assert re.search(r"\| Windfall \| \d\.\d+ .*\| 2\.0", text)  # played, and bought once by each
    cli(*shlex.split(re.search(r"^simkit (run .*)", text, re.MULTILINE)[1]))
    assert pd.read_parquet("again/moves").equals(pd.read_parquet("run/moves"))


def test_a_run_is_not_extended_after_a_value_or_the_order_of_rows_has_changed(write):
    def run(*lines, games):
        write("two.csv", "\n".join(["card,count,cost", *lines]))
        return simkit.run("deck-builder", set={"decks": "two.csv"}, games=games, out="run")

    run("penny,40,0", "castle,8,3", games=10)
    assert run("Penny,40,$0", "castle,8,+3", games=20).games_played == 10
    with pytest.raises(InputError, match=r"`cards.castle.cost` was 3 and is now 4"):
        run("penny,40,0", "castle,8,4", games=30)
    with pytest.raises(InputError, match="order of the cards"):
        run("castle,8,3", "penny,40,0", games=30)


def test_stored_settings_give_the_same_table_without_reading_a_sheet(monkeypatch):
    cards = {
        "Fish 1": WINDFALL,
        "Fish-1": {"copies": 1, "kind": []},
        "inn": {"effect": "same as porter"},
        "porter": 0,
    }
    scenario = scenario_with(cards)
    monkeypatch.delattr("simkit.scenario.own_cards.read_card_sheet")
    restored = restore_scenario(json.loads(json.dumps(scenario.to_dict())), scenario.book)
    assert restored.to_dict() == scenario.to_dict() and len(restored.cards) == 13
    assert book_as_played(scenario.to_dict(), scenario.book.declared).card_names == tuple(scenario.cards)
    assert restored.table.rules.tobytes() == scenario.table.rules.tobytes()


def test_the_report_says_what_a_sheet_left_out_and_keeps_its_text_as_text(write, blank_charts):
    write("odd.csv", "card,count,cost,Efect\n<b>Gem</b>,2,1,coins 9\n,3,1,\n")
    folder = simkit.run("deck-builder", set={"decks": ["base", "odd.csv"]}, games=20).folder
    page = simkit.report(folder).html.read_text(encoding="utf-8")
    assert "odd.csv has 3 cards with no name" in page and "Efect is not read" in page
    assert "&lt;b&gt;Gem" in page and "<b>Gem" not in page


def test_new_cards_that_have_only_defaults_are_pointed_out(cli, write):
    write("bare.csv", "card,count\n2,20\nJ,20\nQ,20\n")
    printed = cli("show", "palace", "--set", "decks=bare.csv", "--set", "cards.Q.value=12").stdout
    assert "gives no attribute for 1 new card (J)" in printed


def test_games_lists_the_verbs_and_init_writes_lines_that_load(cli, tmp_path):
    printed = cli("games", "deck-builder").stdout
    assert all(words in printed for words in ("others discard to N", "per WORD in hand", "draw 2 or coins 2"))
    cli("init", "deck-builder")
    file = tmp_path / "deck-builder.toml"
    file.write_text(file.read_text(encoding="utf-8").replace("\n# ", "\n"), encoding="utf-8")
    assert simkit.show(file).scenario.attributes == scenario_with().attributes
