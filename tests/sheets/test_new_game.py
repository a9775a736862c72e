import json
import subprocess
import sys
from pathlib import Path

import pytest

import simkit
from simkit import InputError
from simkit.engine.checked_play import CheckedPlay
from tests.rulebooks.tables import play_out

SHEET = """\
Name,Qty,Class,Victory Points,Weight,Is rare,Types,Armour,Slot,2p,Suit,Art,Rules text
Otter,3,Scout,+2,"1,5",1,Beast-Swimmer,3+,0,TRUE,\u2660,otter.png,Draw a card and then pass one on.
Heron,2,Mage,,2,0,Beast,2,-,FALSE,\u2665,heron.png,
"Ca$h ""x"" \\n",1,N/A,$5,,0,Swimmer,2,1,,\u2660,cash.png,
"""


def started_from(text, write, selectors=""):
    return simkit.new_game("mine", sheet=write("cards.csv", text) + selectors)


def test_the_game_declares_the_columns_with_types_that_fit(write):
    game = started_from(SHEET, write)
    assert simkit.show(game).scenario.attributes["Otter"] == {
        "class": "Scout",
        "victory_points": 2,
        "weight": 1.5,
        "is_rare": True,
        "types": ["Beast", "Swimmer"],
        "armour": "3+",
        "slot": 0,
        "2p": True,
        "suit": "\u2660",
    }
    heron = simkit.show(game).scenario.attributes["Heron"]
    assert (heron["victory_points"], heron["slot"]) == (0, None)
    assert game.to_dict()["sheet"]["columns_not_read"] == ["Art", "Rules text"]
    lint = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--select=F,E",
        "--line-length=110",
    ]
    done = subprocess.run([*lint, game.file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_it_plays_by_the_sheet_as_that_is_edited(cli, write):
    def total_score():
        cli("run", "mine.py", "--games", 20, "--out", "run", "--overwrite")
        return set(simkit.run("mine.py", games=20, out="run").table("seats").groupby("game")["score"].sum())

    write("cards.csv", SHEET)
    printed = cli("new-game", "mine", "--sheet", "cards.csv").stdout
    assert "6 cards from 3 rows" in printed and '"3+" is no plain number' in printed
    assert total_score() == {3 * 2 + 5}
    write("cards.csv", SHEET + "Pike,2,,7\n")
    assert total_score() == {3 * 2 + 5 + 2 * 7}


@pytest.mark.parametrize(
    ("text", "selectors", "cards", "attributes"),
    [
        ("tier,home,points\n1,bog,\n1,fen,1\n2,bog,2\n", "", 3, ["tier", "home", "points"]),
        ("Name,Reeds,ATK\nVole,5,2\nNewt,0,3\n", "", 2, ["reeds", "atk"]),
        ("Set,Qty,Name\nBase,3,Vole\nMore,2,Vole\n", "#where=Set:Base", 3, []),
        ("Repeat,Title\n,Vole\n4,Newt\n", "#count=Repeat&blank=1", 5, []),
        ("ID;NEEDS;GIVES\n0;1,1,4;3,4\n1;-;0\n", "", 2, ["needs", "gives"]),
        ('name,int,"x""):\n  exit(1)#",Game\na,1,2,y z\n', "", 1, ["int", "x_exit_1", "game"]),
    ],
)
def test_any_shape_of_sheet_gives_a_game_that_keeps_the_contract(text, selectors, cards, attributes, write):
    scenario = simkit.show(started_from(text, write, selectors)).scenario
    assert (sum(scenario.cards.values()), list(scenario.book.attributes)) == (cards, attributes)
    assert len(list(play_out(CheckedPlay(scenario.table)))) == cards


def test_commas_make_lists_in_a_sheet_that_has_one_such_list(write):
    values = simkit.show(started_from("ID;NEEDS;GIVES\n0;1,1,4;3,4\n", write)).scenario.attributes
    assert values == {"0": {"needs": ["1", "1", "4"], "gives": ["3", "4"]}}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Repeat,Title\n,Vole\n4,Newt\n", "#count=none.*#count=Repeat&blank=1"),
        ("Name,Cost\nVole,2\nVole,5\n", "`cost` both 2 and 5"),
        ("Name,Cost\nVole,2\nNewt,#REF!\n", "row 3, column `Cost`"),
        ("Name,Weight,Length\n(text),(kg),(cm)\nVole,2,3\n", "row 2: .*second header row"),
        ("Name,Top speed,top-speed\nVole,2,3\n", "both be the attribute `top_speed`"),
        ("name,count\n" + "".join(f"c{n},250\n" for n in range(21)), "5,250 cards"),
        ("", "no cards"),
    ],
    ids=lambda value: value[:20],
)
def test_a_sheet_that_could_not_be_played_writes_nothing(text, words, write):
    with pytest.raises(InputError, match=words):
        started_from(text, write)
    assert not Path("mine.py").exists()


def test_a_copy_of_a_game_gets_its_own_sheets_or_nothing_at_all(cli, tmp_path):
    (tmp_path / "taken-trades.csv").write_text("mine")
    cli("new-game", "taken", "--from", "deck-builder", code=2)
    cli("new-game", "both", "--from", "deck-builder", "--sheet", "taken-trades.csv", code=2)
    assert [file.name for file in tmp_path.iterdir()] == ["taken-trades.csv"]

    cli("new-game", "copy-of-it", "--from", "deck-builder")
    sheet = tmp_path / "copy-of-it-base.csv"
    sheet.write_text(sheet.read_text().replace("draw 3", "draw 4"))
    assert (
        json.loads(cli("show", "copy-of-it.py", "--json").stdout)["attributes"]["library"]["effect"]
        == "draw 4"
    )


def largest_game(write):
    return started_from("name,count,points\n" + "".join(f"c{n},5,{n}\n" for n in range(1000)), write)


def test_the_largest_sheet_loads_and_a_small_game_has_no_room_for_it(write):
    scenario = simkit.show(largest_game(write)).scenario
    assert (len(scenario.cards), scenario.table.rules["deck"]["size"][0]) == (1000, 5000)
    assert simkit.show("palace").scenario.book.sizes.kinds == 16
    assert simkit.show("tough-luck").scenario.book.sizes.cards == 1000


@pytest.mark.slow
def test_the_largest_sheet_is_dealt_evenly(write):
    run = simkit.run(largest_game(write), set={"rules.market_size": 1, "detail": 200}, games=20_000)
    scores = run.table("seats")["score"]
    assert abs(scores.mean() - 5 * 499.5) < 4 * scores.sem()
    assert simkit.report(run.folder).html.exists()
