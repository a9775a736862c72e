import json
import shutil

import pandas as pd
import pytest

from simkit.errors import InputError
from simkit.runs.storage.folder import locked
from simkit.runs.storage.stored import DamagedPart, open_run
from tests.runs.folders import assert_same_run, contents, store


def assert_refused(folder, message, **settings):
    before = contents(folder.parent)
    with pytest.raises(InputError, match=message):
        store(folder, **settings)
    assert contents(folder.parent) == before


def written_at(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*.parquet")}


@pytest.fixture
def folder(tmp_path, reference):
    return shutil.copytree(reference, tmp_path / "run")


def test_an_interrupted_run_resumes(tmp_path, reference):
    def interrupt(label, done, wanted):
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store(tmp_path, {"chunk_games": 100, "progress": interrupt})
    manifest, kept = open_run(tmp_path).manifest, written_at(tmp_path)
    assert (manifest.complete, manifest.games_stored) == (False, 140)
    store(tmp_path, {"chunk_games": 33, "engine": "general"})
    assert kept.items() <= written_at(tmp_path).items()
    assert_same_run(tmp_path, reference)


def test_extending_gives_the_longer_run_and_keeps_what_was_played(tmp_path, reference):
    store(tmp_path, games=25)
    kept = written_at(tmp_path)
    assert store(tmp_path, name="renamed").manifest.scenario.name == "renamed"
    assert kept.items() < written_at(tmp_path).items()
    assert_same_run(tmp_path, reference)


def test_a_complete_run_is_not_played_again(folder):
    before = written_at(folder)
    assert store(folder).tally.games == 300
    assert written_at(folder) == before


@pytest.mark.parametrize(("table", "first"), [("games", 40), ("seats", 0), ("moves", 0)])
@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_lost_part_is_noticed_and_played_again(folder, reference, table, first, fault):
    part = folder / table / f"part-{first:012d}.parquet"
    if fault == "missing":
        part.unlink()
    else:
        part.write_bytes(part.read_bytes()[::-1])
    with pytest.raises(DamagedPart, match=fault):
        open_run(folder).table(table)
    store(folder)
    assert_same_run(folder, reference)


def test_parts_that_the_manifest_does_not_list_are_removed(folder):
    shutil.copy(*(folder / f"games/part-{first:012d}.parquet" for first in (40, 41)))
    store(folder)
    assert len(pd.read_parquet(folder / "games")) == 300


def test_overwriting_replaces_the_run_and_its_report_and_nothing_else(folder, tmp_path):
    (folder / "charts").mkdir()
    (folder / "report.md").write_bytes(b"![](charts/seats.png) saved as Latin-1: \xe9")
    mine = [folder / name for name in ("notes.txt", "charts/mine.png", "games/notes.txt")]
    for path in (*mine, folder / "report.html", folder / "charts/seats.png"):
        path.write_text("text")
    settings = {"seed": 1, "games": 30, "detail": 0}
    store(folder, overwrite=True, **settings)
    assert_same_run(folder, store(tmp_path / "fresh", **settings).folder, ("games", "seats"))
    assert len(written_at(folder)) == 2
    assert [path.read_text() for path in mine] == ["text"] * 3
    assert not [*folder.glob("report.*"), *folder.glob("charts/seats.png")]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": 1}, "`seed` was 0 and is now 1"),
        ({"rules": {"face_down": 5}}, "`rules.face_down` was 4 and is now 5"),
        ({"cards": {"clear": 3}}, "`cards.clear` was 4"),
        ({"strategies": "random"}, "`strategies`"),
        ({"detail": 41}, "`detail`"),
        ({"games": 299}, "300 games, more than the 299"),
    ],
)
def test_another_run_is_refused(folder, settings, message):
    assert_refused(folder, message, **settings)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda manifest: manifest["game"].update(digest="0"), "other code"),
        (lambda manifest: manifest.update(format=99), "upgrade simkit"),
        (lambda manifest: manifest.pop("scenario"), "is damaged"),
    ],
)
def test_a_run_that_cannot_be_continued_is_refused(folder, edit, message):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    edit(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert_refused(folder, message)


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize(
    ("file", "message"),
    [("run", "is a file"), ("run/thesis.txt", "thesis.txt"), ("run/manifest.json", "not the manifest")],
)
def test_what_is_not_a_run_is_never_touched(tmp_path, write, file, message, overwrite):
    write(file, '{"name": "a web app"}')
    assert_refused(tmp_path / "run", message, overwrite=overwrite)


def test_a_folder_in_use_is_refused(folder):
    with locked(folder):
        assert_refused(folder, "another simkit process", overwrite=True)
