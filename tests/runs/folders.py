"""Making runs, and comparing what they stored."""

from simkit.runs.execution import Execution, execute
from simkit.runs.storage.parquet import DETAIL_TABLES, TABLES
from simkit.runs.storage.stored import open_run
from simkit.scenario.loading import load_scenario


def store(folder, how=None, overwrite=False, **settings):
    scenario = load_scenario({"game": "tough-luck", "games": 300, "detail": 40, **settings})
    return execute(scenario, folder, Execution(**(how or {"chunk_games": 100})), overwrite=overwrite)


def assert_same_run(folder, other, tables=TABLES + DETAIL_TABLES):
    one, two = open_run(folder), open_run(other)
    for name in tables:
        assert one.table(name).equals(two.table(name)), name
    assert one.tally == two.tally
    assert one.manifest.stories == two.manifest.stories
    assert one.manifest.complete and two.manifest.complete


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
