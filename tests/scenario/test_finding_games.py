"""Games of other packages, installed by writing their files where Python looks."""

import json

import pytest

SOURCE = """from dataclasses import replace
from simkit.rulebooks.tough_luck import GAME as BASE
GAME = replace(BASE, name="rough-luck")
"""


@pytest.fixture
def install(write):
    write("rough-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: rough\nVersion: 1\n")
    write("rough-1.dist-info/entry_points.txt", "[simkit.games]\nrough-luck = rough:GAME\n")
    return lambda source: write("rough.py", source)


def test_an_installed_game_is_listed(cli_process, install):
    install(SOURCE)
    listed = json.loads(cli_process("games", "--json").stdout)["games"]
    assert {"rough-luck", "tough-luck"} <= {game["game"] for game in listed}


def test_a_broken_game_is_named_and_spoils_no_other(cli_process, install):
    install("import gone_missing")
    assert "gone_missing" in cli_process("show", "rough-luck", code=2).stderr
    assert "face_down" in cli_process("show", "tough-luck").stdout
    listed = cli_process("games").stdout
    assert "tough-luck" in listed
    assert "gone_missing" in listed


@pytest.mark.parametrize("name", ["kuhn-poker", "Kuhn_Poker"])
def test_an_installed_game_takes_the_place_of_a_library_game(cli_process, install, write, name):
    install(SOURCE.replace('"rough-luck"', f'"{name}", topic=""'))
    write("rough-1.dist-info/entry_points.txt", f"[simkit.games]\n{name} = rough:GAME\n")
    listed = json.loads(cli_process("games", "--json").stdout)["games"]
    assert [(g["game"], g["title"]) for g in listed if "kuhn" in g["game"].lower()] == [(name, "Tough Luck")]
    assert "face_down" in cli_process("show", "kuhn-poker").stdout
