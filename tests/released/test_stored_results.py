"""Runs and studies that a release stored open whole, and go on."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import simkit
from tests.released.transcripts import TABLES
from tests.released.using import RELEASES, key_paths, printed_json

ARCHIVES = [archive for release in RELEASES for archive in sorted(release.glob("*.tar.xz"))]
RUNS = [archive for archive in ARCHIVES if archive.name.startswith("run-")]
STUDIES = [archive for archive in ARCHIVES if archive not in RUNS]
STORED = Path("stored")
WORDING = {"findings", "uncertain", "untested", "skipped"}
OF_THE_SITTING = {"seconds", "compiling_seconds", "games_played", "engines"}


def each(archives):
    names = [f"{archive.parent.name}/{archive.name.removesuffix('.tar.xz')}" for archive in archives]
    return pytest.mark.parametrize("released", archives, ids=names, indirect=True)


@pytest.fixture
def released(request, tmp_path, monkeypatch):
    """What the release printed. The test runs beside copies of its inputs and of the folder `stored`."""
    shutil.copytree(request.param.parent / "inputs", tmp_path, dirs_exist_ok=True)
    shutil.unpack_archive(request.param, tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("printed.json").read_text(encoding="utf-8"))


def keeps(now, then):
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and keeps(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and all(any(keeps(new, old) for new in now) for old in then)
    return now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then)


def assert_keeps(now, then):
    """Keys and rows may be added, and findings reworded."""
    assert not key_paths(then) - key_paths(now), "These JSON keys are gone."
    assert then["estimates"]
    for key in then.keys() - WORDING - OF_THE_SITTING:
        if isinstance(then[key], list):
            lost = [row for row in then[key] if not keeps(now[key], [row])]
            assert not lost, f"These rows of `{key}` are gone, or have other figures."
        else:
            assert keeps(now[key], then[key]), f"`{key}` was {then[key]}, and is {now[key]}."


def stored_parts():
    """A part that is played again has the same bytes, so its time of writing is what tells."""
    return {part: (part.stat().st_mtime_ns, part.read_bytes()) for part in STORED.rglob("*.parquet")}


def rows(folder):
    return pd.read_parquet(folder).to_dict("list")


@each(ARCHIVES)
def test_it_reports_the_released_figures(released):
    report = simkit.report(STORED)
    assert_keeps(json.loads(json.dumps(report.to_dict())), released["report"])
    assert len(report.estimates) >= len(released["report"]["estimates"])
    assert len(report.differences) >= len(released["report"]["differences"])
    assert report.findings and report.html.stat().st_size and report.markdown.stat().st_size


@each(ARCHIVES)
@pytest.mark.usefixtures("blank_charts")
def test_its_command_given_again_plays_nothing(released):
    before = stored_parts()
    assert_keeps(printed_json(released["command"]), released["output"])
    assert stored_parts() == before


@each(RUNS)
def test_a_run_replays(released):
    for line, story in released["replays"].items():
        assert story.items() <= printed_json(line).items()


@each(RUNS)
def test_a_run_extends_to_the_rows_of_a_longer_one(released):
    before, games = stored_parts(), released["output"]["games"]
    longer = f"{released['command']} --games {2 * games}"  # the last of a flag counts
    extended, fresh = printed_json(longer), printed_json(f"{longer} --out fresh")
    assert (extended["games_played"], fresh["games_played"]) == (games, 2 * games)
    assert before.items() <= stored_parts().items()
    assert extended["estimates"] == fresh["estimates"]
    for table in TABLES:
        assert rows(STORED / table) == rows(Path("fresh", table))


@each([study for study in STUDIES if not study.name.startswith("audit")])
@pytest.mark.usefixtures("blank_charts")
def test_an_unfinished_study_plays_only_what_it_lacks(released):
    last = max((STORED / "runs").iterdir())
    shutil.rmtree(last)
    manifest = json.loads((STORED / "manifest.json").read_text(encoding="utf-8"))
    (STORED / "manifest.json").write_text(json.dumps(manifest | {"complete": False}), encoding="utf-8")
    before = stored_parts()
    assert_keeps(printed_json(released["command"]), released["output"])
    after = stored_parts()
    assert before.items() <= after.items()
    assert len({part.parents[1] for part in after.keys() - before.keys()}) == 1


@each([study for study in STUDIES if study.name.startswith("audit")])
@pytest.mark.usefixtures("blank_charts")
def test_an_audit_given_more_games_adds_to_its_runs(released):
    """How many games it adds depends on the clock, so its figures cannot be compared."""
    before = stored_parts()
    assert printed_json(f"{released['command']} --games 400")["estimates"]
    after = stored_parts()
    assert before.items() <= after.items()
    assert {part.parent for part in after.keys() - before.keys()} & {part.parent for part in before}
