"""A program: compile a scenario's kernels as an Arm machine would, and save their machine code.

    python -m tests.machines.cross_compile FOLDER GAME STRATEGY

numba is told that this process runs on Arm, so every choice that depends on the processor is made for Arm,
from the first line of IR. Nothing that it compiles can then be called.
"""

import os
import sys
from pathlib import Path

from llvmlite import binding

TRIPLE = "aarch64-unknown-linux-gnu"


def main(folder, game, strategy):
    os.environ.update(
        SIMKIT_CACHE_DIR=str(folder / "cache"),
        NUMBA_CPU_NAME="neoverse-n1",
        NUMBA_CPU_FEATURES="+neon",
        NUMBA_USE_LLVMLITE_MEMORY_MANAGER="1",
    )
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    binding.get_process_triple = lambda: TRIPLE
    binding.Target.from_default_triple = lambda: binding.Target.from_triple(TRIPLE)

    from simkit.compiler import kernel_cache

    compile_kernel = kernel_cache.compile_kernel

    def save_instead_of_running(function, examples):
        [compiled] = compile_kernel(function, examples).overloads.values()
        _, _, (machine_code, _) = compiled.library.serialize_using_object_code()
        (folder / f"{function.__module__}.{function.__name__}.o").write_bytes(machine_code)
        return lambda *_: None

    kernel_cache.compile_kernel = save_instead_of_running
    _ask_for_kernels(game, strategy)


def _ask_for_kernels(game, strategy):
    import numpy as np

    from simkit.engine.simulator import Simulator
    from simkit.runs.tally_kernels import histograms, margins
    from simkit.scenario.loading import load_scenario

    lanes = strategy == "lanes"
    simulator = Simulator(load_scenario(game, set={} if lanes else {"strategies": strategy}).table, 0)
    if lanes:
        results = simulator.play_in_lanes(0, 0)
        histograms(np.zeros((1, 1), np.int32), np.zeros(1, bool))
        margins(results, low_score_wins=False)
    else:
        simulator.prepare(lanes=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
