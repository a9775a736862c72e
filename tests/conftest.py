import os
import subprocess
import sys
from pathlib import Path

import pytest

# Kept between test runs, and apart from the user's own kernels.
os.environ.setdefault("SIMKIT_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "kernels"))


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in `tmp_path`, and checks that it exits with `code` and no traceback."""

    def run(*arguments, code=0, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "simkit", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Moves into `tmp_path`, and writes text files there."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    return write_file
