import gc
import logging
import os
import re
import subprocess
import sys
import warnings
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from simkit.cli import main, terminal

# Kept between test runs, and apart from the user's own kernels.
os.environ.setdefault("SIMKIT_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "kernels"))
gc.set_threshold(100_000)  # as the command does


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    lines = Path(__file__).with_name("lengthy.txt").read_text(encoding="utf-8").splitlines()
    lengthy = tuple(f"tests/{line}" for line in lines if line and not line.startswith("#"))
    for item in items:
        if item.nodeid.startswith(lengthy):
            item.add_marker(pytest.mark.lengthy)


def checked(done, code):
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stdout + done.stderr
    return done


@contextmanager
def warnings_on_stderr():
    """As a user sees them. pytest would keep warnings and logs from a test of what a command prints."""
    with warnings.catch_warnings(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(logging.root, "handlers", [])
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden)
        warnings.showwarning = lambda *warning: sys.stderr.write(warnings.formatwarning(*warning[:4]))
        yield


@pytest.fixture
def cli(tmp_path):
    """Runs a command in this process, in `tmp_path`, and checks for exit code `code` and no traceback."""

    def run(*arguments, code=0):
        words = list(map(str, arguments))
        with TemporaryDirectory() as folder:
            # Real files, because a command that meets an OSError points its output's descriptor elsewhere.
            out, err = Path(folder, "out"), Path(folder, "err")
            with (
                out.open("w", encoding="utf-8") as stdout,
                err.open("w", encoding="utf-8") as stderr,
                redirect_stdout(stdout),
                redirect_stderr(stderr),
                warnings_on_stderr(),
                chdir(tmp_path),
            ):
                terminal.tolerate_any_text()
                # Not `main`, which would change the garbage collector for every later test.
                returned = main._exit_code(words)
            done = subprocess.CompletedProcess(
                words, returned, out.read_text("utf-8"), err.read_text("utf-8")
            )
        if returned == main.ExitCode.INTERRUPTED != code:
            raise KeyboardInterrupt  # it was meant for pytest
        return checked(done, code)

    return run


@pytest.fixture
def cli_process(tmp_path):
    """Like `cli`, but in a new process, which costs seconds: for start-up, the environment and plug-ins."""

    def run(*arguments, code=0, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "simkit", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        return checked(done, code)

    return run


@pytest.fixture
def blank_charts(monkeypatch):
    """Charts are built but not rendered. For a test of figures whose charts are like another test's."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *_, **__: None)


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


# A designer's game is checked for a second or more before each setting that it plays. These tests play
# hundreds of settings of sound games, and are about something else.
WITHOUT_THE_CHECK_BEFORE_A_RUN = re.compile(
    r"tests/(studies/test_(audit|box|cards|matchups|named_cards)\.py|analysis/test_teams|reporting/test_users_text"
    r"|test_manual|released/test_surface|released/test_stored_results.*audit"
    r"|studies/test_check.*every_metric)"
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with pytest.MonkeyPatch.context() as patch:
        if WITHOUT_THE_CHECK_BEFORE_A_RUN.match(item.nodeid):
            patch.setattr("simkit.runs.execution.verify_before_running", lambda scenario, meanwhile: None)
        # The tests already keep every core busy.
        if "compiling_ahead" not in item.nodeid:
            patch.setattr("simkit.verifying.compiling_ahead._can_help", lambda scenario: False)
            patch.setattr("simkit.verifying.helper_process._seems_edited", lambda file: False)
        # Training compiles three more kernels for each game, so only the tests of learning let a study do it.
        if not item.nodeid.startswith("tests/learning/"):
            patch.setattr("simkit.studies.shared.efforts.effort_for", lambda games: 0)
        return (yield)
