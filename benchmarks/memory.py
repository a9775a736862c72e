"""Peak memory of whole commands, on every core"""

import tempfile
from pathlib import Path

from benchmarks.measuring import run_command, show_goal


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run_command("run", "tough-luck", "--games", 10, "--out", Path(scratch, "compiling"))
        usage = run_command("run", "tough-luck", "--games", 10_000_000, "--out", Path(scratch, "run"))
    print(f"  ten million games of Tough Luck took {usage.seconds:.1f} s")
    show_goal("`simkit run` of ten million games", [usage.megabytes], 500, True, "MB")
