import re
import subprocess
import sys
from pathlib import Path

import pytest

from simkit import kit
from simkit.engine.stepping import Playthrough
from simkit.errors import DealError, InputError
from simkit.loading.finder import find_rulebook, installed_games
from simkit.loading.new_game.joining import CannotJoin, joined_source
from simkit.loading.new_game.scaffolding import write_new_game
from tests.released.using import PIG_FILE
from tests.rulebooks.tables import play_out, table_of

ROOT = Path(__file__).parents[2]


def played(game, number, **scenario):
    play = Playthrough(table_of(str(game), **scenario), game=number)
    return list(play_out(play)), play.winners, play.state.records.tobytes()


@pytest.mark.parametrize("original", installed_games())
def test_a_copy_stands_alone_and_plays_the_same_games(original, tmp_path):
    path = write_new_game("my-copy", original, tmp_path)
    book, text = find_rulebook(path), path.read_text(encoding="utf-8")
    assert (book.name, book.title, book.game.lanes) == ("my-copy", "My copy", None)
    assert not re.search(r"^from (\.|simkit\.(?!kit ))", text, re.MULTILINE)
    for number, strategy in enumerate([book.default_strategy, *book.strategies, "random"]):
        assert played(path, number, strategies=strategy) == played(original, number, strategies=strategy)

    # No name is undefined, unused or defined twice, even in a rule that these games did not reach.
    lint = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=F,E402", path]
    done = subprocess.run(lint, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_copy_keeps_every_comment(tmp_path):
    text = write_new_game("copy-of-it", "tough-luck", tmp_path).read_text(encoding="utf-8")
    modules = (ROOT / "simkit" / "rulebooks" / "tough_luck").glob("*.py")
    comments = [found for file in modules for found in re.findall("# .*", file.read_text(encoding="utf-8"))]
    assert comments
    assert [comment for comment in comments if comment not in text] == []


@pytest.mark.parametrize(("given", "name"), [("demo", "demo"), ("demo.py", "demo"), ("龍_2", "龍_2")])
def test_the_starter_takes_the_name_given(given, name, tmp_path):
    assert write_new_game(given, None, tmp_path) == tmp_path / f"{name}.py"
    assert find_rulebook(tmp_path / f"{name}.py").name == name


@pytest.mark.parametrize("strategy", ["basic", "random", "basic:avoid=thief"])
def test_the_starter_plays_the_games_that_it_first_did(strategy, tmp_path):
    path, first = write_new_game("demo", None, tmp_path), ROOT / "tests/released/0.1.0/inputs/starter.py"
    for number in range(5):
        assert played(path, number, strategies=strategy) == played(first, number, strategies=strategy)


@pytest.mark.parametrize("players", [2, 6])
def test_the_starter_is_won_and_refuses_too_small_a_deck(players, tmp_path):
    path = write_new_game("demo", None, tmp_path)
    assert len(played(path, 0, players=players)[1]) == 1
    cards = {"coin": 0, "gem": players, "thief": players, "vault": players}
    assert played(path, 0, players=players, cards=cards, rules={"max_turns": 30})[0]  # every card is dealt
    with pytest.raises(DealError, match="too few"):
        table_of(str(path), players=players, cards=cards, rules={"hand_size": 4})


@pytest.mark.parametrize(
    "name", ["", ".py", "../x", "a/b", "a b", "_x", "-x", 'a"b', "a\n", "x" * 51, "NUL", "random", "simkit"]
)
def test_unsafe_names_are_refused(name, tmp_path):
    with pytest.raises(InputError, match="my-"):
        write_new_game(name, None, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_file_is_never_replaced(tmp_path):
    (tmp_path / "demo.py").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        write_new_game("demo", None, tmp_path)
    assert (tmp_path / "demo.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("based_on", "folder", "message"),
    [
        ("tough-lock", ".", "did you mean `tough-luck`"),
        (str(PIG_FILE), ".", "is a file already"),
        (None, "missing", "cannot be written"),
    ],
)
def test_a_failure_writes_nothing(based_on, folder, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_new_game("demo", based_on, tmp_path / folder)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("package", "source", "message"),
    [
        ("clashing", "from .cards import ACE\nKING = ACE", "`KING` is defined in both"),
        ("renaming", "from .cards import ACE as ONE", "line 1 of renaming"),
        ("qualifying", "from . import cards", "line 1 of qualifying"),
    ],
)
def test_modules_that_would_change_meaning_are_not_joined(package, source, message, write, monkeypatch):
    write(f"{package}/__init__.py", source)
    write(f"{package}/cards.py", "ACE, KING = range(2)")
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(CannotJoin, match=message):
        joined_source(package, "GAME", {})


def test_every_name_in_the_kit_is_documented():
    pages = (ROOT / "docs" / f"{name}.md" for name in ("own-games", "secrets", "standard-deck", "attributes"))
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    assert [name for name in kit.__all__ if not re.search(rf"`[@]?(kit\.)?{name}[`(\[]", page)] == []
