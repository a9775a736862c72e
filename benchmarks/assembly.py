"""The vector instructions in Tough Luck's lane kernel, compiled for two kinds of x86 processor"""

import os
import platform
import re
import subprocess
import sys
import tempfile

TARGETS = {
    "AVX2": ("haswell", "+avx2"),
    "AVX-512": ("znver4", "+avx2,+avx512f,+avx512dq,+avx512bw,+avx512vl"),
}

# Compiled and never run, so this machine need not have the instructions.
_PRINT_ASSEMBLY = """
from simkit.engine.simulator import Simulator
from simkit.scenario.loading import load_scenario
kernel = Simulator(load_scenario("tough-luck").table, 0)._lanes
print(kernel.inspect_asm(kernel.signatures[0]))
"""


def main() -> None:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        print("  skipped: this is not an x86 machine")
        return
    for name, (processor, features) in TARGETS.items():
        with tempfile.TemporaryDirectory() as empty_cache:
            settings = {
                "NUMBA_CPU_NAME": processor,
                "NUMBA_CPU_FEATURES": features,
                "SIMKIT_CACHE_DIR": empty_cache,
            }
            assembly = subprocess.check_output(
                [sys.executable, "-c", _PRINT_ASSEMBLY], env=os.environ | settings, text=True
            )
        wide = re.findall(r"^\s+(v\w+)\s.*%[yz]mm", assembly, re.MULTILINE)
        # Dealing blends a few words in fixed places. Only a turn chooses by a mask, lane by lane.
        choices = sum(instruction.startswith(("vpblendv", "vpblendm")) for instruction in wide)
        print(f"  {name}: {len(wide):,} instructions on wide registers, {choices} of them a turn's choices")
