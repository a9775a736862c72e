"""What is printed for Windows' shells, and on its old consoles."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import pytest
import rich.console

import simkit
from simkit import shell
from simkit.cli import terminal

CMD, POWERSHELL = {"PSMODULEPATH": "x", "PROMPT": "$P$G"}, {"PSMODULEPATH": "x"}


@pytest.fixture
def on_windows(monkeypatch):
    def start(variables):
        monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(shell, "os", SimpleNamespace(environ=variables))

    return start


@pytest.mark.parametrize(
    ("word", "for_cmd", "for_powershell"),
    [
        (r"runs\tough-luck", r"runs\tough-luck", None),
        (r"C:\Ann's games\a & b", '"C:\\Ann\'s games\\a & b"', None),
        ("my runs\\", '"my runs\\\\"', None),
        ("players=2,3", '"players=2,3"', None),
        ('strategies=["a", "b"]', '"strategies=[""a"", ""b""]"', None),
        ("", '""', None),
        ("name=50% more", '"name=50% more"', None),
        ("name=%PATH%", '"name="^%"PATH"^%""', '"name=%PATH%"'),
        ("Ann's Ca$h", '"Ann\'s Ca$h"', "'Ann''s Ca$h'"),
    ],
)
def test_words_are_quoted_for_each_shell(on_windows, word, for_cmd, for_powershell):
    on_windows(CMD)
    assert shell.command_line([word]) == for_cmd
    on_windows(POWERSHELL)
    assert shell.command_line([word]) == (for_powershell or for_cmd)


def test_git_bash_gets_posix_quotes(on_windows):
    on_windows({**CMD, "MSYSTEM": "MINGW64"})
    assert shell.command_line([r"runs\a"]) == r"'runs\a'"


@pytest.mark.usefixtures("write")
def test_reports_messages_and_next_steps_are_quoted_where_they_are_read(on_windows, capsys):
    named = {"games": 200, "set": ["name=My game"]}
    stored = [simkit.run("tough-luck", **named), simkit.sweep("tough-luck", vary="players=2,3", **named)]
    on_windows(CMD)
    for result in stored:
        assert '--set "name=My game"' in simkit.report(result).markdown.read_text("utf-8")
    with pytest.raises(simkit.InputError, match='--set "name=My game"'):
        simkit.compare("tough-luck", "tough-luck", set=["name=My game", "rules.face_down=6"])
    terminal.next_step("Next", "report", r"runs\my game")
    assert capsys.readouterr().out.endswith('simkit report "runs\\my game"\n')


class OldConsole(io.TextIOWrapper):
    def __init__(self, code_page):
        super().__init__(io.BytesIO(), code_page, newline="\n")

    def isatty(self):
        return True

    def text(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture(params=["cp437", "cp1252"])
def old_console(request, monkeypatch):
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(os, "environ", {"TERM": "xterm", "COLUMNS": "40"})
    return OldConsole(request.param)


def test_a_table_has_no_escape_codes_and_stays_in_columns(old_console):
    with redirect_stdout(old_console), redirect_stderr(old_console):
        terminal.tolerate_any_text()
        terminal.table(["Card", "Copies"], [("龍", 1), ("a → b", 2)])
        terminal.say("… 3 more lines")
    *rows, last = old_console.text().splitlines()
    assert rows == ["Card    Copies", "\\u9f8d  1", "a -> b  2"]
    assert last == {"cp437": "... 3 more lines", "cp1252": "… 3 more lines"}[old_console.encoding]


def test_the_progress_bar_needs_no_letter_that_the_console_lacks(old_console):
    with redirect_stderr(old_console), terminal.progress_bar() as advance:
        advance("龍 and a name too long for the line", 500_000, 1_000_000)
        assert sys.stderr is not old_console  # so the bar is live
    assert "\\u9f8d" in old_console.text()
