from pathlib import Path

import pytest

from simkit.learning import cache

DOORS = str(Path(__file__).with_name("doors.py"))
QUICK = "learned:effort=0.02"


@pytest.fixture
def own_cache(monkeypatch, tmp_path):
    """An empty cache of players, as on another machine. Compiled kernels are still shared."""

    def start_afresh(name="cache"):
        monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / name)
        return tmp_path / name / "players"

    start_afresh()
    return start_afresh


@pytest.fixture
def trainings(monkeypatch):
    """The courses that have been trained, and not found in the cache."""
    courses, train = [], cache._train

    def noting(course, *arguments):
        courses.append(course)
        return train(course, *arguments)

    monkeypatch.setattr(cache, "_train", noting)
    return courses
