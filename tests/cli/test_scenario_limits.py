"""Input past a limit is refused by the real command, in little time and memory."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")

GAME = 'game = "tough-luck"\n'
CAPPED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
runpy.run_module("simkit", run_name="__main__")
"""


def refusal(folder, *arguments):
    before = set(folder.iterdir())
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *arguments],
        cwd=folder,
        env={**os.environ, "SIMKIT_CACHE_DIR": str(folder / "kernels")},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert set(folder.iterdir()) == before, "something was written or compiled"
    return done.stderr


CASES = {
    "circle": ("run", 'extends = "a.toml"'),
    "20 files deep": ("run", 'extends = "0.toml"'),
    "0 to 250": ("run", GAME + "cards.clear = 1e9"),
    "the limit is 250": ("run", GAME + "decks = [" + '"tough-luck",' * 70_000 + "]"),
    "the limit is 1,000": ("run", GAME + "[cards]\n2 = 250\n3 = 250\n4 = 250\n5 = 250"),
    "50 different decks": ("run", GAME + f"decks = {[f'{n}.csv' for n in range(51)]}"),
    "1,000,000,000,000": ("run", GAME + "games = 1000001M"),
    "names 30000": ("run", GAME + f"strategies = {[f'basic:mistakes=0.{n}' for n in range(30_000)]}"),
    "10,000 cells": ("sweep", GAME + 'sweep.seed = "0..999999999999999"'),
    "under 10,000 values": ("tune", GAME + '[tune]\n"rules.target_score" = { min = 1, max = 1e8, step = 1 }'),
    "nested too deeply": ("run", '"#"' + ".a" * 400_000 + " = 1"),
    "too deeply": ("run", "".join(f"k{n}{'.a' * 25} = 1\n" for n in range(15_000))),
    "not valid TOML": ("run", '"\\' * 200_000 + "\n" + "1" * 200_000 + "=" + "1,000" * 50_000),
}


@pytest.mark.parametrize("message", CASES)
def test_a_scenario_past_a_limit(tmp_path, write, message):
    command, text = CASES[message]
    for depth in range(21):
        write(f"{depth}.toml", f'extends = "{depth + 1}.toml"')
    assert message in refusal(tmp_path, command, write("a.toml", text))


def test_a_file_larger_than_memory(tmp_path):
    with (tmp_path / "a.toml").open("wb") as file:
        file.truncate(3 * 10**9)
    assert "at most 1 MB" in refusal(tmp_path, "run", "a.toml")


@pytest.mark.parametrize(
    "arguments",
    [["pipe.toml"], ["pipe.py"], ["/dev/zero"], ["zero.py"], ["tough-luck", "--set", "decks=pipe.csv"]],
    ids=" ".join,
)
def test_pipes_and_devices_do_not_hang(tmp_path, arguments):
    for name in ("pipe.toml", "pipe.py", "pipe.csv"):
        os.mkfifo(tmp_path / name)
    (tmp_path / "zero.py").symlink_to("/dev/zero")
    message = refusal(tmp_path, "run", *arguments)
    assert "device" in message or "ordinary file" in message
