import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from simkit.cli import run_views

SIMKIT = [sys.executable, "-m", "simkit"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def imported(cli_process, *arguments):
    log = cli_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = set(re.findall(r"\| +(\S+)$", log, re.MULTILINE))
    assert "typer" in modules
    return modules


def test_help_and_run_leave_slow_libraries_alone(cli_process):
    assert not imported(cli_process, "--help") & {"numba", "numpy", "pandas", "pyarrow"}
    assert not imported(cli_process, "run", "tough-luck", "--games", 10) & {
        "matplotlib",
        "jinja2",
        "scipy.stats",
    }


def test_a_new_user_can_follow_the_printed_commands(cli_process, tmp_path):
    def follow(done, *more):
        return cli_process(*done.stdout.splitlines()[-1].partition(": simkit ")[2].split(), *more)

    described = follow(cli_process("games"))
    assert "[rules]" in described.stdout
    ran = follow(follow(described), "--games", "1e3")
    assert "1,000 games" in ran.stdout
    assert "move by move" in ran.stdout and "games a second" not in ran.stdout
    assert ran.stderr == ""
    assert "report.html" in follow(ran).stdout
    assert (tmp_path / "runs/tough-luck/report.md").stat().st_size
    assert len(cli_process("replay", "runs/tough-luck", "longest").stdout.splitlines()) > 50


def test_json_is_one_object(cli):
    shown = json.loads(cli("show", "tough-luck", "--set", "cards.clear=2", "--json").stdout)
    assert shown["cards"]["clear"] == 2
    ran = json.loads(cli("run", "tough-luck", "--games", 100, "--out", "a", "--json").stdout)
    assert set(ran["estimates"][0]) == {"variant", "metric", "of", "estimate", "low", "high", "games"}
    assert json.loads(cli("replay", "a", 3, "--json").stdout)["game"] == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run tough-luck --set rules.face_dwon=6", "did you mean `face_down`?"),
        ("run tough-luck --set players", "KEY=VALUE"),
        ("run tough-luck --set players=12 --set decks=tough-luck --set rules.face_down=8", "cards"),
        ("run tough-luck --games many", "--games"),
        ("run tough-luck --threads 0", "threads"),
        ("run tough-luck --engine warp", "lanes"),
        ("run tough-luck --gmes 5", "--games"),
        ("run", "SCENARIO"),
        ("report nowhere", "nowhere"),
        ("init tough-lack", "did you mean `tough-luck`?"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, tmp_path, arguments, message):
    done = cli(*arguments.split(), code=2)
    assert message in done.stderr
    assert (len(done.stderr.splitlines()), done.stdout) == (1, "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        "init tough-luck --out mine/notes.txt",
        "run tough-luck --out mine --overwrite",
        "run tough-luck --out mine/notes.txt/run",
    ],
)
def test_other_files_are_never_replaced(cli, write, tmp_path, arguments):
    write("mine/notes.txt", "keep")
    assert "mine" in cli(*arguments.split(), code=2).stderr
    assert [file.read_text() for file in (tmp_path / "mine").iterdir()] == ["keep"]


def test_users_text_stays_text(cli, cli_process):
    name = "[rare] :smile: 龍 \x1b[2J"
    assert "[rare] :smile: 龍 \\x1b[2J" in cli("show", "tough-luck", "--set", f"name={name}").stdout
    assert "\\x1b[2J" in cli("show", "tough-luck", "--set", f"{name}=1", code=2).stderr
    narrow = cli_process("show", "tough-luck", "--set", f"name={name}", env={"PYTHONIOENCODING": "ascii"})
    assert "\\u9f8d" in narrow.stdout


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*SIMKIT, "games", "--json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_exits_with_130(tmp_path):
    screen, terminal = os.openpty()
    os.set_blocking(screen, False)
    with subprocess.Popen(
        [*SIMKIT, "run", "tough-luck", "--games", "1e9", "--threads", "1", "--out", "a"],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "120"},
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs ignore it
    ) as process:
        try:
            wait_for(screen, rb"[1-9][\d,]* of 1,000,000,000 games")
            process.send_signal(signal.SIGINT)
            wait_for(screen, rb"interrupted")
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert not json.loads((tmp_path / "a/manifest.json").read_text())["complete"]


def wait_for(screen, pattern):
    seen, deadline = b"", time.monotonic() + 120
    while not re.search(pattern, seen):
        assert time.monotonic() < deadline and b"Traceback" not in seen, seen[-2000:]
        try:
            seen += os.read(screen, 65536)
        except BlockingIOError:
            time.sleep(0.05)


@pytest.mark.parametrize(
    ("games", "traced", "seconds", "has_rate"),
    [(10**7, 50_000, 10, True), (10**5, 50_000, 3, False), (1000, 0, 0.1, False)],
)
def test_a_rate_is_printed_only_where_more_games_would_keep_it(games, traced, seconds, has_rate):
    assert ("games a second" in run_views._pace(games, traced, seconds)) == has_rate
