"""A run's identity covers the data that a designer's code reads. Most of these need no kernel."""

import hashlib
from pathlib import Path

import pytest

import simkit
from simkit.loading import source_files
from simkit.runs.storage.folder import check_folder
from simkit.runs.storage.manifest import MANIFEST, new_manifest
from simkit.scenario.loading import load_scenario
from simkit.verifying import conformance

SOUND = (Path(__file__).parents[1] / "verifying" / "sound_game.py").read_text()
FROM_SHEET = "tuple(map(int, (Path(__file__).parent / 'prizes.csv').read_text().split(',')))"
FROM_ENVIRONMENT = "(1, 2, int(os.environ['TOP_PRIZE']))"
PREPARED = """
class Rules(kit.Rules):
    top: int

def prepare(rules, options):
    rules.top = int(Path('top.txt').read_text())

GAME = Game(prepare=prepare, rules=Rules,"""


def game_with(prizes):
    return "import os, numpy as np\nfrom pathlib import Path\n" + SOUND.replace("(1, 2, 3)", prizes)


def manifest_of(scenario="game.py"):
    source_files._loaded.pop(Path("game.py").resolve(), None)  # as in a new process
    return new_manifest(load_scenario(scenario))


def stored(manifest):
    Path("run").mkdir()
    Path("run", MANIFEST).write_text(manifest.model_dump_json())
    return Path("run")


def test_an_edited_sheet_is_another_game(write):
    write("game.py", game_with(FROM_SHEET))
    write("prizes.csv", "1,2,3")
    simkit.run("game.py", games=5, out="run")
    assert simkit.run("game.py", games=8, out="run").games_played == 3
    write("prizes.csv", "1,2,4")
    with pytest.raises(simkit.InputError, match="other data files"):
        simkit.run("game.py", games=10, out="run")
    with pytest.raises(simkit.InputError, match="its data has been edited"):
        simkit.replay("run", 0, game="game.py")


def test_a_strategys_sheet_names_another_folder_in_a_study(write):
    write("game.py", SOUND)
    write("mine.py", game_with(FROM_SHEET) + "STRATEGY = basic")
    identities = set()
    for prizes in ("1,2,3", "1,2,4"):
        write("prizes.csv", prizes)
        identities.add(manifest_of({"game": "game.py", "strategies": "mine.py"}).identity)
    assert len(identities) == 2


def test_line_ends_count_only_in_binary_data(write):
    def digest(content):
        Path("prizes.csv").write_bytes(content)
        return manifest_of().game.digest

    write("game.py", SOUND + "open('prizes.csv', 'rb').close()")
    assert digest(b"1,2\r\n") == digest(b"1,2\n")
    assert len({digest(b"\0\r\n"), digest(b"\0\n"), digest(b"\0\r")}) == 3


def test_a_game_that_reads_no_data_has_the_digest_of_its_text_alone(write, monkeypatch, tmp_path):
    write("elsewhere/some_library.py", "open(__file__.replace('.py', '.ini')).close()")
    write("elsewhere/some_library.ini", "")
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    text = (
        SOUND + "import some_library\nopen('log', 'a').close(); open('log').close(); open(__file__).close()"
    )
    write("game.py", text)
    assert manifest_of().game.digest == hashlib.sha256(text.encode() + b"\0").hexdigest()


def test_the_digest_of_values_never_changes(write):
    # Stored runs hold it, so a new one here means that they would no longer resume.
    for kind in ("int32", "int64"):
        unused = f"; deck = {kind!r}"
        write(
            "game.py",
            game_with(f"(np.array([1, 2], np.{kind}), np.exp([1.0]), 0.1 + 0.2, 'x', True){unused}"),
        )
        assert manifest_of().game.values_digest[:16] == "9814acd49f4d2cb9"


@pytest.mark.parametrize(
    "text",
    [
        game_with(FROM_ENVIRONMENT),
        game_with("(1, 2, 3)").replace("GAME = Game(", PREPARED),
        "import shelf\n" + SOUND.replace("PRIZES[move]", "shelf.PRIZES[move]"),
    ],
    ids=["environment", "prepare", "module"],
)
def test_values_from_anywhere_else_are_noticed(write, monkeypatch, text):
    def manifest_with(top):
        monkeypatch.setenv("TOP_PRIZE", top)
        write("top.txt", top)
        return manifest_of()

    write("shelf.py", f"import os\nPRIZES = {FROM_ENVIRONMENT}")
    write("game.py", text)
    folder = stored(manifest_with("3"))
    check_folder(folder, manifest_with("3"), overwrite=False)
    with pytest.raises(simkit.InputError, match="other data"):
        check_folder(folder, manifest_with("4"), overwrite=False)
    assert manifest_with("3").exact_identity != manifest_with("4").exact_identity


def test_a_run_stored_without_values_resumes_and_gains_them(write):
    wanted = manifest_of(write("game.py", SOUND))
    early = wanted.model_copy(update={"game": wanted.game.model_copy(update={"values_digest": ""})})
    assert early.identity == wanted.identity
    assert check_folder(stored(early), wanted, overwrite=False).game == wanted.game


def test_other_values_are_verified_afresh(write, monkeypatch, tmp_path):
    checked = []
    monkeypatch.setenv("SIMKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(
        conformance, "examine", lambda *_, **__: checked.append(top) or conformance.Findings()
    )
    write("game.py", game_with(FROM_ENVIRONMENT))
    for top in "334":
        monkeypatch.setenv("TOP_PRIZE", top)
        source_files._loaded.pop(Path("game.py").resolve(), None)
        conformance.verify_before_running(load_scenario("game.py"))
    assert checked == ["3", "4"]
