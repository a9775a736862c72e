import subprocess
import sys
from pathlib import Path
from types import ModuleType

import numba
import pytest

import simkit
from simkit import source_tree
from simkit.compiler.fingerprint import fingerprint
from simkit.rulebooks import tough_luck

SOURCE = """
from enum import IntEnum
import numpy as np

LIMIT, COSTS, PAIR = 10, np.arange(2000), (1, (2, 3))
class Suit(IntEnum):
    RED = 0

def innermost(n, step=1):
    return n + step if n > LIMIT else innermost(n + 7)

def enclosing(bonus):
    return lambda n: innermost(n) + bonus

called = enclosing(5)

def kernel(n):
    return called(n) + COSTS[n] + PAIR[0] + Suit.RED + helpers.SIZE + np.sum(n)

def unused():
    return 8
"""


def fingerprint_of(source, size=1):
    helpers = ModuleType("helpers")
    helpers.SIZE = size
    names = {"__name__": "game", "helpers": helpers}
    exec(source, names)
    return fingerprint(names["kernel"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("n + step", "n - step"),
        ("n + 7", "n + 6"),
        ("step=1", "step=2"),
        ("= 10,", "= 11,"),
        ("= 10,", "= 10.0,"),
        ("np.arange(2000)", "np.where(np.arange(2000) == 999, 0, np.arange(2000))"),
        ("(2, 3)", "(2, 4)"),
        ("RED = 0", "RED = 1"),
        ("enclosing(5)", "enclosing(6)"),
        ("np.sum", "np.max"),
    ],
)
def test_any_edit_that_the_kernel_reaches_changes_it(old, new):
    assert fingerprint_of(SOURCE.replace(old, new)) != fingerprint_of(SOURCE)


def test_a_list_is_not_taken_for_the_tuple_that_compiles():
    assert fingerprint([1, 2]) != fingerprint((1, 2))


def test_a_constant_in_another_module_changes_it():
    assert fingerprint_of(SOURCE, size=2) != fingerprint_of(SOURCE)


def test_comments_and_unused_code_do_not():
    assert fingerprint_of("# A note.\n" + SOURCE.replace("return 8", "return 9")) == fingerprint_of(SOURCE)


def test_bounds_checking_changes_it(monkeypatch):
    before = fingerprint_of(SOURCE)
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_BOUNDSCHECK", "0" if numba.config.BOUNDSCHECK else "1")
        numba.config.reload_config()
        checked = fingerprint_of(SOURCE)
    numba.config.reload_config()
    assert checked != before


def test_the_types_of_the_arguments_change_it():
    assert fingerprint(abs, "int32") != fingerprint(abs, "int64")


def test_an_edit_in_any_folder_that_builds_kernels_changes_it(monkeypatch):
    listing = (
        "import sys, simkit.engine.simulator, simkit.rulebooks.tough_luck\n"
        "print(*(m.__file__ for name, m in sys.modules.items() if name.startswith('simkit.')), sep='\\n')"
    )
    loaded = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True, check=True)
    files = [Path(line) for line in loaded.stdout.splitlines() if not line.endswith("__init__.py")]
    # `import simkit` also reads the list of studies, which no kernel uses.
    one_in_each_folder = {file.parent: file for file in files if file.parent.name != "studies"}
    assert Path(simkit.__file__).parent / "players" / "search" in one_in_each_folder
    read = Path.read_bytes

    def after_editing(edited):
        monkeypatch.setattr(Path, "read_bytes", lambda file: read(file) + b"# edited" * (file == edited))
        source_tree.folder_digest.cache_clear()
        source_tree.kernel_source_digest.cache_clear()
        return fingerprint(tough_luck.GAME.apply)

    edited = {file: after_editing(file) for file in one_in_each_folder.values()}
    unedited = after_editing(None)
    assert [file for file, digest in edited.items() if digest == unedited] == []
