import pytest

from tests.runs.folders import store


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """The folder of a run played in one go, on one thread, by the general engine. Leave it unchanged."""
    how = {"threads": 1, "engine": "general", "chunk_games": 1000}
    return store(tmp_path_factory.mktemp("reference"), how).folder
