"""Starting and stopping the studio."""

import json
import re
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

from tests.web.serving import Client, forget_edits, studio_in


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in cli("studio", "--port", port, "--no-browser", code=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tough-lick"], "tough-luck"),
        (["--port", 70000], "from 0 to 65535"),
        (["--games", 10], "name one to open"),
        (["pig", "--set", "rules.goat=3"], "goal"),
        (["../elsewhere.toml"], "outside the folder"),
    ],
)
def test_bad_input_stops_it_before_it_serves(cli, arguments, message):
    done = cli("studio", "--no-browser", *arguments, code=2)
    assert (message in done.stderr, done.stdout) == (True, "")


def test_options_are_the_first_edits(tmp_path):
    with studio_in(tmp_path, "pig", games=10, seed=0, set=["rules.goal=30"]) as running:
        edits = Client(running.address).enter().post("folder").json["project"]["edits"]
    assert edits == {"games": 10, "seed": 0, "rules.goal": 30}


@pytest.mark.parametrize(("ending", "flags"), [(signal.SIGINT, []), (signal.SIGKILL, ["--json"])])
def test_no_process_is_left_behind(tmp_path, ending, flags):
    """Even while a game's code never returns."""
    (tmp_path / "stuck.py").write_text("import time\nopen('began', 'w').close()\ntime.sleep(600)\n")
    with subprocess.Popen(
        [sys.executable, "-m", "simkit", "studio", "stuck.py", "--no-browser", *flags],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as server:
        try:
            line, deadline = server.stdout.readline().strip(), time.monotonic() + 120
            address = json.loads(line)["address"] if flags else line
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{40,}", address)
            while not (tmp_path / "began").exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            workers = psutil.Process(server.pid).children(recursive=True)
            server.send_signal(ending)
            _, errors = server.communicate(timeout=60)  # the workers hold its pipe too
        finally:
            server.kill()
            forget_edits(tmp_path)
    assert workers
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert "Traceback" not in errors
    if ending == signal.SIGINT:
        assert (server.returncode, "has stopped" in errors) == (0, True)
