"""Everything printed goes through here, so that users' text is never taken for markup or a control code."""

import io
import json
import shlex
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from simkit.reporting.wording import printable

_WIDTH_OFF_TERMINAL = 120


def tolerate_any_text() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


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
    drawn = Table(box=None, pad_edge=False)
    for column in columns:
        drawn.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(printable(str(cell))) for cell in row))
    console = _console()
    with console.capture() as captured:
        console.print(drawn)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def next_step(purpose: str, command: str, argument: object) -> None:
    """A command that can be pasted into a shell."""
    text = str(argument)
    say()
    say(f"{purpose}: simkit {command} {shlex.quote(f'./{text}' if text.startswith('-') else text)}")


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
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,} of {task.total:,} games"),
        TimeRemainingColumn(),
    )
    console = Console(stderr=True, emoji=False)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, TaskID] = {}

        def advance(label: str, done: int, wanted: int) -> None:
            if label not in tasks:
                tasks[label] = bars.add_task(printable(label), total=wanted, completed=done)
            bars.update(tasks[label], completed=done, total=wanted, visible=done < wanted)

        yield advance


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL)
