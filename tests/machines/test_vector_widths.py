"""A learned player makes the same moves with any vector instructions."""

import os
import platform
import subprocess
import sys

import pytest
from llvmlite import binding

from tests.learning.test_playing import KUHN, ROWS_OF_KUHN

PLAY = """
import sys, simkit
run = simkit.run("kuhn-poker", set={"strategies": f"learned:file={sys.argv[1]}"}, games=5000)
print(run.table("games")["turns"].sum(), (run.table("seats")["score"] ** 2).sum())
"""


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="these are x86 processors")
@pytest.mark.parametrize(("processor", "needs"), [("x86-64", "sse2"), ("haswell", "avx2")])
def test_narrower_vectors_than_this_machines_give_the_same_rows(tmp_path, processor, needs):
    if not binding.get_host_cpu_features().get(needs):
        pytest.skip(f"this processor lacks {needs}")
    settings = {"NUMBA_CPU_NAME": processor, "NUMBA_CPU_FEATURES": "", "SIMKIT_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", PLAY, KUHN]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | settings, text=True)
    assert tuple(map(int, printed.split())) == ROWS_OF_KUHN
