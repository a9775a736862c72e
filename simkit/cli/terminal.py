"""Everything printed goes through here, so that users' text is never taken for markup or a control code."""

import codecs
import io
import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from simkit.reporting.wording import printable
from simkit.shell import command_line, path_word

_WIDTH_OFF_TERMINAL = 120
_IN_ASCII = {"…": "...", "→": "->", "“": '"', "”": '"', "·": "-", "\N{MULTIPLICATION SIGN}": "x"}
_STAND_INS = "simkit-stand-ins"


def _stand_in(fault: UnicodeError) -> tuple[str, int]:
    """For a letter that the terminal's code page lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    letter = fault.object[fault.start]
    return _IN_ASCII.get(letter) or ascii(letter)[1:-1], fault.start + 1


codecs.register_error(_STAND_INS, _stand_in)


def tolerate_any_text() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_STAND_INS)


def say(line: str = "") -> None:
    print(printable(line))


def lines(texts: Iterable[str]) -> None:
    for text in texts:
        say(text)


def heading(text: str) -> None:
    _console().print(Text(printable(text), style="bold"), soft_wrap=True)


def bullets(sentences: Iterable[str], indent: str = "") -> None:
    for sentence in map(printable, sentences):
        if sys.stdout.isatty():
            width = max(20, shutil.get_terminal_size().columns - 1)
            print(
                textwrap.fill(sentence, width, initial_indent=f"{indent}- ", subsequent_indent=f"{indent}  ")
            )
        else:
            print(f"{indent}- {sentence}")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    console = _console()
    # Captured styles are escape codes, which an old Windows console would print as they are.
    drawn = Table(box=None, pad_edge=False, header_style=None if console.legacy_windows else "bold")
    for column in columns:
        drawn.add_column(Text(_as_shown(column, console)), overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(_as_shown(str(cell), console)) for cell in row))
    with console.capture() as captured:
        console.print(drawn)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def next_step(purpose: str, command: str, argument: object) -> None:
    """A command that can be pasted into a shell."""
    say()
    say(f"{purpose}: {command_line(['simkit', command, path_word(argument)])}")


def json_object(values: dict[str, Any]) -> None:
    print(json.dumps(values, indent=2))


def complain(*lines: str) -> None:
    print("simkit: " + "\n".join(map(printable, lines)), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """A callback that draws on standard error, or None where that is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from simkit.players.learned.training import TRAINING  # `simkit --help` need not wait for it

    cropped = Column(no_wrap=True, overflow="crop")  # a stand-in for an ellipsis would overrun the line
    columns = (
        TextColumn("{task.description}", markup=False, table_column=cropped),
        BarColumn(),
        TextColumn("{task.completed:,} of {task.total:,} {task.fields[unit]}", table_column=cropped),
        TimeRemainingColumn(table_column=cropped),
    )
    console = Console(stderr=True, emoji=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, TaskID] = {}

        def advance(label: str, done: int, wanted: int) -> None:
            if label not in tasks:
                unit = "decisions" if label.startswith(TRAINING) else "games"
                tasks[label] = bars.add_task(
                    _as_shown(label, console), total=wanted, completed=done, unit=unit
                )
            bars.update(tasks[label], completed=done, total=wanted, visible=done < wanted)

        yield advance


def _as_shown(text: str, console: Console) -> str:
    """With its stand-ins, for text that is measured before it is printed."""
    return printable(text).encode(console.encoding, _STAND_INS).decode(console.encoding)


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL)
