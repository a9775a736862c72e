"""simkit works once installed, away from its checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.web.serving import Client, forget_edits

CHECKOUT = Path(__file__).parents[1]


def call(*command, cwd):
    # Without git's own variables, which would point its commands at the checkout when run from a hook.
    env = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "PYTHONPATH"))}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(source):
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-verify", "-m", "Test"]):
        call("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def bare_environment(folder):
    """A fresh venv that borrows this one's libraries, but not its simkit. Returns its scripts folder."""
    venv.create(folder / "venv", symlinks=True)
    borrowed = folder / "borrowed"
    borrowed.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "simkit" not in entry.name:
            (borrowed / entry.name).symlink_to(entry)
    paths = sysconfig.get_paths("venv", {"base": str(folder / "venv")})
    Path(paths["purelib"], "borrowed.pth").write_text(str(borrowed))
    return Path(paths["scripts"])


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_an_installed_simkit_runs_and_reports(package, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT / "simkit", source / "simkit", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    scripts = bare_environment(tmp_path)
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    call(scripts / "python", "-m", "pip", "install", *offline, package(source), cwd=tmp_path)

    location = call(scripts / "python", "-c", "import simkit; print(simkit.__file__)", cwd=tmp_path)
    assert Path(location.strip()).is_relative_to(tmp_path / "venv")
    assert "100,000 games" in call(scripts / "simkit", "run", "tough-luck", cwd=tmp_path)
    call(scripts / "simkit", "report", "runs/tough-luck", cwd=tmp_path)
    assert "Tough Luck" in (tmp_path / "runs/tough-luck/report.html").read_text(encoding="utf-8")
    if package is built_wheel:
        assert_the_studio_works(scripts, tmp_path)


def assert_the_studio_works(scripts, folder):
    static = CHECKOUT / "simkit/web/static"
    command = [scripts / "simkit", "studio", "tough-luck", "--games", "20", "--no-browser"]
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            client = Client(server.stdout.readline().strip()).enter()
            for file in static.rglob("*.*"):
                assert client.send(f"/{file.relative_to(static).as_posix()}").text == file.read_text("utf-8")
            assert client.answer("deal", seat=1, strategies=["basic"] * 4)["moves"]
        finally:
            server.terminate()
            forget_edits(folder)
