"""Using simkit as its users do. Nothing in this folder may import anything but its public names."""

import gc
import io
import json
import runpy
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

HERE = Path(__file__).parent
PIG_FILE = HERE / "0.1.0" / "inputs" / "pig.py"  # for any test that needs a designer's own file
RELEASES = sorted(path.parent for path in HERE.glob("*/surface.json"))


class Done(NamedTuple):
    code: int
    output: str
    errors: str


def command(line):
    """`python -m simkit LINE`, in this process so that the kernels are loaded once."""
    output, errors = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n") for _ in range(2))
    code, threshold = 0, gc.get_threshold()
    arguments = ["simkit", *shlex.split(line)]
    with patch.object(sys, "argv", arguments), redirect_stdout(output), redirect_stderr(errors):
        try:
            runpy.run_module("simkit", run_name="__main__")
        except SystemExit as leaving:
            code = leaving.code or 0
        finally:  # the command tunes the collector for a process that is about to end
            gc.unfreeze()
            gc.set_threshold(*threshold)
    output.seek(0)
    errors.seek(0)
    return Done(int(code), output.read(), errors.read())


def printed_json(line):
    done = command(f"{line} --json")
    assert done.output, f"simkit {line}: {done.errors}"
    return json.loads(done.output)


def key_paths(value, path=""):
    """Every key of a JSON value, as in `.estimates[].low`."""
    if isinstance(value, list):
        return set().union(*(key_paths(item, f"{path}[]") for item in value))
    if isinstance(value, dict):
        return set().union(*({f"{path}.{key}"} | key_paths(v, f"{path}.{key}") for key, v in value.items()))
    return set()
