"""The entry point. Whatever goes wrong becomes one message and an exit code."""

import errno
import gc
import logging
import os
import sys
from enum import IntEnum
from functools import cache

import typer

from simkit.call_stack import with_room_for_frames
from simkit.cli import terminal
from simkit.cli.commands import app
from simkit.cli.interrupting import exit_soon_after_ctrl_c
from simkit.errors import InputError, SimkitError

_BAD_PATH = {errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EACCES, errno.ENAMETOOLONG}


class ExitCode(IntEnum):
    FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


def main() -> None:
    # BLAS reserves memory for a thread on every core as it loads, and simkit has no work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Charts use none of the user's settings for matplotlib, so faults in those are no concern here.
    os.environ.pop("MPLBACKEND", None)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # Importing makes a million objects that all live on, and looking them over is a tenth of a small run.
    gc.set_threshold(100_000)
    terminal.tolerate_any_text()
    exit_soon_after_ctrl_c(_say_interrupted, ExitCode.INTERRUPTED)
    code = with_room_for_frames(_exit_code)(sys.argv[1:] or ["--help"])
    if code == ExitCode.INTERRUPTED:
        _say_interrupted()
    gc.freeze()  # likewise as Python exits
    sys.exit(code)


@cache  # so that it is said once
def _say_interrupted() -> None:
    without = ", without --overwrite" if "--overwrite" in sys.argv else ""
    terminal.complain(
        f"interrupted. The games stored so far are kept; to go on, give the same command again{without}."
    )


def _exit_code(arguments: list[str]) -> int:
    try:
        code = app(arguments, prog_name="simkit", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return ExitCode.INTERRUPTED
    except typer.TyperException as fault:
        context = getattr(fault, "ctx", None)
        command = context.command_path if context else "simkit"
        terminal.complain(f"{fault.format_message()} See `{command} --help`.")
        return ExitCode.BAD_INPUT
    except SimkitError as fault:
        terminal.complain(*(str(fault).split("\n") if fault.multiline else [str(fault)]))
        return ExitCode.BAD_INPUT if isinstance(fault, InputError) else ExitCode.FAILED
    except MemoryError:
        terminal.complain("there is not enough memory.")
        return ExitCode.FAILED
    except OSError as fault:
        # Output that could not be written would fail again, with a traceback, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(fault, BrokenPipeError):
            place = f"{fault.filename}: " if fault.filename else ""
            terminal.complain(f"{place}{fault.strerror or fault}.")
        return ExitCode.BAD_INPUT if fault.errno in _BAD_PATH else ExitCode.FAILED
    return code or 0
